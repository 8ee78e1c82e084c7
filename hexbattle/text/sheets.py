"""The words of a character sheet, and one-line summaries of characters and equipment."""

from hexbattle.rules import derived
from hexbattle.rules.character import Body, Character
from hexbattle.rules.equipment import SHIELDS, Armor, Mode, ShieldSize, Style, Weapon
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.skills import Attribute, Difficulty
from hexbattle.text.catalog import later, tr
from hexbattle.text.guns import damage_text, extras
from hexbattle.text.wording import notation, number, term

ATTRIBUTES: dict[Attribute, str] = {
    "st": later("ST"),
    "dx": later("DX"),
    "iq": later("IQ"),
    "ht": later("HT"),
    "will": later("Will"),
    "per": later("Per"),
}
COVERS = {
    "brain": later("skull"),
    "head": later("face"),
    "eyes": later("eyes"),
    "neck": later("neck"),
    "torso": later("torso"),
    "groin": later("groin"),
    "arms": later("arms"),
    "hands": later("hands"),
    "legs": later("legs"),
    "feet": later("feet"),
}
FOOTPRINTS = {
    1: later("1 hex"),
    2: later("2 hexes, in a line"),
    3: later("3 hexes, in a line"),
    7: later("7 hexes, round"),
    19: later("19 hexes, round"),
}
BODIES: dict[Body, str] = {
    "humanoid": later("Humanoid"),
    "beast": later("Beast: legs for arms"),
    "solid": later("No hit locations"),
}
STYLES: dict[Style, str] = {
    "normal": later("Ordinary weapon"),
    "small": later("Small weapon"),
    "staff": later("Staff weapon"),
    "fencing": later("Fencing weapon"),
    "flail": later("Flail weapon"),
}
DIFFICULTIES: dict[Difficulty, str] = {
    "easy": later("Easy"),
    "average": later("Average"),
    "hard": later("Hard"),
    "very_hard": later("Very Hard"),
}
SHIELD_NAMES: dict[ShieldSize, str] = {
    "buckler": "Buckler",
    "small": "Small shield",
    "medium": "Medium shield",
    "large": "Large shield",
}
ENCUMBRANCES = (
    later("no encumbrance"),
    later("light encumbrance"),
    later("medium encumbrance"),
    later("heavy encumbrance"),
    later("extra-heavy encumbrance"),
)


def cover_name(cover: str) -> str:
    return tr(COVERS[cover])


def pounds(weight: float) -> str:
    return tr("{weight} lb", weight=number(weight))


def character_summary(character: Character, rules: RuleSet) -> str:
    scores = tr(
        "ST {st} · DX {dx} · HP {hp}", st=character.st, dx=character.dx, hp=derived.full_hp(character, rules)
    )
    return " · ".join([scores, *(term(weapon.name) for weapon in character.weapons[:1])])


def mode_summary(mode: Mode) -> str:
    details = ", ".join((notation(mode.reach or mode.range), *extras(mode)))
    return f"{damage_text(mode.damage, mode)} ({details})"


def weapon_summary(weapon: Weapon) -> str:
    return " · ".join([*map(mode_summary, weapon.modes[:2]), pounds(weapon.weight)])


def armor_summary(armor: Armor, rules: RuleSet) -> str:
    passive = [tr("PD {pd}", pd=armor.pd)] if rules.book.passive_defense else []
    parts = ", ".join(map(cover_name, armor.covers))
    return " · ".join([*passive, tr("DR {dr}", dr=armor.dr), pounds(armor.weight), parts])


def shield_summary(size: ShieldSize, rules: RuleSet) -> str:
    shield = SHIELDS[size]
    bonuses = [tr("PD {pd}", pd=shield.pd)] if rules.book.passive_defense else []
    bonuses += [tr("DB {db}", db=shield.db)] if rules.book.shield_db else []
    return " · ".join((*bonuses, pounds(shield.weight)))
