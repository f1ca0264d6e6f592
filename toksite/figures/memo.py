"""Remembering long work, so that moving a slider over its result costs nothing."""

from collections.abc import Callable, Generator, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar

from tokcore.records import Progress

P = ParamSpec("P")
T = TypeVar("T")
Work = Generator[Progress, None, T]


def remembered(most: int) -> Callable[[Callable[P, Work[T]]], Callable[P, Work[T]]]:
    """`lru_cache` for a generator's return value. Work that is cancelled leaves nothing behind."""

    def decorate(work: Callable[P, Work[T]]) -> Callable[P, Work[T]]:
        results: dict[Hashable, T] = {}

        @wraps(work)
        def recall(*arguments: P.args, **options: P.kwargs) -> Work[T]:
            key = (arguments, *options.items())
            results[key] = results.pop(key) if key in results else (yield from work(*arguments, **options))
            if len(results) > most:
                del results[next(iter(results))]
            return results[key]

        return recall

    return decorate


def as_part(work: Work[T], whole: Progress) -> Work[T]:
    """Do one of several jobs, while reporting on them all."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield whole
