"""A long run of tokens as pages."""

from typing import NamedTuple

PAGE = 200
SHORTEST_PAGE = 100


class Page(NamedTuple):
    number: int
    pages: int
    start: int
    stop: int


def page_of(total: int, number: int) -> Page:
    """The page with this number, or else the last. A short remainder joins the page before it."""
    pages = max(1, (total + PAGE - SHORTEST_PAGE) // PAGE)
    number = min(number, pages)
    return Page(number, pages, (number - 1) * PAGE, total if number == pages else number * PAGE)


def page_holding(total: int, index: int) -> Page:
    return page_of(total, index // PAGE + 1)
