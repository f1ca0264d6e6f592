"""Quick ways to put Markdown through the generator, without fetching or writing a site."""

import pytest

from tests.support.projects import write_project
from toksite.builder import Builder
from toksite.content.documents import write_document
from toksite.project import load_project


@pytest.fixture(scope="session")
def convert(tmp_path_factory):
    """convert(markdown) gives the Document of a page whose body starts on line 4."""
    glossary = "widget:\n  definition: A small thing.\n  also: [widgets]\n"
    files = {"content/glossary.yml": glossary, "content/dot.svg": "<svg/>"}
    project = load_project(write_project(tmp_path_factory.mktemp("project"), files))

    def convert(markdown, name="page.md", front="---\ntitle: Page\n---\n"):
        return write_document(project.desk, project.content / name, front + markdown)

    return convert


@pytest.fixture
def html(convert):
    """html(markdown) gives the HTML of a body that must have no mistakes."""

    def html(markdown, name="page.md"):
        document = convert(markdown, name)
        assert document.notes.problems == []
        return str(document.body)

    return html


@pytest.fixture
def pages(tmp_path):
    """pages(files) gives a project's site as text by path, less the browser's Python."""

    def pages(files, **options):
        site = Builder(write_project(tmp_path, files), print, dry=True, **options).build()
        return {name: data.decode(errors="replace") for name, data in site.files.items()}

    return pages
