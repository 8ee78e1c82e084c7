"""A spell's time, cost and rolls. `battle.fight.casting` finds its subjects and puts it all together."""

from dataclasses import replace
from typing import NamedTuple

from hexbattle.rules.arms import Damage, parse_range
from hexbattle.rules.character import Character
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.hands import MISSILE
from hexbattle.rules.magic_facts import MISHAPS, Mishap, ToResist
from hexbattle.rules.modifiers import resisting_score, score_of
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score
from hexbattle.rules.spells import Spell
from hexbattle.rules.success import Attempt, attempt, contested
from hexbattle.rules.table import Table

_MISSILE_TURNS = 3  # the longest that a missile can grow
_RULE_OF_16 = 16
_REPEATED_HEALING = -3
_USUAL_RANGE = parse_range("25/50")  # of a missile whose sheet gives none
# The highest total of 3d for each of `MISHAPS`. The likeliest are the mildest.
_MISHAP_TOTALS = (3, 5, 7, 8, 9, 11, 13, 15, 17, 18)


class Working(NamedTuple):
    """A spell, with all that was chosen for one casting of it."""

    spell: Spell
    energy: int
    radius: int = 1
    size: int = 0  # of a regular spell's subject

    @property
    def cost(self) -> int:
        """In FP, on a success."""
        return self._reckoned(self.energy)

    @property
    def maintenance(self) -> int | None:
        match self.spell.maintain:
            case None:
                return None
            case "same":
                return self._reckoned(self.energy)
            case "half":
                return max(0, (self.energy * self._scale + 1) // 2 - discount(self.spell))
            case energy:
                return self._reckoned(energy)

    @property
    def damage(self) -> Damage | None:
        damage = self.spell.damage
        return damage and replace(damage, dice=self._for_energy(damage.dice))

    @property
    def healing(self) -> Dice | None:
        return self.spell.heal and self._for_energy(self.spell.heal)

    def paid(self, rolled: Attempt) -> int:
        if rolled.outcome == "critical_success":
            return 0
        return min(1, self.cost) if rolled.outcome == "failed" else self.cost

    def turns(self, caster: Character) -> int:
        if self.spell.kind == "missile":
            return max(1, -(-self.energy // _magery(caster)))
        return (self.spell.time + 1) // 2 if self.spell.level >= 20 else self.spell.time

    def as_weapon(self) -> Weapon:
        """Being natural, it can neither break nor fall to the ground."""
        spell = self.spell
        mode = Mode(damage=self.damage, range=spell.range or _USUAL_RANGE, acc=spell.acc, reload=1)
        return Weapon(id=MISSILE, name=spell.name, skill=spell.skill, natural=True, ammo=None, modes=(mode,))

    @property
    def _scale(self) -> int:
        return {"area": self.radius, "regular": 1 + max(0, self.size), "missile": 1}[self.spell.kind]

    def _reckoned(self, energy: int) -> int:
        return max(0, energy * self._scale - discount(self.spell))

    def _for_energy(self, dice: Dice) -> Dice:
        return dice.repeated(max(1, self.energy // self.spell.per))


def discount(spell: Spell) -> int:
    """1 at level 15, 2 at 20, and so on."""
    return max(0, spell.level // 5 - 2)


def most_missile_energy(caster: Character) -> int:
    return _MISSILE_TURNS * _magery(caster)


def casting_score(
    caster: Fighter, spell: Spell, subject: Fighter | None, yards: int, rules: RuleSet
) -> Score:
    """Only a regular spell has a `subject`. `yards` is to it, or to the nearest hex of an area."""
    is_touched = spell.kind == "regular" and yards <= 1
    earlier = times_healed(subject, spell) if subject and spell.heal else 0
    return score_of(
        caster,
        "skill",
        spell.level,
        rules,
        spells_on=-len(caster.spells_on),
        magic_resistance=-subject.character.trait_level("magic_resistance") if subject else 0,
        distance=0 if is_touched else -yards,
        healed_before=_REPEATED_HEALING * earlier,
    )


def times_healed(patient: Fighter, spell: Spell) -> int:
    """How often that spell has been cast on it, by anyone and with any result, since its last day of rest."""
    return sum(name_id(name) == name_id(spell.name) for name in patient.healed_by)


def resistance(subject: Fighter, spell: Spell, rules: RuleSet) -> int | None:
    """What the subject rolls against, if the spell can be resisted."""
    if spell.resist is None:
        return None
    return resisting_score(subject, spell.resist, rules) + subject.character.trait_level("magic_resistance")


def roll_spell(table: Table, caster: str, score: int) -> Attempt:
    return table.roll("skill", caster, attempt, score)


def is_success(rolled: Attempt) -> bool:
    return rolled.outcome in ("made", "critical_success")


def resists(table: Table, subject: str, against: int | None, score: int, rolled: Attempt) -> bool:
    """After a casting at `score` has succeeded. Nobody resists a critical success."""
    if against is None or rolled.outcome == "critical_success":
        return False
    margin = rolled.margin - max(0, score - max(_RULE_OF_16, against))
    table.note(ToResist(subject, margin))
    return table.roll("resist", subject, contested, against).margin >= margin


def mishap(total: int) -> Mishap:
    return next(name for name, most in zip(MISHAPS, _MISHAP_TOTALS, strict=True) if total <= most)


def _magery(caster: Character) -> int:
    return max(1, caster.trait_level("magery"))
