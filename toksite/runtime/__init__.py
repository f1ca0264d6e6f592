"""What a site needs besides its pages: Python for the browser, fonts, vocabularies and their licences.

Everything is fetched or compiled once and then kept in the user's cache folder.
"""

from toksite.runtime.bundling import Bundle, bundle
from toksite.runtime.cache import RuntimeProblem
from toksite.runtime.credits import Licence, licences
from toksite.runtime.declaration import languages
from toksite.runtime.packages import static_files
from toksite.runtime.packs import vocabulary
from toksite.runtime.rehearsal import rehearse_cell

__all__ = [
    "Bundle",
    "Licence",
    "RuntimeProblem",
    "bundle",
    "languages",
    "licences",
    "rehearse_cell",
    "static_files",
    "vocabulary",
]
