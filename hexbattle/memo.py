"""Remembering work done on immutable records, which are slow to hash and quick to tell apart by identity.

A result must follow from the arguments alone, and nobody may change it. Every entry holds its records, so
that their ids cannot pass to other objects.
"""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, Generic, Literal, TypeVar, cast

Record = TypeVar("Record")
Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(records: Literal[1, 2] = 1, kept: int = 1024, answers: int = 1024) -> Callable[[Work], Work]:
    """Caches by the identity of the first one or two arguments, and by the value of the rest.

    It keeps so many `answers` for each of the last `kept` records, or pairs of records.
    """

    def wrap(work: Work) -> Work:
        caches: dict[Any, Callable[..., Any]] = {}

        def new_cache(key: Any, *held: Any) -> Callable[..., Any]:
            if len(caches) >= kept:
                del caches[next(iter(caches))]
            cache = caches[key] = lru_cache(answers)(partial(work, *held))
            return cache

        def of_one(first: Any, *rest: Any, **named: Any) -> Any:
            return (caches.get(id(first)) or new_cache(id(first), first))(*rest, **named)

        def of_two(first: Any, second: Any, *rest: Any) -> Any:
            key = id(first), id(second)
            return (caches.get(key) or new_cache(key, first, second))(*rest)

        return cast(Work, wraps(work)(of_one if records == 1 else of_two))

    return wrap


class Same(Generic[Record]):
    """Stands for a record among the arguments that a cache compares by value."""

    __slots__ = ("record",)

    def __init__(self, record: Record) -> None:
        self.record = record

    def __hash__(self) -> int:
        return id(self.record)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.record is self.record


def by_identities(kept: int) -> Callable[[Work], Work]:
    """Caches the last results by the identity of every argument."""

    is_short = kept < 100

    def wrap(work: Work) -> Work:
        results: dict[tuple[int, ...], tuple[Any, Any]] = {}

        @wraps(work)
        def recalled(*arguments: Any) -> Any:
            key = tuple(map(id, arguments))
            if (entry := results.get(key)) is None:
                entry = results[key] = work(*arguments), arguments
                if len(results) > kept:
                    del results[next(iter(results))]
            elif is_short:  # What is asked for again and again must outlast the rest.
                results[key] = results.pop(key)
            return entry[0]

        return cast(Work, recalled)

    return wrap


# For the parts of a snapshot, which may be large: the next snapshot shares most, and undo goes back one.
by_identity = by_identities(4)
# For what belongs to a map, of which a fight has one for each state of its doors.
by_map = remembered(kept=32, answers=100_000)
# For what follows from character sheets, weapons and rule sets.
by_sheet = by_identities(4096)
