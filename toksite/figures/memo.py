"""Remembering long work, so that moving a slider over its result costs nothing."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar

from tokcore.pacing import Work

P = ParamSpec("P")
T = TypeVar("T")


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
