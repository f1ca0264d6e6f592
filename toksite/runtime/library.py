"""The part of the browser's Python that seldom changes: the trimmed standard library, and Jinja."""

import zipfile
from pathlib import Path

import jinja2
import markupsafe

from toksite.runtime import bytecode, stand_ins
from toksite.runtime.cache import RuntimeProblem, cached, digest, digest_files
from toksite.runtime.packages import Report, fetch_packages, versions

MODULE_LIST = Path(__file__).with_name("modules.txt")


def listed_modules() -> list[str]:
    return [name for line in MODULE_LIST.read_text().splitlines() for name in line.partition("#")[0].split()]


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def read_package(folder: Path, name: str) -> dict[str, bytes]:
    """The package's sources by their path in an archive, with the same line ends on every system."""
    return {
        f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes().replace(b"\r\n", b"\n")
        for path in sorted(folder.rglob("[!.]*.py"))
    }


def open_stock_library() -> zipfile.ZipFile:
    return zipfile.ZipFile(fetch_packages() / "pyodide/python_stdlib.zip")


def library_archive(report: Report) -> Path:
    added: dict[str, bytes] = {}
    for package in (jinja2, markupsafe):
        added |= read_package(Path(package.__path__[0]), package.__name__)

    def make(path: Path) -> None:
        report(f"Compiling Python's library for the browser with {bytecode.ROUTE} (first time only)")
        sources = stand_ins.with_stand_ins(_listed_sources() | added)
        bytecode.write_archive(path, bytecode.compile_sources(sources))

    recipe = [Path(stand_ins.__file__).read_bytes(), MODULE_LIST.read_bytes()]
    key = digest(bytecode.COMPILER, versions()["pyodide"], digest_files(added), *recipe)
    return cached("library", key, make, keep=4)


def full_library_archive() -> Path:
    """The whole standard library, as source, for Python cells."""

    def make(path: Path) -> None:
        with open_stock_library() as stock:
            bytecode.write_archive(path, {name: stock.read(name) for name in stock.namelist()})

    return cached("full-library", digest(versions()["pyodide"]), make, keep=2)


def _listed_sources() -> dict[str, bytes]:
    with open_stock_library() as stock:
        paths = {module_name(path): path for path in stock.namelist() if path.endswith(".py")}
        listed = listed_modules()
        if unknown := [name for name in listed if name not in paths]:
            raise RuntimeProblem(f"{MODULE_LIST} names what Pyodide's library lacks: {', '.join(unknown)}.")
        return {paths[name]: stock.read(paths[name]) for name in listed}
