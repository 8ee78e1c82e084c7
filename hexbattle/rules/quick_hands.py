"""Fast-Draw, and a Heroic Archer's quick reloading."""

from typing import NamedTuple

from hexbattle.rules import hands
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.modifiers import score_of
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import Attempt, attempt
from hexbattle.rules.table import Table

HEROIC_RELOAD_PENALTY = -3
# The words of a weapon's skill or name that a specialty of Fast-Draw covers, besides its own name.
_SPECIALTIES = {
    "sword": ("broadsword", "shortsword", "smallsword", "rapier", "saber", "fencing"),
    "knife": ("dagger", "main-gauche"),
    "long arm": ("rifle", "shotgun", "smg", "musket"),
    "pistol": ("revolver",),
}
_WITH_ARROWS = ("bow", "crossbow")


class Haste(NamedTuple):
    turns_saved: int = 0
    is_botched: bool = False  # the weapon, or the arrow, falls


def hurry(table: Table, fighter: Fighter, weapon: Weapon, is_reloading: bool, rules: RuleSet) -> Haste | None:
    """The rolls that a fighter makes as it starts to draw or to reload. Most fighters have none."""
    saved, level, mode = 0, _fast_draw(fighter, weapon, is_reloading), hands.missile_mode(weapon)
    is_heroic = is_reloading and mode and hands.is_heroic_with(fighter, weapon, mode)
    if level is None and not is_heroic:
        return None
    if level is not None:
        outcome = _roll(table, fighter, level, rules).outcome
        if outcome == "critical_failure":
            return Haste(is_botched=True)
        if outcome != "failed":
            saved += 1
    if is_heroic and mode:
        level = fighter.character.level(mode.skill or weapon.skill) + HEROIC_RELOAD_PENALTY
        if _roll(table, fighter, level, rules).margin >= 0:
            saved += 1
    return Haste(saved)


def _roll(table: Table, fighter: Fighter, level: int, rules: RuleSet) -> Attempt:
    return table.roll("skill", fighter.id, attempt, score_of(fighter, "skill", level, rules).total)


def _fast_draw(fighter: Fighter, weapon: Weapon, is_reloading: bool) -> int | None:
    """The best learned level that suits. Without a specialty the skill suits anything."""
    levels = []
    for skill in fighter.character.skills:
        name, _, specialty = name_id(skill.name).removesuffix(")").partition(" (")
        if name == "fast-draw" and (not specialty or _suits(specialty, weapon, is_reloading)):
            levels.append(skill.level)
    return max(levels, default=None)


def _suits(specialty: str, weapon: Weapon, is_reloading: bool) -> bool:
    skills = {name_id(mode.skill or weapon.skill) for mode in weapon.modes}
    if is_reloading:
        return specialty in (("arrow", "arrows") if skills.intersection(_WITH_ARROWS) else ("ammo",))
    words = " ".join((*skills, name_id(weapon.name)))
    if specialty == "sword" and "two-handed" in words:
        return False
    return any(word in words for word in (specialty, *_SPECIALTIES.get(specialty, ())))
