"""What the library lists: the GM's own things, then those that come with the program."""

from collections.abc import Iterable

from hexbattle.battle.board import hp_fraction
from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY, Figure
from hexbattle.battle.party import Adventurer, Party
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.rules import derived
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, ShieldSize, Weapon
from hexbattle.rules.names import folded, name_id, name_in
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.spells import Spell
from hexbattle.storage import starter
from hexbattle.storage.library import Thing
from hexbattle.text import LANGUAGES, term, tr
from hexbattle.text.isolation import isolated
from hexbattle.text.sheets import (
    SHIELD_NAMES,
    armor_summary,
    character_summary,
    shield_summary,
    weapon_summary,
)
from hexbattle.text.spells import spell_summary


@frozen(eq=False)
class Entry:
    thing: Thing | ShieldSize
    is_own: bool = False
    side: str = FOES  # the usual one

    @property
    def name(self) -> str:
        return SHIELD_NAMES[self.thing] if isinstance(self.thing, str) else self.thing.name

    @property
    def is_equipment(self) -> bool:
        return not isinstance(self.thing, Character | Party)

    def summary(self, rules: RuleSet) -> str:
        match self.thing:
            case Character():
                return character_summary(self.thing, rules)
            case Party():
                return ", ".join(_state(member, rules) for member in self.thing.members)
            case Weapon():
                return weapon_summary(self.thing)
            case Spell():
                return spell_summary(self.thing)
            case Armor():
                return armor_summary(self.thing, rules)
        return shield_summary(self.thing, rules)

    def rank(self, query: str) -> int | None:
        """0 if the query is its name, 1 if the words are in its name, 2 if in what it is or carries."""
        if name_id(query) == name_id(self.name):
            return 0
        words = folded(query).split()
        for rank, names in ((1, [self.name]), (2, [self.name, *self._parts()])):
            text = folded(" ".join(name_in(language, name) for name in names for language in LANGUAGES))
            # `name_id` turns another word for a built-in thing, such as бандит, into its English name.
            if all(word in text or name_id(word) in text for word in words):
                return rank
        return None

    def figures(self, side: str | None, at: Hex) -> list[Figure]:
        match self.thing:
            case Character():
                sheet = self.thing.but(side="")  # from here on, the figure has the side
                return [Figure(name=term(self.name), character=sheet, side=side or self.side, hex=at)]
            case Party():
                return [member.as_figure(side or self.side, at) for member in self.thing.members]
        return []

    def _parts(self) -> list[str]:
        match self.thing:
            case Character():
                return [
                    self.thing.source,
                    *self.thing.reminders,
                    *(weapon.name for weapon in self.thing.weapons if not weapon.natural),
                ]
            case Party():
                return [member.name for member in self.thing.members]
            case Weapon():
                return [self.thing.skill]
        return []


def _state(member: Adventurer, rules: RuleSet) -> str:
    if member.dead:
        return tr("{name} (dead)", name=member.name)
    full = derived.full_hp(member.character, rules)
    return (
        f"{isolated(member.name)} {hp_fraction(full - member.lost, full)}" if member.is_hurt else member.name
    )


def _usual_side(thing: Thing) -> str:
    return (thing.side or FOES) if isinstance(thing, Character) else PARTY


def groups(own: Iterable[Thing]) -> dict[str, list[Entry]]:
    """By their translated titles."""
    mine = [Entry(thing, True, _usual_side(thing)) for thing in own]

    def of(*kinds: type) -> list[Entry]:
        return sorted((e for e in mine if isinstance(e.thing, kinds)), key=lambda e: folded(term(e.name)))

    def ready(role: starter.Role, side: str) -> list[Entry]:
        return [Entry(character, side=side) for character in starter.characters(role).values()]

    return {
        tr("Parties"): of(Party),
        tr("Your characters"): of(Character),
        tr("Heroes"): ready("heroes", PARTY),
        tr("Opponents"): ready("opponents", FOES),
        tr("Bystanders"): ready("bystanders", BYSTANDERS),
        tr("Your equipment"): of(Weapon, Armor),
        tr("Weapons"): [Entry(weapon) for weapon in starter.weapons().values()],
        tr("Armor and shields"): [*map(Entry, starter.armor().values()), *map(Entry, SHIELD_NAMES)],
        tr("Spells"): [Entry(spell) for spell in starter.spells().values()],
        tr("Your spells"): of(Spell),
    }
