"""What everything saved is built from."""

from __future__ import annotations

import hashlib
import os
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Self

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


class Model(BaseModel):
    """An immutable record that refuses unknown fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is not validated: pass values of the fields' own types."""
        assert changes.keys() <= self.__dict__.keys(), changes.keys() - self.__dict__.keys()
        return self.model_copy(update=changes)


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
