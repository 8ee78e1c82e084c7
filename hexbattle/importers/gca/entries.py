"""The elements of a GCA file. To GCA even a skill or a sword is a trait; here each of those is an entry."""

from __future__ import annotations

import csv
import re
from functools import cached_property
from xml.etree.ElementTree import Element

from hexbattle.importers.skills import full_name
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME

_LONGEST_TEXT = 2000
# Each is far above real use. Lists are compared with one another, so long ones would take minutes.
_MOST = {"trait": 2000, "item": 2000, "basicdamage": 2000, "extendedtag": 2000, "bodyitem": 200}
_MOST_OTHERS = 100
_NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE]-\d{1,3})?")


def too_many(place: str, limit: int) -> Problem:
    return Problem(
        Msg("This GCA sheet has more than the limit of {limit} in <{place}>.", limit=limit, place=place)
    )


class Node:
    """An element whose children are read as text or numbers. What is absent is empty, or 0."""

    def __init__(self, element: Element | None) -> None:
        self._element = Element("absent") if element is None else element

    @property
    def key(self) -> str:
        """What other elements know it by."""
        return self._element.get("idkey", "")

    def raw(self, path: str) -> str:
        return self._element.findtext(path) or ""

    def text(self, path: str) -> str:
        """On one line, and no longer than a reader of notation should be given."""
        return " ".join(self.raw(path).strip()[:_LONGEST_TEXT].replace("−", "-").split())

    def number(self, path: str) -> float:
        text = self.text(path)
        if text and not _NUMBER.fullmatch(text):
            place = f"{self.text('name')[:LONGEST_NAME]} <{path}>".strip()
            raise Problem(Msg("This GCA sheet is damaged: {place} is not a number.", place=place))
        return float(text.replace(",", ".") or 0)  # Windows writes a decimal comma in many countries

    def whole(self, path: str) -> int:
        return int(self.number(path))

    def flag(self, path: str) -> bool:
        return self.text(path).lower() not in ("", "0", "no", "false")

    def nodes(self, path: str) -> list[Node]:
        return [Node(element) for element in self._found(path)]

    def entries(self, path: str) -> list[Entry]:
        return [Entry(element) for element in self._found(path)]

    def _found(self, path: str) -> list[Element]:
        found, most = self._element.findall(path), _MOST.get(path.rpartition("/")[2], _MOST_OTHERS)
        if len(found) > most:
            raise too_many(path, most)
        return found


class Entry(Node):
    """A trait, or one of its modifiers."""

    @cached_property
    def name(self) -> str:
        return self.text("name")[:LONGEST_NAME].strip()

    @cached_property
    def title(self) -> str:
        """With its specialty: `Guns (Pistol)`."""
        return full_name(self.name, self.text("nameext"))

    @cached_property
    def tags(self) -> dict[str, str]:
        """What its data file says beyond GCA's own fields."""
        extended = self.nodes("extended/extendedtag")
        return {tag.text("tagname").lower(): tag.text("tagvalue") for tag in extended}

    @cached_property
    def modifiers(self) -> list[Entry]:
        return self.entries("modifiers/modifier")

    @cached_property
    def modes(self) -> list[Node]:
        return self.nodes("attackmodes/attackmode")

    @property
    def has_levels(self) -> bool:
        """An entry without levels has level 1 all the same. One with them has a cost for each."""
        return "/" in (self.text("calcs/cost") or self.text("cost")) or self.number("level") > 1

    @property
    def level_name(self) -> str | None:
        """What its level is called, such as `Very Fast`; None if its levels are plain numbers."""
        listed = self.text("calcs/levelnames") or self.text("levelnames")
        names = [name.strip() for name in next(csv.reader([listed], skipinitialspace=True), [])]
        if names and names[0].startswith("["):  # the name of level 0
            del names[0]
        level = self.whole("level")
        return names[level - 1] if 0 < level <= len(names) else None

    @property
    def count(self) -> int:
        return max(0, self.whole("count")) if self.text("count") else 1
