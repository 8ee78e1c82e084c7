"""Remembering work done on the parts of a snapshot."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

KEPT = 4


def by_identity(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Caches the last few results. Snapshots share unchanged parts, and hashing 5,000 walls is slow."""
    # An entry holds its arguments, so that their ids cannot pass to other objects.
    results: dict[tuple[int, ...], tuple[object, Result]] = {}

    @wraps(work)
    def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = tuple(map(id, (*args, *kwargs.values())))
        entry = results.pop(key, None) or ((args, kwargs), work(*args, **kwargs))
        results[key] = entry
        if len(results) > KEPT:
            del results[next(iter(results))]
        return entry[1]

    return remembered
