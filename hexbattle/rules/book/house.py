"""A GM's changes to an edition, and the book that results."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, Literal

from pydantic_core import core_schema

from hexbattle.messages import Msg, Problem
from hexbattle.rules.book.edition import Book, Edition, Path
from hexbattle.rules.book.rows import EDITIONS, Critical, Fumble

EditionName = Literal["3e", "4e"]
Json = dict[str, Any]

# How many keys lead to a row in these tables. A changed row replaces the old one whole.
_ROW_DEPTH = {"criticals": 3, "fumbles": 2}


class House:
    """Changes by their paths, such as `("wounding", "cut")`, with values as a file holds them."""

    __slots__ = ("_text", "changes")
    written_like = Edition

    def __init__(self, changes: Mapping[Path, Any] | None = None) -> None:
        self.changes: Mapping[Path, Any] = dict(changes or {})
        self._text = json.dumps(self.written(), sort_keys=True)

    @classmethod
    def read(cls, written: object) -> "House":
        """From `rules.house` in a file. Raises pydantic's ValidationError, which says where the fault is."""
        if isinstance(written, House):
            return written
        if written is not None and not isinstance(written, dict):
            raise Problem(Msg("house rules are an object, with a field for each change"))
        changes = dict(_leaves(written or {}))
        if not changes:
            return cls()
        # Every edition has the same fields, so any of them will do to check the values.
        checked = Edition.model_validate(_changed(_written_edition("3e", False), changes))
        return cls({path: value_at(checked, path) for path in changes})

    def written(self) -> Json:
        return _changed({}, self.changes)

    def with_change(self, path: Path, value: object) -> "House":
        """The value is checked as a file's is."""
        return House.read(_changed(self.written(), {path: value}))

    def without(self, path: Path) -> "House":
        """Without the change at this path, or any under it."""
        return House({other: value for other, value in self.changes.items() if other[: len(path)] != path})

    def __bool__(self) -> bool:
        return bool(self.changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, House) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"House({self._text})"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.read, serialization=core_schema.plain_serializer_function_ser_schema(cls.written)
        )


@lru_cache(maxsize=64)
def book_of(edition: EditionName, is_fixed: bool, house: House) -> Book:
    written = _changed(_written_edition(edition, is_fixed), house.changes)
    return Book.model_validate(written | {"is_fixed": is_fixed, "changed": frozenset(house.changes)})


def value_at(edition: Edition, path: Path) -> Any:
    """What stands at this path, as a file would hold it. None if a table has no such entry."""
    value: Any = edition.model_dump(mode="json", include={path[0]})
    for key in path:
        value = value.get(key) if value else None
    if len(path) == _ROW_DEPTH.get(path[0]):
        row = (Critical if path[0] == "criticals" else Fumble).model_validate(value)
        return row.model_dump(mode="json", exclude_defaults=True)
    return value


@cache
def _written_edition(edition: EditionName, is_fixed: bool) -> Json:
    written: Json = {}
    for name in ("common", edition, "fixed-damage") if is_fixed else ("common", edition):
        written = _changed(written, dict(_leaves(json.loads((EDITIONS / f"{name}.json").read_bytes()))))
    return written


def _leaves(written: Json, above: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, value in written.items():
        name = str(key).strip()
        path = (*above, str(int(name)) if name.isdecimal() and len(name) < 9 else name)
        if isinstance(value, dict) and len(path) < _ROW_DEPTH.get(path[0], 5):
            yield from _leaves(value, path)
        else:
            yield path, value


def _changed(written: Json, changes: Mapping[Path, Any]) -> Json:
    """A copy with the changes made. Only the objects on the way to a change are copied."""
    copy = dict(written)
    for path, value in changes.items():
        inner = copy
        for key in path[:-1]:
            inner[key] = dict(inner[key]) if isinstance(inner.get(key), dict) else {}
            inner = inner[key]
        inner[path[-1]] = value
    return copy
