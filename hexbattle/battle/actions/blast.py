"""Attacking with an explosive, an area or a cone, which is aimed at a hex as readily as at a figure."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import RESULTS, Attack, defense_choice
from hexbattle.battle.actions.attack_choices import all_out_skill
from hexbattle.battle.actions.choices import Amount, Choice, OneOf, Option, Switch, Value
from hexbattle.battle.actions.outcome import Chances, Outcome
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.attacks import attack, first_blow
from hexbattle.battle.fight.blast_odds import blast_odds
from hexbattle.battle.fight.blasts import Blast
from hexbattle.battle.fight.maneuvers import why_not_turn
from hexbattle.battle.fight.templates import covered_hexes
from hexbattle.battle.figure import Figure
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Term
from hexbattle.rules import hands
from hexbattle.rules.bursts import most_shots
from hexbattle.rules.score import Score
from hexbattle.rules.situation import AllOut, Orders, Strike
from hexbattle.rules.table import Table

_DIVE = "dive:"  # and a figure's id: the key of its switch
_MOST_DIVERS = 6  # that have a switch of their own, the nearest first
_MOST_MODIFIER = 20
# One whom only a wild miss could reach is listed if it can expect this much.
_WORTH_TELLING = Fraction(1, 10)

_LONGEST_NOTE = 200  # letters, which is all that the card has room for


@frozen
class AttackArea(Action):
    weapon: str = ""  # its id
    mode: int = 0  # its place in the weapon's list
    direct: bool = False  # at the figure itself, and not at the hex that it stands in
    defense: str | None = None
    shots: int | None = None
    all_out: bool = False
    modifier: int = 0
    all_dive: bool = False
    non_divers: frozenset[str] = frozenset()  # the ids of those whom the GM leaves out of that

    key = "blast"
    name = Msg("Attack an area")
    icon = "blast"
    meaning = Msg("Strikes friend and foe alike. A miss lands elsewhere.")
    aims_at = "figure_or_hex"
    maneuver = "attack"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        """Of several grenades that are alike, only the nearest to hand."""
        entries: dict[object, Self] = {}
        for weapon in hands.arsenal(figure, battle.rules):
            for place, mode in enumerate(weapon.modes):
                if mode.spreads and mode.is_known:
                    entries.setdefault((weapon.name, place), cls(figure.id, weapon=weapon.id, mode=place))
        return entries.values()

    @classmethod
    def with_strike(cls, figure: str, target: str, strike: Strike) -> Self | None:
        """The same attack as this action, if its mode spreads and is on the sheet."""
        weapon, mode = strike.weapon, strike.mode
        if not (mode.spreads and mode.is_known and weapon.id and mode in weapon.modes):
            return None
        return cls(figure, target, weapon=weapon.id, mode=weapon.modes.index(mode))

    @classmethod
    def in_place_of(cls, battle: Battle, action: Action) -> Action:
        """A plain Attack with a grenade in hand is this action. Any other is left as it is."""
        if not isinstance(action, Attack) or action.orders or action.target is None:
            return action
        return cls.with_strike(action.figure, action.target, action.orders_in(battle).first) or action

    def label(self, battle: Battle) -> Msg:
        if (strike := self._strike(battle)) is None:
            return self.name
        weapon, mode = Term(strike.weapon.name), Term(strike.mode.name)
        if len(strike.weapon.modes) > 1:
            return Msg("{weapon}, {mode}", weapon=weapon, mode=mode)
        return Msg("{weapon}", weapon=weapon)

    def score(self, battle: Battle) -> Score | None:
        return None if self.why_impossible(battle) else self._blast(battle).blow.skill

    @classmethod
    def choice_keys(cls) -> tuple[str, ...]:
        """`hexbattle attack` has the flags for the rest."""
        return ("direct", "defense", "shots", "modifier")

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        if (strike := self._strike(battle)) is None or self.why_impossible(battle):
            return ()
        most = most_shots(self.actor(battle), strike)
        found: list[Choice] = [
            Amount("shots", Msg("Shots fired"), self.shots or most, 1, most),
            Amount("modifier", Msg("Modifier"), self.modifier, -_MOST_MODIFIER, _MOST_MODIFIER),
            all_out_skill("all_out", self.all_out, strike.mode, battle.rules),
        ]
        if self.target:
            meaning = Msg("At the figure itself, which may defend, and not at the hex that it stands in.")
            found.append(Switch("direct", Msg("At the figure"), self.direct, meaning))
        if self.target and self.direct:
            found.append(defense_choice(self.defense))
        return (*found, *self._dive_choices(battle))

    def _dive_choices(self, battle: Battle) -> list[Choice]:
        """One switch for all. While it is on, each figure can be left out."""
        able = self._able_to_dive(battle)
        meaning = Msg("A dodge at +3 takes it one hex away first. It ends lying either way.")
        found: list[Choice] = []
        if able or self.all_dive:
            found.append(Switch("all_dive", Msg("They dive"), self.all_dive, meaning))
        if not self.all_dive or (len(able) < 2 and not self.non_divers):
            return found
        named, rest, out = able[:_MOST_DIVERS], able[_MOST_DIVERS:], self.non_divers
        found += [Switch(_DIVE + f.id, Msg("{name}", name=f.name), f.id not in out, meaning) for f in named]
        if rest:
            options = (
                Option(f.id, Term(f.name) if f.id in out else Msg("Dives: {name}", name=f.name)) for f in rest
            )
            found.append(
                OneOf("diver", Msg("Others who dive"), None, (Option(None, Term("…")), *options), meaning)
            )
        return found

    def choose(self, battle: Battle, key: str, value: Value) -> Self:
        if key == "all_dive":
            return replace(self, all_dive=bool(value), non_divers=frozenset())
        if key == "diver":
            return replace(self, non_divers=self.non_divers ^ {str(value)}) if value else self
        if key.startswith(_DIVE):
            one = {key.removeprefix(_DIVE)}
            return replace(self, non_divers=self.non_divers - one if value else self.non_divers | one)
        return super().choose(battle, key, value)

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        strike = self._strike(battle)
        notes = strike.mode.notes if strike else ""
        return (Msg("Left to the GM: {names}.", names=(notes[:_LONGEST_NOTE],)),) if notes else ()

    def hexes(self, battle: Battle) -> Collection[Hex]:
        return covered_hexes(battle.map, self._blast(battle).template)

    def why_not_now(self, battle: Battle) -> Msg | None:
        return why_not_turn(battle, self.actor(battle), may_wait=True)

    def obstacle(self, battle: Battle) -> Msg | None:
        if (strike := self._strike(battle)) is None:
            return Msg("{name} has no explosive, area or cone attack", name=self.actor(battle).name)
        if self.target == self.figure and self.direct:
            return Msg("a figure cannot attack itself")
        if strike.mode.cone and self._center(battle) == self.actor(battle).hex:
            return Msg("a cone needs another hex to point at")
        return None

    def refusal(self, battle: Battle) -> Msg | None:
        return self._blast(battle).blow.refusal

    def preparation(self, battle: Battle) -> Action | None:
        """Drawing or loading it."""
        figure, strike = self.actor(battle), self._strike(battle)
        if strike is None or not hands.why_not_ready(figure, strike.weapon, strike.mode):
            return None
        return Ready.before_using(battle, figure, strike.weapon)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        done = attack(battle, self.figure, self._aim(battle), self._orders(battle), table, force)
        return Outcome(done.change, RESULTS[done.blows[0].landing.result])

    def chances(self, battle: Battle) -> Chances:
        blast = self._blast(battle)
        found, under = blast_odds(battle, blast), {figure.id for figure in blast.threatened(battle)}
        victims = {
            key: Chances({"success": odds.reached}, odds.injury.chances)
            for key, odds in found.victims.items()
        }
        return Chances(
            {RESULTS[result]: chance for result, chance in found.results.items()},
            victims[self.target].injury if self.target in victims else None,
            {
                key: odds
                for key, odds in victims.items()
                if key in under or odds.expected_injury >= _WORTH_TELLING
            },
        )

    def _strike(self, battle: Battle) -> Strike | None:
        """None if the sheet no longer has it."""
        for weapon in hands.arsenal(self.actor(battle), battle.rules):
            if weapon.id == self.weapon and self.mode < len(weapon.modes):
                mode = weapon.modes[self.mode]
                if mode.spreads and mode.is_known:
                    return Strike(weapon, mode, defense=self.defense, shots=self.shots)
        return None

    def _orders(self, battle: Battle) -> Orders:
        strike = self._strike(battle)
        assert strike
        modifiers = {"free": self.modifier} if self.modifier else {}
        all_out: AllOut | None = "skill" if self.all_out else None
        return Orders(
            strike, all_out, skill_modifiers=modifiers, all_dive=self.all_dive, non_divers=self.non_divers
        )

    def _center(self, battle: Battle) -> Hex:
        return self.subject(battle).hex if self.hex is None else self.hex

    def _aim(self, battle: Battle) -> str | Hex:
        return self.target if self.target and self.direct else self._center(battle)

    def _blast(self, battle: Battle) -> Blast:
        return Blast.aimed(first_blow(battle, self.figure, self._aim(battle), self._orders(battle)), battle)

    def _able_to_dive(self, battle: Battle) -> list[Figure]:
        """Those under it, the nearest first, and any who is left out already."""
        blast = self._blast(battle)
        able = [f for f in blast.threatened(battle) if blast.can_dive(f)]
        able += [f for f in battle.figures if f.id in self.non_divers and f not in able]
        return sorted(able, key=lambda figure: blast.center.distance(figure.hex))
