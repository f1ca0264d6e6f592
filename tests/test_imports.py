"""Each layer imports only from the layers below it."""

import ast
import sys

import pytest

from tests.support.projects import REPOSITORY

MAY_IMPORT = {
    "tokcore": ("tokcore",),
    "toksite/figures": ("tokcore", "toksite.figures", "jinja2", "markupsafe"),
}
NETWORK = ("socket", "ssl", "http", "urllib", "ftplib", "smtplib", "xmlrpc")


def modules(folder):
    return [(path, ast.parse(path.read_bytes())) for path in sorted((REPOSITORY / folder).rglob("*.py"))]


def imports(folder):
    """Every import under a folder, those inside functions included, as (file, full dotted name)."""
    for path, tree in modules(folder):
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = f"{'.' * node.level}{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((path.name, package + alias.name) for alias in node.names)


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_layer_imports_only_what_it_may_and_never_the_network(folder):
    found = list(imports(folder))
    allowed = (*MAY_IMPORT[folder], *sys.stdlib_module_names)
    assert found
    assert [(file, name) for file, name in found if not within(name, allowed) or within(name, NETWORK)] == []


def test_the_generator_needs_nothing_that_is_not_installed_with_it():
    assert [one for one in imports("toksite") if within(one[1], ("tests", "benchmarks", "scripts"))] == []


def test_tokcore_prints_only_from_its_command():
    printing = [
        path.name
        for path, tree in modules("tokcore")
        if path.parent.name != "cli"
        for node in ast.walk(tree)
        if getattr(node, "id", "") == "print" or getattr(node, "attr", "") in ("stdout", "stderr")
    ]
    assert printing == []


def test_no_script_writes_token_markup():
    scripts = list((REPOSITORY / "templates/static/js").rglob("*.js"))
    assert scripts
    assert [path.name for path in scripts if 'class="chip' in path.read_text("utf-8")] == []
