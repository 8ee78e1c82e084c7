"""Casting a spell, one turn at a time."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, Self

from hexbattle.battle.actions.action import Action, AimedAt
from hexbattle.battle.actions.choices import Amount, Choice, OneOf, Option, Value
from hexbattle.battle.actions.outcome import Chances, Outcome, Result
from hexbattle.battle.actions.spell_odds import spell_chances
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.casting import AimedSpell, concentrate, release
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.battle.sight.knowledge import known_figures
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Term, counted
from hexbattle.rules import derived
from hexbattle.rules.casting import Working, most_missile_energy
from hexbattle.rules.equipment import MAX_AREA
from hexbattle.rules.score import Score
from hexbattle.rules.spells import LONGEST_TIME, MOST_ENERGY, MOST_SPELLS_ON, Casting, Cost, Spell
from hexbattle.rules.table import Table

SPELLS = Msg("Spells")
_MOST_CHIPS = 6
_USUAL_RADII = (1, 2, 3, 4, 5)


@frozen
class Cast(Action):
    spell: str = ""  # its name
    energy: int | None = None  # None, here and below: as it was begun, or else the least
    radius: int | None = None
    # The GM's answers where the sheet gives no number. They are written into the spell.
    time: int | None = None
    duration: int | None = None
    maintain: int | None = None

    key = "cast"
    name = Msg("Cast a spell")
    icon = "concentrate"
    maneuver = "concentrate"
    section = SPELLS

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        going_on = cls.urgent(battle, figure)
        others = (cls(figure.id, spell=s.name) for s in figure.character.spells)
        return [going_on, *(one for one in others if one.spell != going_on.spell)] if going_on else [*others]

    @classmethod
    def urgent(cls, battle: Battle, figure: Figure) -> Self | None:
        begun = _begun(figure)
        if begun is None or figure.character.spell(begun.spell) is None:
            return None
        target = begun.target if battle.find(begun.target) else None
        return cls(figure.id, target, Hex(*begun.at) if begun.at else None, begun.spell)

    def label(self, battle: Battle) -> Msg:
        if self._listed(battle) is None:
            return self.name
        if spent := self._spent(battle):
            turns = self._working(battle).turns(self.actor(battle).character)
            return Msg("{spell}, turn {turn} of {turns}", spell=Term(self.spell), turn=spent + 1, turns=turns)
        return Msg("{spell}", spell=Term(self.spell))

    def detail(self, battle: Battle) -> Msg | None:
        if (spell := self._listed(battle)) is None:
            return None
        caster, working = self.actor(battle).character, self._working(battle)
        top = self.energy if self.energy is not None or self._spent(battle) else self._most_energy(battle)
        most = working._replace(energy=top or working.energy)
        is_open = most.energy == MOST_ENERGY
        cost = f"{working.cost}+" if is_open else _span(working.cost, most.cost)
        turns = most.turns(caster)
        time = counted("{span} turn", "{span} turns", turns, span=_span(working.turns(caster), turns))
        return Msg(
            "level {level} · {cost} FP · {time}",
            level=spell.level,
            cost="?" if "cost" in spell.asks else cost,
            time=Msg("time unknown") if "time" in spell.asks else time,
        )

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        if (spell := self._listed(battle)) is None:
            return ()
        caster, working = self.actor(battle), self._working(battle)
        left = derived.fp(caster, battle.rules)
        found = [told_cost(working.cost, left, working.turns(caster.character))]
        if working.damage:
            found.append(Msg("Damage: {damage}", damage=working.damage))
        if working.healing:
            found.append(Msg("Heals: {dice}", dice=working.healing))
        if working.cost >= left and working.cost and derived.full_fp(caster.character, battle.rules):
            found.append(Msg("That leaves no FP, and the caster may collapse."))
        if spell.asks:
            words = spell.notes.partition("\n")[0][:200] or "—"
            found.append(Msg("The sheet says only: {words}. What you set here is remembered.", words=words))
        return tuple(found)

    def score(self, battle: Battle) -> Score | None:
        return None if self.why_impossible(battle) else self._aimed(battle).score(battle)

    def aimed_at(self, battle: Battle) -> AimedAt:
        spell = self._listed(battle)
        if spell is None or spell.kind == "missile":
            return "nothing"
        needs_a_body = spell.damage or spell.heal or spell.effect or spell.resist
        return "figure" if spell.kind == "regular" and needs_a_body else "figure_or_hex"

    def targets(self, battle: Battle) -> list[Figure]:
        caster, spell = self.actor(battle), self._listed(battle)
        if spell and spell.is_hostile:
            return foes_by_distance(battle, caster)
        known = (f for f in known_figures(battle, caster) if f.side == caster.side and f.id != caster.id)
        friends = [caster, *(f for f in known if f.is_present and not f.dead)]
        if spell and spell.heal:
            return sorted(friends, key=lambda f: (f.lost <= 0, distance(caster, f) - f.lost))
        return sorted(friends, key=lambda friend: distance(caster, friend))

    def asks_for_target(self, battle: Battle) -> bool:
        return self.aimed_at(battle) != "nothing" and not self._is_begun(battle)

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        caster, spell = self.actor(battle), self._listed(battle)
        # An entry that goes on with a casting has that one's target, which is no other spell's.
        names = [self.spell] if self._is_begun(battle) else [s.name for s in caster.character.spells]
        options = tuple(Option(name, Term(name)) for name in names)
        which = OneOf("spell", Msg("Spell"), self.spell or None, options, is_entry=True)
        if spell is None:
            return (which,) if options else ()
        working = self._working(battle)
        least, most = (0, MOST_ENERGY) if "cost" in spell.asks else (spell.cost.least, spell.most_energy)
        step = spell.per if spell.per < most else 1
        usual = range(least or step, self._most_energy(battle) + 1, step)[:_MOST_CHIPS]
        found: list[Choice] = [
            which,
            Amount("energy", Msg("Energy"), working.energy, least, most, usual=(*usual,)),
        ]
        if spell.kind == "area":
            meaning = Msg("1 is one hex, and 2 is seven. The cost is multiplied by it.")
            found.append(Amount("radius", Msg("Radius"), working.radius, 1, MAX_AREA, meaning, _USUAL_RADII))
        answered = working.spell
        if "time" in spell.asks:
            found.append(Amount("time", Msg("Turns to cast"), answered.time, 1, LONGEST_TIME))
        if "duration" in spell.asks:
            meaning = Msg("With 0 the spell does not stay on.")
            found.append(
                Amount("duration", Msg("Lasts, turns"), self.duration or 0, 0, LONGEST_TIME, meaning)
            )
        if "maintain" in spell.asks:
            found.append(Amount("maintain", Msg("To maintain"), self._maintenance, 0, MOST_ENERGY))
        return tuple(found)

    def choose(self, battle: Battle, key: str, value: Value) -> Self:
        if key == "spell" and value != self.spell:
            return type(self)(self.figure, self.target, self.hex, str(value))
        return super().choose(battle, key, value)

    def hexes(self, battle: Battle) -> Collection[Hex]:
        return self._aimed(battle).hexes(battle)

    def obstacle(self, battle: Battle) -> Msg | None:
        caster, spell = self.actor(battle), self._listed(battle)
        if spell is None:
            if not caster.character.spells:
                return Msg("{name} knows no spells", name=caster.name)
            return Msg("{name} does not know the spell “{spell}”", name=caster.name, spell=self.spell)
        working = self._working(battle)
        if working.energy > (most := working.spell.most_energy):
            return Msg("{spell} takes at most {most} energy", spell=Term(spell.name), most=most)
        if working.spell.duration and len(caster.spells_on) >= MOST_SPELLS_ON:
            return Msg("at most {most} spells can be on at once", most=MOST_SPELLS_ON)
        return None

    def refusal(self, battle: Battle) -> Msg | None:
        working, most = self._working(battle), most_missile_energy(self.actor(battle).character)
        if working.spell.kind == "missile" and working.energy > most:
            return Msg("a missile holds at most {most} energy: three times the caster's Magery", most=most)
        return None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        aimed, turn = self._aimed(battle), self._spent(battle) + 1
        caster = self.begun(battle)
        if (listed := self._listed(battle)) and listed.asks:
            spells = tuple(aimed.working.spell if s is listed else s for s in caster.character.spells)
            caster = caster.but(character=caster.character.but(spells=spells))
        if turn < aimed.working.turns(caster.character):
            return Outcome(concentrate(battle, caster, aimed, turn), "casting")
        released = release(battle, caster, aimed, table)
        result: Result = "resisted" if released.is_resisted else "success"
        return Outcome(released.change, result if released.is_cast else "failure", released.score)

    def chances(self, battle: Battle) -> Chances | None:
        """Those of the roll at the end, however many turns off it is."""
        return spell_chances(battle, self._aimed(battle))

    @property
    def _maintenance(self) -> int:
        return 1 if self.maintain is None else self.maintain

    def _listed(self, battle: Battle) -> Spell | None:
        return self.actor(battle).character.spell(self.spell) if self.spell else None

    def _is_begun(self, battle: Battle) -> bool:
        begun = _begun(self.actor(battle))
        return begun is not None and begun.spell == self.spell

    def _spent(self, battle: Battle) -> int:
        """The turns that count toward this casting. Other energy or another radius starts it afresh."""
        begun = _begun(self.actor(battle))
        if begun is None or begun.spell != self.spell:
            return 0
        is_same = self.energy in (None, begun.energy) and self.radius in (None, begun.radius)
        return begun.turns if is_same else 0

    def _most_energy(self, battle: Battle) -> int:
        """That the rules allow without the GM's word."""
        spell = self._listed(battle)
        assert spell
        most = MOST_ENERGY if "cost" in spell.asks else spell.most_energy
        limit = most_missile_energy(self.actor(battle).character) if spell.kind == "missile" else most
        return max(spell.cost.least, min(most, limit))

    def _working(self, battle: Battle) -> Working:
        spell, begun = self._listed(battle), _begun(self.actor(battle)) if self._is_begun(battle) else None
        assert spell
        usual = (begun.energy, begun.radius) if begun else (spell.cost.least, 1)
        energy = usual[0] if self.energy is None else self.energy
        subject = battle.find(self.target)
        size = subject.character.size if subject else 0
        return Working(self._answered(spell, energy), energy, self.radius or usual[1], size)

    def _answered(self, spell: Spell, energy: int) -> Spell:
        answers: dict[str, Any] = {
            "cost": Cost(energy, energy),
            "time": self.time or spell.time,
            "duration": self.duration or None,
            "maintain": self._maintenance,
        }
        return spell.but(asks=(), **{name: answers[name] for name in spell.asks}) if spell.asks else spell

    def _aimed(self, battle: Battle) -> AimedSpell:
        aimed = AimedSpell(self.figure, self._working(battle))
        if aimed.working.spell.kind == "missile":
            return aimed
        is_on_a_hex = self.hex is not None and self.aimed_at(battle) != "figure"
        return replace(aimed, place=self.hex) if is_on_a_hex else replace(aimed, target=self.target)


def told_cost(cost: int, fp_left: int, turns: int) -> Msg:
    time = counted("{span} turn", "{span} turns", turns, span=turns)
    return Msg("Costs {cost} FP of {left} · {time}", cost=cost, left=fp_left, time=time)


def _begun(figure: Figure) -> Casting | None:
    """Any other maneuver breaks a casting off."""
    return figure.casting if figure.maneuver in (None, "concentrate") and not figure.stunned else None


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}–{most}"
