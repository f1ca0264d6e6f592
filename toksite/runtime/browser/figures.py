"""What worker.js calls to start a session and to feed it."""

import hashlib
from typing import Any

from jinja2 import ModuleLoader

from toksite.figures.session import Session


def start(definition: str, archive: str) -> Session:
    return Session(definition, ModuleLoader(f"{archive}/templates"))


def provide(session: Session, name: str, buffer: Any, sha256_prefix: str) -> bool:
    """Hand over a resource from JavaScript, unless its bytes are not the ones that the build wrote."""
    data = buffer.to_bytes()
    if sha256_prefix and not hashlib.sha256(data).hexdigest().startswith(sha256_prefix):
        return False
    session.provide(name, data)
    return True
