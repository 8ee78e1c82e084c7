"""A character as its sheet has it. What follows from the sheet is in `derived`."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, SerializerFunctionWrapHandler, field_serializer, field_validator

from hexbattle.messages import Msg, Problem
from hexbattle.model import Amount, Bonus, Color, Count, Integer, Model, Name, Notes, Picture
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Armor, ShieldSize, Weapon
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import ATTRIBUTES, RELATED, Skill, default_of
from hexbattle.rules.spells import MOST_SPELLS, Spell
from hexbattle.rules.traits import TRAITS, parse_trait, trait_levels

WrittenTrait = Annotated[Name, AfterValidator(lambda text: str(parse_trait(text)))]
# A beast has legs for arms; a solid body has no hit locations.
Body = Literal["humanoid", "beast", "solid"]
# The hexes that a figure covers: 2 and 3 are a line behind the head, and 7 and 19 are round.
Footprint = Literal[1, 2, 3, 7, 19]
TacticName = Literal["plain", "skilled", "reckless", "cautious", "guard"]
AttributeScore = Annotated[Integer, Field(ge=0, le=100_000)]
MOST_WEAPONS, MOST_ARMOR = 500, 200
MOST_SKILLS, MOST_REMINDERS = 2000, 1000


class Offsets(Model):
    """What a sheet has beyond our rules' results. They count in fourth edition only."""

    move: Bonus = 0
    dodge: Bonus = 0
    parry: Bonus = 0
    block: Bonus = 0
    lift: Bonus = 0  # added to ST for carrying


class Character(Model):
    id: Name = ""
    name: Name = ""
    st: AttributeScore = 10
    dx: AttributeScore = 10
    iq: AttributeScore = 10
    ht: AttributeScore = 10
    # Overrides of what the attributes give.
    hp: Count | None = None
    fp: Count | None = None
    will: Count | None = None
    per: Count | None = None
    speed: Amount | None = None
    move: Count | None = None
    dodge: Count | None = None
    thrust: Dice | None = None
    swing: Dice | None = None

    skills: Annotated[tuple[Skill, ...], Field(max_length=MOST_SKILLS)] = ()
    traits: Annotated[tuple[WrittenTrait, ...], Field(max_length=MOST_REMINDERS)] = ()
    reminders: Annotated[tuple[Name, ...], Field(max_length=MOST_REMINDERS)] = ()  # traits with no rule
    spells: Annotated[tuple[Spell, ...], Field(max_length=MOST_SPELLS)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    armor: Annotated[tuple[Armor, ...], Field(max_length=MOST_ARMOR)] = ()
    shield: ShieldSize | None = None
    shield_weight: Amount | None = None  # when it is not the usual one for that size
    gear_weight: Amount = 0
    dr: Count = 0  # natural, on every part but the eyes
    body: Body = "humanoid"
    size: Bonus = 0
    footprint: Footprint = 1
    offsets: Offsets = Field(default_factory=Offsets)

    side: Name = ""  # the one that its figures join when they come from the library
    tactic: TacticName | None = None  # that its figures play by, unless they are given another
    portrait: Picture | None = None
    emblem: Name = ""
    color: Color | None = None
    notes: Notes = ""
    source: Name = ""  # the name of the imported file that it came from

    @field_validator("skills", mode="before")
    @classmethod
    def _read_skills(cls, skills: Any) -> Any:
        """Files give `{"Knife": 17}`, or an object in place of the level."""
        if not isinstance(skills, dict):
            return skills
        return [
            {"name": name, **(value if isinstance(value, dict) else {"level": value})}
            for name, value in skills.items()
        ]

    @field_validator("skills")
    @classmethod
    def _each_skill_once(cls, skills: tuple[Skill, ...]) -> tuple[Skill, ...]:
        seen = set()
        for skill in skills:
            if name_id(skill.name) in seen:
                raise Problem(Msg("the skill “{name}” is listed twice", name=skill.name))
            seen.add(name_id(skill.name))
        return skills

    @field_serializer("skills", mode="wrap")
    def _write_skills(self, skills: tuple[Skill, ...], write: SerializerFunctionWrapHandler) -> Any:
        named = {fields.pop("name"): fields for fields in write(skills)}
        return {name: fields["level"] if len(fields) == 1 else fields for name, fields in named.items()}

    @field_validator("weapons")
    @classmethod
    def _number_weapons(cls, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        return with_ids(weapons)

    @property
    def is_round(self) -> bool:
        return self.footprint in (7, 19)

    def has(self, trait: str) -> bool:
        assert trait in TRAITS, trait
        return bool(self.traits) and trait_levels(self.traits).get(trait, 0) > 0

    def trait_level(self, trait: str) -> int:
        """It is 0 without the trait, and 1 for one that has no levels."""
        assert trait in TRAITS, trait
        return trait_levels(self.traits).get(trait, 0) if self.traits else 0

    def weapon(self, weapon_id: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.id == weapon_id:
                return weapon
        return None

    def spell(self, name: str) -> Spell | None:
        """The one of just that name, or else the one that is called so in another case or language."""
        exact = next((spell for spell in self.spells if spell.name == name), None)
        return exact or next((spell for spell in self.spells if name_id(spell.name) == name_id(name)), None)

    def with_weapon(self, weapon: Weapon) -> "Character":
        """With one more weapon, at the end of the list."""
        return self.but(weapons=with_ids((*self.weapons, weapon)))

    def attribute(self, name: str) -> int:
        """One of `ATTRIBUTES`. Will and Perception are IQ unless the sheet says otherwise."""
        score: int | None = getattr(self, name)
        return self.iq if score is None else score

    def learned(self, name: str) -> Skill | None:
        wanted = name_id(name)
        return next((skill for skill in self.skills if name_id(skill.name) == wanted), None)

    def level(self, name: str, is_thrown: bool = False) -> int:
        """The level of a skill or an attribute, by default if it was never learned."""
        if skill := self.learned(name):
            return skill.level
        wanted = name_id(name) or "dx"
        if wanted in ATTRIBUTES:
            return self.attribute(wanted)
        # GCS sheets have `Shield (Buckler)` where the rules ask for Shield.
        if kinds := [skill.level for skill in self.skills if name_id(skill.name).startswith(f"{wanted} (")]:
            return max(kinds)
        attribute, penalty = default_of(wanted, is_thrown)
        level = self.attribute(attribute) + penalty
        if wanted in RELATED and (related := self.learned(RELATED[wanted][0])):
            return max(level, related.level + RELATED[wanted][1])
        return level


def with_ids(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """Gives an id to each weapon that has none, or has an earlier one's."""
    weapons = tuple(weapons)
    taken = {weapon.id for weapon in weapons}
    free = (f"w{n}" for n in count(1) if f"w{n}" not in taken)
    numbered: dict[str, Weapon] = {}
    for weapon in weapons:
        unique = weapon if weapon.id and weapon.id not in numbered else weapon.but(id=next(free))
        numbered[unique.id] = unique
    return tuple(numbered.values())
