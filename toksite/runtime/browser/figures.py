"""What worker.js calls to start a session and to feed it."""

from typing import Any

from jinja2 import ModuleLoader

from toksite.figures.session import Session
from toksite.runtime.browser.integrity import is_intact


def start(definition: str, archive: str) -> Session:
    return Session(definition, ModuleLoader(f"{archive}/templates"))


def provide(session: Session, name: str, buffer: Any, sha256_prefix: str) -> bool:
    """Hand over a resource from JavaScript, unless its bytes are not the ones that the build wrote."""
    data = buffer.to_bytes()
    if not is_intact(data, sha256_prefix):
        return False
    session.provide(name, data)
    return True
