"""Jumping, and falling from a height."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Literal, Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import Amount, Choice
from hexbattle.battle.actions.outcome import Chances, Outcome, chances_of
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fall_headlines import Jumped
from hexbattle.battle.fight.aftermath import with_fall
from hexbattle.battle.fight.knockback import fall_warning, hangs
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground import barriers
from hexbattle.battle.moving import leaps, movement
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.rules.falling import DEEPEST, fall_dice, flies
from hexbattle.rules.injury import fall
from hexbattle.rules.jumping import JumpGrade, roll_jump
from hexbattle.rules.table import Table

_LANDINGS: dict[JumpGrade, Literal["upright", "lying", "short"]] = {
    "made": "upright",
    "failed": "lying",
    "critical_failure": "short",
}


@frozen
class Jump(Action):
    """Like walking, it spends Move and not the maneuver."""

    takeoff: Hex | None = None  # It walks there first. None: it jumps from where it stands.

    key = "jump"
    name = Msg("Jump")
    icon = "jump"
    meaning = Msg("Over a drop, water or a low prop, for 1 Move a hex. Dragging across does it too.")
    aims_at = "hex"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        map = battle.map
        has_gaps = map.terrain.drop or map.terrain.water or map.props
        return [cls(figure.id)] if has_gaps and not flies(figure) else []

    @classmethod
    def choice_keys(cls) -> tuple[str, ...]:
        """A drag or `preparation` finds the takeoff."""
        return ()

    def at_hex(self, place: Hex) -> Self:
        return replace(self, hex=place, takeoff=None)

    def label(self, battle: Battle) -> Msg:
        if self._is_down(battle):
            return Msg("Jump into the drop")
        return self.name if self.takeoff in (None, self.actor(battle).hex) else Msg("Run and jump")

    def hexes(self, battle: Battle) -> Collection[Hex]:
        return () if self.hex is None else [step.hex for step in self.leap(battle).way]

    def warning(self, battle: Battle) -> Msg | None:
        return fall_warning(battle, self.actor(battle)) if self._is_down(battle) else None

    def why_not_now(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        return movement.why_out_of_turn(battle, figure) or leaps.why_grounded(battle, figure)

    def obstacle(self, battle: Battle) -> Msg | None:
        assert self.hex is not None
        if self.hex == self.actor(battle).hex:
            return Msg("choose another hex")
        if barriers.is_impassable(barriers.without_drops(battle.map), self.hex):
            return Msg("Nobody can enter this hex")
        return None

    def refusal(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        return leaps.why_not_leap(battle, figure, movement.reach(battle, figure), self.leap(battle))

    def preparation(self, battle: Battle) -> Action | None:
        """The same jump, from the edge or after a run."""
        figure = self.actor(battle)
        takeoff = self.hex and leaps.best_takeoff(battle, figure, movement.reach(battle, figure), self.hex)
        return replace(self, takeoff=takeoff) if takeoff and takeoff != self.takeoff else None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        """One who jumps down a drop has no landing to roll for."""
        figure, jump = self.actor(battle), self.leap(battle)
        grade = None if self._is_down(battle) else roll_jump(table, figure, battle.rules)
        headline = Jumped(len(jump.air), _LANDINGS[grade] if grade else "down")
        if grade == "critical_failure":
            jump = leaps.short_of(battle, figure, jump)
        label = Msg("Jump: {name}", name=figure.name)
        moved = movement.take_way(battle, figure, jump.way) if jump.way else Change(label, battle)
        figure = moved.battle.figure(figure.id)
        figure = figure if grade in (None, "made") else fall(table, figure)
        told = event(battle, headline, figure, facts=table.take_facts())
        change = Change(label, moved.battle.with_figures(figure), (told,), moved.paths)
        return Outcome(change, "success" if grade in (None, "made") else "failure")

    def chances(self, battle: Battle) -> Chances | None:
        if self._is_down(battle):
            return None
        figure, rules = self.actor(battle), battle.rules
        return chances_of(lambda table: "success" if roll_jump(table, figure, rules) == "made" else "failure")

    def leap(self, battle: Battle) -> leaps.Leap:
        assert self.hex is not None
        return leaps.leap(movement.reach(battle, self.actor(battle)), self.hex, self.takeoff)

    def _is_down(self, battle: Battle) -> bool:
        return self.hex is not None and hangs(battle, self.actor(battle).but(hex=self.hex))


@frozen
class Fall(Action):
    """From a roof, a horse or a ladder, when the GM says so. It takes no turn."""

    yards: int | None = None  # None: as deep as the map's drops

    key = "fall"
    name = Msg("Fall from a height")
    icon = "fall"
    meaning = Msg("The figure takes crushing damage to the torso, and lies where it is.")

    @classmethod
    def urgent(cls, battle: Battle, figure: Figure) -> Self | None:
        return cls(figure.id) if hangs(battle, figure) else None

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        return (Amount("yards", Msg("Height in yards"), self._yards(battle), 1, DEEPEST),)

    def warning(self, battle: Battle) -> Msg | None:
        dice = fall_dice(self.actor(battle), self._yards(battle), battle.rules)
        return Msg("Crushing damage: {dice}.", dice=dice)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        change = Change(Msg("Fall: {name}", name=self.actor(battle).name), battle)
        return Outcome(with_fall(change, self.figure, self._yards(battle), table))

    def chances(self, battle: Battle) -> None:
        """Nothing is left to succeed or fail."""

    def _yards(self, battle: Battle) -> int:
        return self.yards or battle.map.drop_yards
