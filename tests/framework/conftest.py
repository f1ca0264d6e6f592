"""Figures drawn on CPython, with the default templates and a small library."""

from functools import cache

import pytest
from jinja2 import FileSystemLoader
from markupsafe import escape

from toksite import runtime
from toksite.figures.building import build_figure
from toksite.figures.library import Library
from toksite.figures.rendering import Renderer, make_environment
from toksite.paths import TEMPLATES

HUGS = "hug " * 10 + "pug " * 5 + "pun " * 12 + "bun " * 4 + "hugs " * 5
DEFINITION = {"toys": {"hugs": {"corpus": "hugs", "merges": "3"}}, "corpora": ["hugs"]}


@cache
def read(resource):
    name, _, kind = resource.rpartition(".")
    if kind == "corpus":
        return HUGS.encode()
    return (runtime.vocabulary(name) if kind == "pack" else runtime.languages()).read_bytes()


@pytest.fixture(scope="session")
def renderer():
    return Renderer(make_environment(FileSystemLoader(TEMPLATES)), Library(DEFINITION, read))


@pytest.fixture(scope="session")
def build(renderer):
    return lambda kind, **values: str(build_figure(renderer, kind, values, "figure-1", escape).html)
