"""Reading GCS's JSON, which leaves out whatever is false, zero or empty."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# GCS converts as the rule books do: a kilogram is two pounds.
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 1 / 500}


def _rounded_down(pounds: float) -> float:
    """So that the pieces never come to more than the sheet's load."""
    return math.floor(round(pounds * 10_000, 2)) / 10_000


@frozen
class Row:
    """A JSON object and where it is. An absent value reads as empty; one of the wrong kind is an error."""

    data: dict[str, Any]
    place: str = ""
    parent: Row | None = None

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def part(self, key: str) -> Row:
        value = self.data.get(key) or {}
        if not isinstance(value, dict):
            raise self._damaged(key)
        return Row(value, self._at(key))

    def values(self, key: str) -> list[Any]:
        value = self.data.get(key) or []
        if not isinstance(value, list):
            raise self._damaged(key)
        return value

    def rows(self, key: str, parent: Row | None = None) -> list[Row]:
        values = self.values(key)
        if not all(isinstance(value, dict) for value in values):
            raise self._damaged(key)
        return [Row(value, f"{self._at(key)}[{index}]", parent) for index, value in enumerate(values)]

    def walk(self, key: str, parent: Row | None = None) -> Iterator[Row]:
        """The rows of a list and their children, without the disabled and what is under them."""
        for row in self.rows(key, parent):
            if not row.flag("disabled"):
                yield row
                yield from row.walk("children", row)

    def text(self, key: str) -> str:
        return " ".join(_CONTROL.sub(" ", self.as_stored(key)).split())

    def as_stored(self, key: str) -> str:
        value = self.data.get(key)
        if isinstance(value, dict | list):
            raise self._damaged(key)
        return "" if value is None else str(value)

    def flag(self, key: str) -> bool:
        return self.text(key).lower() not in ("", "0", "false", "no")

    def number(self, key: str) -> float:
        if self.data.get(key, 0) is None:  # GCS leaves a 0 out; it never writes null for one
            raise self._damaged(key)
        return self._number(self.text(key), key)

    def whole(self, key: str) -> int:
        return int(self.number(key))

    def wholes(self, key: str) -> list[int]:
        return [int(self._number(str(value), key)) for value in self.values(key)]

    def pounds(self, key: str) -> float:
        match = re.fullmatch(r"([^a-z# ]*) ?([a-z#]*)", self.text(key).lower())
        if not match or match[2] not in _POUNDS:
            raise self._damaged(key)
        return round(self._number(match[1], key) * _POUNDS[match[2]], 4)

    @property
    def calc(self) -> Row:
        return self.part("calc")

    @property
    def name(self) -> str:
        return self.filled(self.text("name") or self.text("description"))[:LONGEST_NAME]

    @property
    def notes(self) -> str:
        return self.filled(self.text("local_notes") or self.text("notes"))

    def filled(self, text: str) -> str:
        """The text with this row's `@blanks@` filled in."""
        blanks = self.part("replacements")
        return re.sub(r"@([^@]+)@", lambda blank: blanks.text(blank[1]) or blank[0], text)

    @property
    def level(self) -> float:
        """Of a trait, modifier or piece of equipment that comes in levels."""
        return self.calc.number("current_level") or self.number("levels") or self.number("level")

    @property
    def is_container(self) -> bool:
        is_version_5_container = "type" not in self and self.text("id")[:1].isupper()
        return "children" in self or self.text("type").endswith("_container") or is_version_5_container

    @property
    def quantity(self) -> int:
        if "quantity" in self:
            return self.whole("quantity")
        # Version 2 gives containers none; otherwise it is left out for being 0.
        return int(self.is_container or self.calc.pounds("extended_weight") > 0)

    @property
    def is_equipped(self) -> bool:
        return self.flag("equipped") and self.quantity > 0 and (not self.parent or self.parent.is_equipped)

    @property
    def own_weight(self) -> float:
        """Of a whole row of equipment, without what it contains, and as lightened by what it is in."""
        pounds = max(0, self.calc.pounds("extended_weight") - self._contents * self._lightening)
        container = self.parent
        while container:
            pounds, container = pounds * container._lightening, container.parent
        return _rounded_down(pounds)

    @property
    def weight_of_one(self) -> float:
        return _rounded_down(self.own_weight / max(1, self.quantity))

    @cached_property
    def _contents(self) -> float:
        return sum(child.calc.pounds("extended_weight") for child in self.rows("children"))

    @cached_property
    def _lightening(self) -> float:
        """The share of its contents' weight that a container lets count."""
        counted = self.calc.pounds("extended_weight") - self.calc.pounds("weight")
        return max(0, min(1, counted / self._contents)) if self._contents > 0 else 1

    @property
    def tags(self) -> list[str]:
        return [str(tag).casefold() for tag in self.values("tags") or self.values("categories")]

    @property
    def modifiers(self) -> list[Row]:
        return [modifier for modifier in self.walk("modifiers") if "children" not in modifier]

    def features(self, kind: str) -> Iterator[tuple[Row, float]]:
        """Its features of that type and its modifiers', each with the amount that it gives."""
        for owner in (self, *self.modifiers):
            has_own_level = owner is self or "description" not in self
            level = owner.level if has_own_level and not owner.flag("use_level_from_trait") else self.level
            for feature in owner.rows("features"):
                if feature.text("type") == kind and (
                    self.flag("switched_on") or not feature.flag("switchable")
                ):
                    is_leveled = feature.flag("per_level") or feature.flag("leveled")
                    yield feature, feature.number("amount") * (level if is_leveled else 1)

    def bonus(self, attribute: str) -> int:
        found = self.features("attribute_bonus")
        return int(sum(amount for feature, amount in found if feature.text("attribute").lower() == attribute))

    def _number(self, text: str, key: str) -> float:
        plain = re.sub(r",(?=\d{3}(\D|$))", "", text).replace(",", ".").replace("−", "-")
        try:
            number = float(plain or 0)
        except ValueError:
            raise self._damaged(key) from None
        if not math.isfinite(number) or abs(number) > 1e15:
            raise self._damaged(key)
        return number

    def _at(self, key: str) -> str:
        return f"{self.place}.{key}" if self.place else key

    def _damaged(self, key: str) -> Problem:
        return Problem(Msg("This GCS sheet is damaged: {place} cannot be read.", place=self._at(key)))
