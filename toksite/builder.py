"""A build: read everything, check everything, and only then make the site, in memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from toksite import runtime
from toksite.assets import Engine, Static, gather_engine, gather_static
from toksite.content.addresses import number_and_slug, root_of
from toksite.content.documents import Document, write_document
from toksite.content.files import read_text
from toksite.content.links import check_links
from toksite.content.listings import listing
from toksite.content.prose import Notes
from toksite.outline import Outline, check_addresses, make_outline
from toksite.pages import Printer
from toksite.problems import Mistakes, Problem
from toksite.project import load_project
from toksite.search import SEARCH_FOLDER, search_licence


@dataclass
class Site:
    files: dict[str, bytes]  # by path from the top of the site
    searchable: dict[str, bytes]  # the pages among them that search should find
    language: str
    base_path: str


class Builder:
    """Builds a project again and again, redoing only the pages whose Markdown has changed.

    After a change to any other file, make a new Builder. With `dry`, nothing is fetched or compiled for
    the browser: the result shows that the project has no mistakes, and is not fit to publish.
    """

    def __init__(
        self,
        folder: Path,
        report: Callable[[str], None],
        *,
        drafts: bool = False,
        dry: bool = False,
        search: bool = True,
    ) -> None:
        self.project = load_project(folder)
        self._report, self._drafts, self._dry = report, drafts, dry
        self._written: dict[Path, tuple[str, Document]] = {}
        static = Static("", {}, [])
        with self.project.templates.reporting(self.project.problems):
            static = gather_static(self.project, third_party=not dry)
        self._printer = Printer(self.project, static, SEARCH_FOLDER if search else "")

    def build(self) -> Site:
        """Raises Mistakes, with every problem that the project has."""
        problems = list(self.project.problems)
        paths = self.project.page_files()
        written = self._write_documents(paths, problems)
        drafts = frozenset(page.slug for page in written if page.draft)
        documents = [page for page in written if self._drafts or not page.draft]
        problems.extend(check_addresses(documents))
        documents += self._own_pages(documents)
        outline = make_outline(self.project.config, documents)
        notes = [page.notes for page in documents]
        documents += self._appendices(notes)
        unreadable = {number_and_slug(path)[1] for path in paths if path not in self._written}
        problems.extend(_check(documents, drafts, unreadable))

        has_figures = any(page.notes.figures for page in documents)
        engine = self._engine if has_figures and not problems and not self._dry else Engine()
        files = self._print(documents, outline, engine, problems)
        if problems:
            raise Mistakes(problems)
        files |= self._printer.static.files | engine.files | {".nojekyll": b""}
        for note in notes:
            files |= note.media
        searchable = {_file_of(page): files[_file_of(page)] for page in documents if _is_public(page)}
        return Site(files, searchable, self.project.config.language, self.project.config.base_path)

    @cached_property
    def _engine(self) -> Engine:
        return gather_engine(self.project, self._report)

    def _write_documents(self, paths: list[Path], problems: list[Problem]) -> list[Document]:
        written = {}
        for path in paths:
            with self.project.templates.reporting(problems):
                text = read_text(path)
                earlier = self._written.get(path)
                if earlier and earlier[0] == text and not earlier[1].notes.problems:
                    written[path] = earlier
                else:
                    written[path] = text, write_document(self.project.desk, path, text)
        self._written = written
        return [document for _, document in written.values()]

    def _own_pages(self, documents: list[Document]) -> Iterator[Document]:
        """The home page, if the project has written none, and the glossary, if it has a use for one."""
        config = self.project.config
        if not any(page.kind == "home" for page in documents):
            yield Document("home", "", config.title, escape(config.description))
        if (self.project.content / "glossary.yml").exists() or any(
            page.notes.terms or any(link.slug == "glossary" for link in page.notes.links)
            for page in documents
        ):
            yield self._glossary

    @cached_property
    def _glossary(self) -> Document:
        terms = self.project.desk.glossary.terms
        notes = Notes(anchors=set(terms))
        for definition in self._printer.definitions(terms, root_of("glossary")):
            notes.include(definition.notes)
        return Document("glossary", "glossary", "Glossary", notes=notes)

    def _appendices(self, notes: list[Notes]) -> Iterator[Document]:
        yield self._licences
        if any(note.figures for note in notes):
            yield Document("embed", "embed", "Figure")
        for module in sorted({module for note in notes for module in note.modules}):
            yield Document("page", f"source/{module}", module, body=Markup(listing(module)), wide=True)

    @cached_property
    def _licences(self) -> Document:
        return Document("page", "licences", "Licences")

    def _print(
        self, documents: list[Document], outline: Outline, engine: Engine, problems: list[Problem]
    ) -> dict[str, bytes]:
        files = {}
        reporting = self.project.templates.reporting
        places = {entry.slug: place for place, entry in enumerate(outline.lessons)}
        for page in documents:
            template, more = f"{page.kind}.html", dict[str, Any]()
            if page.kind == "lesson":
                place, lessons = places[page.slug], outline.lessons
                following = lessons[place + 1] if place + 1 < len(lessons) else None
                more = {"lesson": lessons[place], "previous": place and lessons[place - 1], "next": following}
            elif page.kind == "home":
                more = {"outline": outline}
            elif page.kind == "glossary":
                terms = {other.slug: other.notes.terms for other in documents}
                entries = self._printer.definitions(page.notes.anchors, root_of(page.slug))
                users = [(lesson, terms[lesson.slug]) for lesson in outline.lessons]
                more = {"entries": entries, "users": users}
            elif page is self._licences:
                template, more = "licences.html", {"licences": [] if self._dry else self._licence_texts}
            with reporting(problems):
                files[_file_of(page)] = self._printer.page(page, template, outline, engine, **more)
        with reporting(problems):
            files["404.html"] = self._printer.not_found()
        if self.project.config.address:  # a sitemap's addresses must be absolute
            with reporting(problems):
                files["sitemap.xml"] = self._printer.sitemap([page for page in documents if _is_public(page)])
        return files

    @cached_property
    def _licence_texts(self) -> list[runtime.Licence]:
        return [*runtime.licences(), search_licence()]


def _check(documents: list[Document], drafts: frozenset[str], unreadable: set[str]) -> Iterator[Problem]:
    """A page that could not be read has its own mistake, so links to it are not blamed as well."""
    anchors = {page.slug: page.notes.anchors | {"main"} for page in documents}
    anchors[""] |= {"lessons"}
    for page in documents:
        yield from page.notes.problems
        links = (link for link in page.notes.links if link.slug not in unreadable)
        yield from check_links(links, anchors, frozenset() if page.draft else drafts)


def _file_of(page: Document) -> str:
    return f"{page.slug}/index.html".removeprefix("/")


def _is_public(page: Document) -> bool:
    """Whether search engines and the site's own search should lead readers to this page."""
    return page.source is not None or page.kind in ("home", "glossary")
