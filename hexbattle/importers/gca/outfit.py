"""What of a sheet is in use: the entries of its present form, and the equipment of its present loadout."""

from collections import defaultdict
from functools import cached_property

from hexbattle.importers.gca.entries import Entry, Node

POUNDS_IN_A_KILOGRAM = 2.2046


class Outfit:
    def __init__(self, sheet: Node) -> None:
        self.sheet = sheet
        chosen = sheet.text("currentloadout")
        loadouts = sheet.nodes("loadouts/loadout")
        self.loadout = next((each for each in loadouts if chosen and each.text("name") == chosen), None)

        forms = {form.text("name"): _keys(form, "items") for form in sheet.nodes("transforms/transform")}
        present = forms.pop(sheet.text("currenttransform"), set())
        self.other_forms = tuple(filter(None, forms))
        self._unused = set().union(*forms.values()) - present

        self.equipment = [item for item in self.listed("equipment") if item.count]
        self._contents: dict[str, list[Entry]] = defaultdict(list)
        for item in self.equipment:
            self._contents[item.text("parentkey").removeprefix("k")].append(item)
        self._packed = self._in_the_loadout(loadouts)

    def listed(self, section: str) -> list[Entry]:
        return [
            entry
            for entry in self.sheet.entries(f"traits/{section}/trait")
            if entry.name and entry.key not in self._unused and entry.tags.get("inactive", "no") in ("", "no")
        ]

    @cached_property
    def attributes(self) -> dict[str, Entry]:
        """By name in lower case."""
        return {entry.name.lower(): entry for entry in self.listed("attributes") if entry.text("score")}

    def score(self, name: str, usual: float = 0) -> float:
        return self.attributes[name].number("score") if name in self.attributes else usual

    def is_carried(self, item: Entry) -> bool:
        """With no loadout chosen, everything is."""
        return self._packed is None or item.key in self._packed

    def chosen(self, kind: str) -> set[str]:
        """The keys of the loadout's `armoritems` or `shielditems`."""
        return _keys(self.loadout, kind) if self.loadout else set()

    def pounds(self, item: Entry) -> float:
        """Of all its copies, without what is in it."""
        contents = self._contents[item.key] if item.key else []
        return max(0, round(_with_contents(item) - sum(map(_with_contents, contents)), 4))

    def pounds_of_one(self, item: Entry) -> float:
        return round(self.pounds(item) / item.count, 4)

    def _in_the_loadout(self, loadouts: list[Node]) -> set[str] | None:
        if self.loadout is None:
            return None
        packed = _keys(self.loadout, "items")
        if self.sheet.flag("settings/includeunassigneditemsincurrentloadout"):
            assigned = set().union(*(_keys(each, "items") for each in loadouts))
            packed |= {item.key for item in self._contents[""]} - assigned
        unopened = list(packed)
        while unopened:
            inside = {item.key for item in self._contents[unopened.pop()]} - packed
            packed |= inside
            unopened += inside
        return packed


def _keys(holder: Node, kind: str) -> set[str]:
    return {item.key for item in holder.nodes(f"{kind}/item")} - {""}


def _with_contents(item: Entry) -> float:
    is_metric = item.text("ref/charunits").lower().startswith("kg")
    return item.number("weight") * (POUNDS_IN_A_KILOGRAM if is_metric else 1)
