"""The Ready maneuver with each of its tasks, and dropping a weapon."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import Choice, OneOf, Option, Value
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import readying as tasks
from hexbattle.battle.fight.readying import Readying, Task, readyings
from hexbattle.battle.figure import Figure
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Term
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.quick_hands import Haste
from hexbattle.rules.table import Table

# Each task's icon, its name alone, and its name with the weapon.
_TASKS: dict[Task, tuple[str, Msg, Msg]] = {
    "reload": ("reload", Msg("Reload"), Msg("Reload: {weapon}")),
    "ready": ("ready", Msg("Make ready"), Msg("Make ready: {weapon}")),
    "shield": ("shield", Msg("Ready the shield"), Msg("Ready the shield")),
    "pick_up": ("import", Msg("Pick up"), Msg("Pick up: {weapon}")),
    "grip": ("ruler", Msg("Change reach"), Msg("Change to reach {reach}: {weapon}")),
    "draw": ("swap", Msg("Draw a weapon"), Msg("Draw: {weapon}")),
    "draw_off_hand": ("swap", Msg("Draw with the off hand"), Msg("Draw with the off hand: {weapon}")),
    "stow": ("back", Msg("Stow"), Msg("Stow: {weapon}")),
}


@frozen
class Ready(Action):
    readying: Readying | None = None

    key = "ready"
    name = Msg("Ready")
    icon = "ready"
    meaning = Msg("Reloads, readies, draws, stows or picks up a weapon, or changes its reach.")
    maneuver = "ready"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id, readying=readying) for readying in readyings(battle, figure)]

    @classmethod
    def before_using(
        cls, battle: Battle, figure: Figure, weapon: Weapon, yards: int | None = None
    ) -> Self | None:
        """The one that this weapon waits for: a draw, a reload, a readying, or a grip that reaches so far."""
        for readying in readyings(battle, figure):
            is_for_it = readying.weapon and readying.weapon.id == weapon.id and not readying.tops_up
            is_the_grip = readying.task == "grip" and readying.reach == yards
            if is_for_it and (is_the_grip or readying.task in ("reload", "ready", "draw")):
                return cls(figure.id, readying=readying)
        return None

    def label(self, battle: Battle) -> Msg:
        if (readying := self.readying) is None:
            return self.name
        weapon = Term(readying.weapon.name if readying.weapon else "")
        if readying.tops_up:
            return Msg("Top up: {weapon}", weapon=weapon)
        return Msg(_TASKS[readying.task][2].template, weapon=weapon, reach=readying.reach or "C")

    def picture(self) -> str:
        return _TASKS[self.readying.task][0] if self.readying else self.icon

    def other_names(self) -> tuple[Msg, ...]:
        return (self.name, _TASKS[self.readying.task][1]) if self.readying else (self.name,)

    @classmethod
    def choice_keys(cls) -> tuple[str, ...]:
        return ("task", "weapon", "reach")

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        if (chosen := self.readying) is None:
            return ()
        possible = readyings(battle, self.actor(battle))
        found = []
        for key, name in zip(self.choice_keys(), (self.name, Msg("Weapon"), Msg("Reach")), strict=True):
            value = _option(chosen, key).value
            if value is not None:
                found.append(OneOf(key, name, value, tuple(dict.fromkeys(_option(r, key) for r in possible))))
            possible = [r for r in possible if _option(r, key).value == value]
        return tuple(found)

    def choose(self, battle: Battle, key: str, value: Value) -> Self:
        """Takes the Ready that has this value and agrees best with what was chosen before."""

        def disagreements(other: Readying) -> list[bool]:
            chosen = self.readying or other
            return [_option(other, k) != _option(chosen, k) for k in self.choice_keys()]

        fitting = (r for r in readyings(battle, self.actor(battle)) if _option(r, key).value == value)
        return replace(self, readying=min(fitting, key=disagreements, default=self.readying))

    def hexes(self, battle: Battle) -> Collection[Hex]:
        """Where the weapon lies, if it is to be picked up."""
        return (self.readying.dropped.hex,) if self.readying and self.readying.dropped else ()

    def obstacle(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        if self.readying not in readyings(battle, figure):
            return Msg("{name} has nothing to ready.", name=figure.name)
        return tasks.why_no_room(figure) if self.readying and self.readying.dropped else None

    def refusal(self, battle: Battle) -> Msg | None:
        assert self.readying
        return tasks.why_not_ready(self.actor(battle), self.readying)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        assert self.readying
        figure = self.actor(battle)
        haste = tasks.hurried(battle, figure, self.readying, table)
        if haste is None or haste.turns_saved < tasks.turns_needed(figure, self.readying):
            figure = self.begun(battle)
        change = tasks.ready(battle, figure, self.readying, table, haste or Haste())
        return Outcome(change, "failure" if haste and not haste.turns_saved else "success")


def _option(readying: Readying, key: str) -> Option:
    if key == "task":
        return Option(readying.task, _TASKS[readying.task][1])
    if key == "reach":
        reach = None if readying.reach is None else str(readying.reach or "C")
        return Option(reach, Term(reach or ""))
    weapon = readying.weapon
    return Option(weapon.id, Term(weapon.name)) if weapon else Option(None, Term(""))


@frozen
class Drop(Action):
    weapon: str | None = None  # its id

    key = "drop"
    name = Msg("Drop a weapon")
    icon = "drop"
    meaning = Msg("Letting go takes no time.")

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id, weapon=weapon.id) for weapon in _droppable(figure)]

    def label(self, battle: Battle) -> Msg:
        weapon = self._held(battle)
        return Msg("Drop: {weapon}", weapon=Term(weapon.name)) if weapon else self.name

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        options = tuple(Option(weapon.id, Term(weapon.name)) for weapon in _droppable(self.actor(battle)))
        return (OneOf("weapon", Msg("Weapon"), self.weapon, options),) if options else ()

    def obstacle(self, battle: Battle) -> Msg | None:
        return None if self._held(battle) else Msg("{name} holds no weapon", name=self.actor(battle).name)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        weapon = self._held(battle)
        assert weapon
        return Outcome(tasks.drop(battle, self.figure, weapon))

    def _held(self, battle: Battle) -> Weapon | None:
        return next((weapon for weapon in _droppable(self.actor(battle)) if weapon.id == self.weapon), None)


def _droppable(figure: Figure) -> list[Weapon]:
    return [weapon for weapon in figure.held if not weapon.natural]
