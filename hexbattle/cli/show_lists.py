"""What `show` prints for a campaign, a library, a rule file and a GCS list."""

from dataclasses import field
from pathlib import Path
from typing import Literal

from hexbattle.files import naming, read_archive
from hexbattle.frozen import frozen
from hexbattle.messages import Problem
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.campaigns import CAMPAIGN, load_campaign
from hexbattle.storage.library import read_things
from hexbattle.storage.rule_files import SUFFIX, holds_only_rules, read_rules
from hexbattle.text import say, term, tr
from hexbattle.text.awards import campaign_title
from hexbattle.text.house import changes
from hexbattle.text.rule_sets import set_title, switches_summary

_LIBRARY = "library.json"
_PLAIN = "plain JSON"
_LIBRARY_FIELDS = {"characters", "parties", "weapons", "armor"}
_LARGEST_PLAIN = 20_000_000  # bytes; a larger plain file is a map, and too slow to read twice


@frozen
class Listing:
    kind: Literal["campaign", "library", "rules"]
    names: list[str]
    lines: list[str]  # for people
    more: dict[str, object] = field(default_factory=dict)
    rules: RuleSet | None = None  # of a rule file

    def report(self) -> dict[str, object]:
        return {"kind": self.kind, "names": self.names, **self.more}


def listing_of(path: Path) -> Listing | None:
    """None if the file is of none of these kinds. As everywhere, its content tells the kind."""
    with naming(path):
        archive = read_archive(path, _PLAIN)
    plain = archive.documents.get(_PLAIN, b"")
    try:
        data = archive.json(_PLAIN) if 0 < len(plain) <= _LARGEST_PLAIN else {}
    except Problem:
        data = {}  # Its own reader will say what is wrong.
    fields = data.keys() if isinstance(data, dict) else set()
    if "rows" in fields and "version" in fields:
        with naming(path):
            return _gcs_list(data)
    if fields & {"map", "figures", "version"}:
        return None
    if CAMPAIGN in archive.documents or fields & {"modules", "party"}:
        return _campaign(path)
    if _LIBRARY in archive.documents or fields & _LIBRARY_FIELDS:
        return _library(path)
    if holds_only_rules(data) or (path.suffix.lower() == SUFFIX and not archive.is_zip):
        return _rules(path)
    return None


def _campaign(path: Path) -> Listing:
    campaign = load_campaign(path).campaign
    names, modules = [member.name for member in campaign.party], [module.name for module in campaign.modules]
    title = campaign_title(campaign) + (f" · {set_title(campaign.rules)}" if campaign.rules else "")
    counts = tr("Modules: {modules}, battles: {battles}", modules=len(modules), battles=len(campaign.battles))
    rules = campaign.rules.model_dump(mode="json") if campaign.rules else None
    more: dict[str, object] = {"name": campaign.name, "modules": modules, "rules": rules}
    return Listing("campaign", names, [title, counts, *(f"  {name}" for name in names)], more)


def _library(path: Path) -> Listing:
    names = [thing.name for thing in read_things(path)]
    title = tr("A library. Entries: {count}", count=len(names))
    return Listing("library", names, [title, *(f"  {term(name)}" for name in names)])


def _gcs_list(data: object) -> Listing | None:
    from hexbattle.importers.gcs.kinds import is_list_of
    from hexbattle.importers.gcs.lists import read_equipment
    from hexbattle.importers.gcs.spells import read_spell_list

    if is_list_of("equipment", data):
        found = read_equipment(data)
        names, warnings = [item.name for item in found.items], [say(each) for each in found.warnings]
    elif is_list_of("spell", data):
        spells = read_spell_list(data)
        names, warnings = [spell.name for spell in spells.items], [say(each) for each in spells.warnings]
    else:
        return None
    lines = [tr("A GCS list. Entries: {count}", count=len(names)), *(f"  {term(name)}" for name in names)]
    return Listing("library", names, [*lines, *warnings], {"warnings": warnings})


def _rules(path: Path) -> Listing:
    rules = read_rules(path)
    changed = changes(rules)
    lines = [set_title(rules), switches_summary(rules)]
    lines += [f"  {each.point.section}: {each.point.title}: {each.by_book} → {each.now}" for each in changed]
    more: dict[str, object] = {"name": rules.name, "rules": rules.model_dump(mode="json")}
    return Listing("rules", list(dict.fromkeys(each.point.path[0] for each in changed)), lines, more, rules)
