"""The kinds of value that the rule book's tables are made of."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Generic, TypeVar, get_args

from pydantic import AfterValidator, GetCoreSchemaHandler, PlainSerializer, PlainValidator
from pydantic_core import core_schema

from hexbattle.messages import Msg, Problem
from hexbattle.model import whole

Row = TypeVar("Row")
TOTALS = range(3, 19)
LARGEST = 1000

_SIGNS = str.maketrans({"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅔": "2/3", "¾": "3/4", "⁄": "/", "−": "-"})
_RATIO = re.compile(r"[x×х*]?\s*(?:(-?[0-9]{1,6})\s*/\s*([1-9][0-9]{0,5})|(-?[0-9]{0,6}[.,]?[0-9]{1,17}))")


def parse_ratio(value: object) -> Fraction:
    """A number as people write a multiplier: `2`, `1.5`, `1,5`, `x2` or `1/3`."""
    match = _RATIO.fullmatch(str(value).strip().lower().translate(_SIGNS))
    if match is None:
        raise Problem(Msg("“{text}” is not a number; write it like 2, 1.5 or 1/3", text=str(value)[:40]))
    if match[3]:
        # A third that a program has written as 0.3333333333333333 is a third.
        return Fraction(match[3].replace(",", ".")).limit_denominator(1_000_000)
    return Fraction(int(match[1]), int(match[2]))


def written(ratio: Fraction) -> float | str:
    """As a file holds it: a number if a short decimal is exact, and otherwise text such as `1/3`."""
    return whole(float(ratio)) if 1000 % ratio.denominator == 0 else str(ratio)


def _above_zero_up_to(most: int) -> AfterValidator:
    def check(ratio: Fraction) -> Fraction:
        if not 0 < ratio <= most:
            raise Problem(Msg("it must be above 0 and at most {most}", most=most))
        return ratio

    return AfterValidator(check)


def _not_negative(ratio: Fraction) -> Fraction:
    if not 0 <= ratio <= LARGEST:
        raise Problem(Msg("it must be from 0 to {most}", most=LARGEST))
    return ratio


_READ, _WRITE = PlainValidator(parse_ratio), PlainSerializer(written, return_type=Any)
Multiplier = Annotated[Fraction, _READ, _above_zero_up_to(LARGEST), _WRITE]
MultiplierOrZero = Annotated[Fraction, _READ, AfterValidator(_not_negative), _WRITE]
Portion = Annotated[Fraction, _READ, _above_zero_up_to(1), PlainSerializer(str, return_type=str)]
DieWorth = Annotated[Fraction, _READ, _above_zero_up_to(20), _WRITE]


def times(amount: int, ratio: Fraction) -> int:
    """The product, rounded down. Whole-number arithmetic is many times quicker than a Fraction's."""
    numerator, denominator = ratio.as_integer_ratio()
    return amount * numerator // denominator


class Chart(dict[int, Row], Generic[Row]):
    """A table that 3d is read on. It is a reader for `Table.roll`, and is never changed once made."""

    def __call__(self, total: int, _score: int = 0) -> Row:
        return self[total]

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, kind: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        totals = core_schema.int_schema(ge=TOTALS[0], le=TOTALS[-1])
        rows = core_schema.dict_schema(totals, handler.generate_schema(get_args(kind)[0]))
        return core_schema.no_info_after_validator_function(cls._of, rows)

    @classmethod
    def _of(cls, rows: Mapping[int, Row]) -> "Chart[Row]":
        return cls({total: rows[total] for total in TOTALS})
