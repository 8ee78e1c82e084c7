"""Rule files (`.hexrules`): a rule set as plain JSON, to send to another table."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from hexbattle.files import dump, dump_json, naming, read_archive, upgraded, validate, write_safely
from hexbattle.messages import Msg, Problem
from hexbattle.model import Model
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage import migrations
from hexbattle.storage.battles import BATTLE

SUFFIX = ".hexrules"
_CAMPAIGN = "campaign.json"  # named here, so that a start imports no campaign code
_LARGEST = 1_000_000  # bytes; a file with another suffix is not searched for rules beyond this


class RuleFile(Model):
    rules: RuleSet


def holds_only_rules(data: Any) -> bool:
    """Whether parsed JSON is a rule file, or just its `rules` object, as people copy it out of a battle."""
    if not isinstance(data, dict):
        return False
    fields = data.keys() - {"format"}
    return fields == {"rules"} or _is_bare(fields)


def _is_bare(fields: set[str]) -> bool:
    return bool(fields - {"name"}) and fields <= RuleSet.model_fields.keys()


def is_rule_file(path: Path) -> bool:
    """By its suffix, or by its content, since mail and editors rename files."""
    if path.suffix.lower() == SUFFIX:
        return True
    with suppress(OSError, Problem):
        if path.stat().st_size <= _LARGEST:
            archive = read_archive(path, BATTLE)
            return not archive.is_zip and holds_only_rules(archive.json(BATTLE))
    return False


def read_rules(path: Path) -> RuleSet:
    """The rules in a rule file, or those that a battle or a campaign is played by."""
    with naming(path):
        archive = read_archive(path, BATTLE)
        main = next((name for name in (BATTLE, _CAMPAIGN) if name in archive.documents), None)
        fields = upgraded(archive.json(main) if main else {}, migrations.RULES_MIGRATIONS)
        del fields["format"]
        if fields.keys() & {"map", "figures"} or (archive.is_zip and main == BATTLE):
            fields = {"rules": fields.get("rules", {})}
        elif "rules" in fields and (main == _CAMPAIGN or fields.keys() & {"modules", "party"}):
            fields = {"rules": fields["rules"]}
        elif "rules" not in fields and fields.keys() & (RuleSet.model_fields.keys() - {"name"}):
            return validate(RuleSet, fields)
        elif "rules" not in fields:
            raise Problem(Msg('This file holds no rules. A rule file has a "rules" field.'))
        return validate(RuleFile, fields).rules


def write_rules(path: Path, rules: RuleSet) -> None:
    write_safely(path, _packed(rules))


def _packed(rules: RuleSet) -> bytes:
    # The switches are spelled out, so that the file shows a reader what there is to change.
    fields = rules.model_dump(mode="json", exclude={"house"}, exclude_none=True) | dump(rules)
    validate(RuleSet, fields)  # A file that will not open must never replace one that does.
    return dump_json({"format": migrations.FORMAT, "rules": fields})
