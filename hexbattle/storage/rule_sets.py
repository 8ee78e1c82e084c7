"""The ready-made rule sets, and those that the GM keeps by name, each a rule file in the data folder."""

import hashlib
from functools import cache, partial
from pathlib import Path

from hexbattle.files import patiently, readable
from hexbattle.files.disk import cause
from hexbattle.folders import data_folder
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.rule_files import SUFFIX, read_rules, write_rules

_FOURTH = {"edition": "4e", "knockback": True, "maneuver_limits": True}
_READY_MADE: dict[str, object] = {
    "classic": {},
    "fourth": _FOURTH,
    "fixed": {**_FOURTH, "damage": "fixed"},
    "maximum": {**_FOURTH, "house": {"critical_damage": "maximum"}},
    "armor": {**_FOURTH, "house": {"armor_beats_average": True}},
}
_KEPT = "kept:"


@cache
def ready_made() -> dict[str, RuleSet]:
    return {key: RuleSet.model_validate(written) for key, written in _READY_MADE.items()}


def set_key(rules: RuleSet) -> str:
    """What `find_set` finds these rules by. Empty unless they are kept or ready-made."""
    if rules.name:
        return _KEPT + rules.name if kept_set(rules.name) == rules else ""
    return next((key for key, ready in ready_made().items() if ready == rules), "")


def find_set(key: str) -> RuleSet | None:
    return kept_set(key.removeprefix(_KEPT)) if key.startswith(_KEPT) else ready_made().get(key)


def kept_folder() -> Path:
    return data_folder() / "rules"


def kept_sets() -> tuple[list[RuleSet], list[Problem]]:
    """The GM's own sets in the order of their names, and the faults of files that cannot be read."""
    sets, faults = [], []
    for _, found in _kept_files():
        if isinstance(found, Problem):
            faults.append(found)
        else:
            sets.append(found)
    return sorted(sets, key=lambda rules: rules.name.casefold()), faults


def kept_set(name: str) -> RuleSet | None:
    return next((rules for rules in kept_sets()[0] if _is_named(rules, name)), None)


def keep(rules: RuleSet) -> None:
    """Keeps a set under its name, in place of any other of that name."""
    if not rules.name:
        raise Problem(Msg("Give the rule set a name to keep it."))
    digest = hashlib.sha256(rules.name.casefold().encode(errors="replace")).hexdigest()
    path = next(iter(_files_of(rules.name)), kept_folder() / f"{digest[:20]}{SUFFIX}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(error) from error
    write_rules(path, rules)


def forget(name: str) -> None:
    try:
        for path in _files_of(name):
            patiently(partial(path.unlink, missing_ok=True))
    except OSError as error:
        raise _unwritable(error) from error


def _kept_files() -> list[tuple[Path, RuleSet | Problem]]:
    """A file that is copied into the folder counts too."""
    found: list[tuple[Path, RuleSet | Problem]] = []
    for path in sorted(kept_folder().glob(f"*{SUFFIX}")):
        try:
            found.append((path, read_named(path)))
        except Problem as problem:
            found.append((path, problem))
    return found


def read_named(path: Path) -> RuleSet:
    """The rules in a file. With no name of their own, they take the file's."""
    rules = read_rules(path)
    return rules if rules.name else rules.but(name=RuleSet(name=readable(path.stem)[:LONGEST_NAME]).name)


def _files_of(name: str) -> list[Path]:
    return [path for path, found in _kept_files() if isinstance(found, RuleSet) and _is_named(found, name)]


def _is_named(rules: RuleSet, name: str) -> bool:
    return rules.name.casefold() == name.strip().casefold()


def _unwritable(error: OSError) -> Problem:
    return Problem(Msg("The kept rule sets cannot be changed: {cause}.", cause=cause(error)))
