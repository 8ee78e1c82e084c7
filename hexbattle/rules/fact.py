"""What the log is made of: how a kind of fact is declared, who may learn it, and how it is saved.

    @fact("hp", OWN)
    class HpChanged(Fact):
        before: Own[int]
        after: Own[int]

Files hold the kind and the fields' names for ever, so rename neither. A field that is None is left out of
the file, and the items of a `Mapping` field are written beside the other fields.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, field, fields, replace
from enum import IntEnum
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import core_schema

from hexbattle.frozen import frozen
from hexbattle.model import Model, Name

Value = bool | int | float | str | None


class Secrecy(IntEnum):
    PUBLIC = 0  # players learn it of anyone whom they see
    OWN = 1  # only of their own figures, or of all while the GM shows foes' numbers
    SECRET = 2  # the GM's alone


PUBLIC, OWN, SECRET = Secrecy

T = TypeVar("T")
# A field with neither mark is secret. One more secret than its class needs a default to stand in for it.
Public = Annotated[T, PUBLIC]
Own = Annotated[T, OWN]


@frozen(slots=True)
class Logged:
    """A fact or a headline. Making one checks nothing, since forecasts make millions."""

    who: str = field(default="", kw_only=True)  # the id of the figure that it befell

    _kind: ClassVar[str]
    _secrecy: ClassVar[Secrecy] = SECRET
    _columns: ClassVar[tuple["_Column", ...]] = ()

    @property
    def kind(self) -> str:
        """Its name in files."""
        return self._kind

    @property
    def secrecy(self) -> Secrecy:
        """Who may learn that it happened at all. A class may make this depend on its values."""
        return self._secrecy

    def told(self, clearance: Secrecy) -> Self | None:
        """As much of it as those may learn who are cleared that far."""
        if self.secrecy > clearance:
            return None
        withheld = {c.name: c.default() for c in self._columns if c.secrecy > clearance}
        return replace(self, **withheld) if withheld else self

    def saved_values(self) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for column in self._columns:
            value = getattr(self, column.name)
            if column.is_spread:
                values = {**value, **values}
            elif value is not None:
                values[column.name] = value
        return values

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        def read(value: object, check: Callable[[object], SavedFact]) -> Logged:
            return value if isinstance(value, cls) else _read(check(value), cls)

        return core_schema.no_info_wrap_validator_function(
            read,
            handler.generate_schema(SavedFact),
            serialization=core_schema.plain_serializer_function_ser_schema(_written, info_arg=True),
        )


@frozen(slots=True)
class Fact(Logged):
    """One roll or one result. `text.facts` words it."""

    who: str


@frozen(slots=True)
class Headline(Logged):
    """What an event was, in one line. `text.events` words it."""


@frozen(slots=True)
class Unknown(Fact, Headline):
    """What a file holds that fits no class, as after editing by hand. It is saved again as it came."""

    saved_kind: str
    values: Mapping[str, Value]

    @property
    def kind(self) -> str:
        return self.saved_kind

    def saved_values(self) -> dict[str, Value]:
        return dict(self.values)


L = TypeVar("L", bound=Logged)
KINDS: dict[str, type[Logged]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def fact(kind: str, secrecy: Secrecy = SECRET) -> Callable[[type[L]], type[L]]:
    """Declares a `Fact` or a `Headline`, with its name in files and who may learn that it happened."""

    def declare(plain: type[L]) -> type[L]:
        if kind in KINDS:
            raise TypeError(f"{plain.__name__} and {KINDS[kind].__name__} are both saved as {kind!r}")
        made = KINDS[kind] = frozen(slots=True)(plain)
        made._kind, made._secrecy = kind, secrecy
        made._columns = _columns_of(made)
        return made

    return declare


def understood(logged: Logged) -> Logged:
    """The best guess at an `Unknown` of a known kind, only to word it: its values may be of any type."""
    if isinstance(logged, Unknown) and logged.kind in KINDS:
        return _build(KINDS[logged.kind], logged.who, logged.values)
    return logged


class _Column(NamedTuple):
    """One field of a class, as its annotation describes it."""

    name: str
    secrecy: Secrecy
    types: frozenset[type]
    is_spread: bool
    is_required: bool
    default: Callable[[], Any]


def _columns_of(made: type[Logged]) -> tuple[_Column, ...]:
    columns = []
    for declared in fields(made):
        if declared.name == "who":
            continue
        hint, secrecy = declared.type, SECRET
        if get_origin(hint) is Annotated:
            hint, *marks = get_args(hint)
            secrecy = next((mark for mark in marks if isinstance(mark, Secrecy)), SECRET)
        is_spread = get_origin(hint) is Mapping
        is_required = declared.default is MISSING and not is_spread
        if is_required and secrecy > made._secrecy:
            raise TypeError(f"{made.__name__}.{declared.name} is kept from players, so it needs a default")
        types = _types(get_args(hint)[1] if is_spread else hint)
        default = dict if is_spread else _constant("" if is_required else declared.default)
        columns.append(_Column(declared.name, secrecy, types, is_spread, is_required, default))
    return tuple(columns)


def _constant(value: object) -> Callable[[], Any]:
    return lambda: value


def _types(hint: Any) -> frozenset[type]:
    """The types of JSON value that an annotation allows."""
    origin = get_origin(hint)
    if origin is Literal:
        return frozenset(map(type, get_args(hint)))
    if origin in (Union, UnionType):
        return frozenset().union(*map(_types, get_args(hint)))
    if origin is Annotated:
        return _types(get_args(hint)[0])
    if hint not in get_args(Value):
        raise TypeError(f"a fact cannot save a field of {hint}")
    return frozenset({int, float} if hint is float else {hint})


class SavedFact(Model):
    """A fact or a headline as files hold it."""

    kind: Name
    who: Name = ""
    values: dict[str, Value] = Field(default_factory=dict)


def _written(logged: Logged, info: core_schema.SerializationInfo) -> dict[str, object]:
    parts = {"who": logged.who, "values": logged.saved_values()}
    kept = {name: part for name, part in parts.items() if part or not info.exclude_defaults}
    return {"kind": logged.kind, **kept}


def _read(saved: SavedFact, family: type[Logged]) -> Logged:
    made = KINDS.get(saved.kind)
    if made and issubclass(made, family) and _fits(made, saved.values):
        return _build(made, saved.who, saved.values)
    return Unknown(saved.who, saved.kind, saved.values)


def _fits(made: type[Logged], values: Mapping[str, Value]) -> bool:
    rest, spread = dict(values), frozenset[type]()
    for column in made._columns:
        if column.is_spread:
            spread = column.types
        elif column.name not in rest:
            if column.is_required:
                return False
        elif type(rest.pop(column.name)) not in column.types:
            return False
    return all(type(value) in spread for value in rest.values())


def _build(made: type[Logged], who: str, values: Mapping[str, Value]) -> Logged:
    rest = dict(values)
    # A spread field is `rest` itself, which the other fields empty of their own values.
    given: dict[str, Any] = {
        c.name: rest if c.is_spread else rest.pop(c.name, c.default()) for c in made._columns
    }
    return made(who=who, **given)
