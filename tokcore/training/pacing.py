"""Long work as a generator: it yields its progress, and whoever drives it can stop at any yield."""

from collections.abc import Callable, Generator
from time import monotonic
from typing import TypeVar

from tokcore.records import Progress

Result = TypeVar("Result")
Work = Generator[Progress, None, Result]

SECONDS_BETWEEN_REPORTS = 0.02


def paced(work: Work[Result]) -> Work[Result]:
    """The same work, reporting about every 20 ms however often it yields."""
    due = monotonic() + SECONDS_BETWEEN_REPORTS
    while True:
        try:
            progress = next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        if monotonic() >= due:
            yield progress
            due = monotonic() + SECONDS_BETWEEN_REPORTS


def finish(work: Work[Result], listener: Callable[[Progress], object] | None = None) -> Result:
    """Run the work to its end, passing its reports to the listener."""
    while True:
        try:
            progress = next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        if listener is not None:
            listener(progress)
