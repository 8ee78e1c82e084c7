"""What everything saved is built from."""

from __future__ import annotations

import hashlib
import os
import sys
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Protocol, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
)
from pydantic_core import core_schema

from hexbattle.messages import Msg, Problem

LONGEST_NAME = 200
LONGEST_NOTES = 20_000

Record = TypeVar("Record", covariant=True)

# pydantic has this hook for private and extra attributes, which no record here has. Merely by being there
# it keeps Python from speeding up the reading of any field, and that is a third of the rules' time.
if "__getattr__" in vars(BaseModel):
    delattr(BaseModel, "__getattr__")


class Copier(Protocol[Record]):
    """`Model.but` as mypy sees it. `packaging/mypy_but.py` gives it the record's own fields."""

    def __call__(self, **changes: Any) -> Record: ...


class Model(BaseModel):
    """An immutable record that refuses unknown fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    @classmethod
    def only(cls, **values: object) -> Self:
        """A part of a record, for a cache's key. Reading any other field raises an AttributeError."""
        part = object.__new__(cls)
        part.__setstate__({"__dict__": values, "__pydantic_fields_set__": set(values)})
        return part

    def __setstate__(self, state: dict[Any, Any]) -> None:
        """Python reads a field quickly only by its one shared name, and unpickling makes a copy of that."""
        values = {sys.intern(name): value for name, value in state["__dict__"].items()}
        super().__setstate__(state | {"__dict__": values})

    if TYPE_CHECKING:

        @property
        def but(self) -> Copier[Self]: ...

    else:

        def but(self, **changes):
            """A copy with some fields changed. mypy checks their types, but nothing checks their bounds."""
            values, given = self.__dict__ | changes, self.__pydantic_fields_set__
            if not given.issuperset(changes):
                if len(values) > len(self.__dict__):
                    raise TypeError(f"{type(self).__name__} has no {sorted(values.keys() - self.__dict__)}")
                given = given.union(changes)
            # The rules call nothing more often, and `model_copy` takes several times as long.
            copy = object.__new__(type(self))
            _set_values(copy, values)
            _set_given(copy, given)
            _set_extra(copy, None)
            _set_private(copy, None)
            return copy


_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


def whole(number: float) -> float:
    """The number as an int if it has no fraction, so that 20 is not written 20.0."""
    return int(number) if number == int(number) else number


def new_id() -> str:
    return os.urandom(6).hex()


def _not_a_switch(value: object) -> object:
    """`"shock": true` would otherwise be read as 1."""
    if isinstance(value, bool):
        raise Problem(Msg("a number is expected, not true or false"))
    return value


def _one_line(name: str) -> str:
    """No-break spaces, line breaks and a Ё in two pieces all look like the plain name, so they become it."""
    if name.isascii() and name.isprintable():
        return name
    composed = unicodedata.normalize("NFC", name)
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in composed).split())[
        :LONGEST_NAME
    ]


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME), AfterValidator(_one_line)
]
Notes = Annotated[str, StringConstraints(max_length=LONGEST_NOTES)]
Color = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Integer = Annotated[int, BeforeValidator(_not_a_switch)]
Bonus = Annotated[Integer, Field(ge=-1000, le=1000)]
Count = Annotated[Integer, Field(ge=0, le=1_000_000)]
Number = Annotated[float, AfterValidator(whole), PlainSerializer(whole, return_type=Any)]
Amount = Annotated[Number, Field(ge=0, le=1e9)]


def written_as_text(kind: type, parse: Callable[[str], object]) -> core_schema.CoreSchema:
    """The schema of a value that files hold as people write it, such as `sw+1 cut`."""

    def read(value: object) -> object:
        return value if isinstance(value, kind) else parse(str(value))

    return core_schema.no_info_plain_validator_function(
        read, serialization=core_schema.plain_serializer_function_ser_schema(str)
    )


class Picture:
    """An image file's bytes. JSON holds only the digest; the bytes travel in the context's `pictures`."""

    __slots__ = ("data", "digest")

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.digest = hashlib.sha256(data).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Picture({self.digest[:12]})"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        def read(value: object, info: core_schema.ValidationInfo) -> Picture:
            if isinstance(value, Picture):
                return value
            pictures: dict[str, Picture] = (info.context or {}).get("pictures", {})
            if not isinstance(value, str) or value not in pictures:
                raise Problem(Msg("the picture is missing from the file"))
            return pictures[value]

        def write(picture: Picture, info: core_schema.SerializationInfo) -> str:
            if info.context is not None:
                info.context["pictures"][picture.digest] = picture
            return picture.digest

        return core_schema.with_info_plain_validator_function(
            read, serialization=core_schema.plain_serializer_function_ser_schema(write, info_arg=True)
        )
