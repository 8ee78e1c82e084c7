"""Remembering work done on immutable records, which are slow to hash and quick to tell apart by identity.

A result must follow from the arguments alone, and nobody may change it. Every entry holds its records, so
that their ids cannot pass to other objects.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from typing import Any, Generic, Literal, TypeVar, cast

Record = TypeVar("Record")
Answer = TypeVar("Answer")
Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(records: Literal[1, 2] = 1, kept: int = 1024, answers: int = 1024) -> Callable[[Work], Work]:
    """Caches by the identity of the first one or two arguments, and by the value of the rest.

    It keeps so many `answers` for each of the last `kept` records, or pairs of records.
    """

    def wrap(work: Work) -> Work:
        caches: OrderedDict[Any, Callable[..., Any]] = OrderedDict()

        def new_cache(key: Any, *held: Any) -> Callable[..., Any]:
            if len(caches) >= kept:
                caches.popitem(last=False)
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


class once(Generic[Answer]):
    """`functools.cached_property` without its lock, which is slow before Python 3.12."""

    def __init__(self, work: Callable[[Any], Answer]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, owner: object, _kind: type | None = None) -> Answer:
        answer = vars(owner)[self._work.__name__] = self._work(owner)
        return answer


def by_identities(kept: int) -> Callable[[Work], Work]:
    """Caches the last results by the identity of every argument."""

    is_short = kept < 100

    def wrap(work: Work) -> Work:
        results: OrderedDict[tuple[int, ...], tuple[Any, Any]] = OrderedDict()

        @wraps(work)
        def recalled(*arguments: Any) -> Any:
            # Most have two, and `map` is slow to start.
            key = (id(arguments[0]), id(arguments[1])) if len(arguments) == 2 else tuple(map(id, arguments))
            if (entry := results.get(key)) is None:
                entry = results[key] = work(*arguments), arguments
                if len(results) > kept:
                    results.popitem(last=False)
            elif is_short:  # What is asked for again and again must outlast the rest.
                results.move_to_end(key)
            return entry[0]

        return cast(Work, recalled)

    return wrap


def by_key(key_of: Callable[..., Hashable], kept: int) -> Callable[[Work], Work]:
    """Caches by what `key_of` makes of the arguments, which must be all that the result depends on."""

    def wrap(work: Work) -> Work:
        results: OrderedDict[Hashable, Any] = OrderedDict()

        @wraps(work)
        def recalled(*arguments: Any) -> Any:
            if (result := results.get(key := key_of(*arguments))) is None:
                result = results[key] = work(*arguments)
                if len(results) > kept:
                    results.popitem(last=False)
            return result

        return cast(Work, recalled)

    return wrap


# For the parts of a snapshot, which may be large: the next snapshot shares most, and undo goes back one.
by_identity = by_identities(4)
# For what belongs to a map, of which a fight has one for each state of its doors.
by_map = remembered(kept=32, answers=100_000)
# For what follows from character sheets, weapons and rule sets.
by_sheet = by_identities(4096)
