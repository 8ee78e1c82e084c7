"""Remembering work done on immutable records, which are slow to hash and quick to tell apart by identity."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, TypeVar, cast

Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(records: Literal[1, 2] = 1, kept: int = 4096) -> Callable[[Work], Work]:
    """Caches by the identity of the first one or two arguments, and by the value of the rest.

    A full cache is emptied. The result must follow from the arguments alone, and nobody may change it.
    """

    def wrap(work: Work) -> Work:
        # An entry holds its arguments, so that their ids cannot pass to other objects.
        results: dict[Any, tuple[Any, Any]] = {}

        def learn(key: Any, *arguments: Any) -> Any:
            result = work(*arguments)
            if len(results) >= kept:
                results.clear()
            results[key] = result, arguments
            return result

        def of_one(first: Any, *rest: Any) -> Any:
            entry = results.get(key := (id(first), rest))
            return learn(key, first, *rest) if entry is None else entry[0]

        def of_two(first: Any, second: Any, *rest: Any) -> Any:
            entry = results.get(key := (id(first), id(second), rest))
            return learn(key, first, second, *rest) if entry is None else entry[0]

        return cast(Work, wraps(work)(of_one if records == 1 else of_two))

    return wrap
