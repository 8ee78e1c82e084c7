"""The maneuvers that need no target and no dice."""

from collections.abc import Iterable
from typing import ClassVar, Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import Choice, OneOf, Option
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.maneuvers import declare
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Maneuvered
from hexbattle.frozen import frozen
from hexbattle.messages import Msg
from hexbattle.rules.fighter import DefenseKind, Maneuver, Posture
from hexbattle.rules.injury import can_stand
from hexbattle.rules.table import Table

_GUARDS: dict[DefenseKind | None, Msg] = {
    None: Msg("A second try, with another defense"),
    "dodge": Msg("Dodge +2"),
    "block": Msg("Block +2"),
    "parry": Msg("Parry +2"),
}
POSTURE_VERBS: dict[Posture, Msg] = {
    "standing": Msg("Stand up"),
    "kneeling": Msg("Kneel"),
    "sitting": Msg("Sit down"),
    "lying": Msg("Lie down"),
}
POSTURE_ICONS: dict[Posture, str] = {
    "standing": "figure",
    "kneeling": "kneeling",
    "sitting": "sitting",
    "lying": "lying",
}


@frozen
class _Plain(Action):
    """A maneuver that only has to be declared."""

    maneuver: ClassVar[Maneuver]

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        return Outcome(declare(battle, self.begun(battle), Maneuvered(self.maneuver)))


@frozen
class OnlyMove(_Plain):
    key = "only_move"
    name = Msg("Movement")
    icon = "move"
    meaning = Msg("Spends the whole turn on moving.")
    maneuver = "move"


@frozen
class Wait(_Plain):
    key = "wait"
    name = Msg("Wait")
    icon = "wait"
    meaning = Msg("May strike out of turn, until its next turn.")
    maneuver = "wait"


@frozen
class Concentrate(_Plain):
    key = "concentrate"
    name = Msg("Concentrate")
    icon = "concentrate"
    meaning = Msg("Spends the turn on a spell or another mental task.")
    maneuver = "concentrate"


@frozen
class DoNothing(_Plain):
    key = "do_nothing"
    name = Msg("Do Nothing")
    icon = "do-nothing"
    meaning = Msg("All that a stunned figure can do.")
    maneuver = "do_nothing"


@frozen
class AllOutDefense(Action):
    guard: DefenseKind | None = None  # fourth edition's +2 to that defense, in place of a second try

    key = "all_out_defense"
    name = Msg("All-Out Defense")
    icon = "all-out-defense"
    meaning = Msg("No attack, and a second try after a failed defense.")
    maneuver = "all_out_defense"

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        if not battle.rules.book.guard:
            return ()
        has_shield = self.actor(battle).character.shield
        options = (Option(guard, name) for guard, name in _GUARDS.items() if guard != "block" or has_shield)
        return (OneOf("guard", Msg("Defense"), self.guard, tuple(options)),)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        figure = self.begun(battle).but(guard=self.guard)
        return Outcome(declare(battle, figure, Maneuvered("all_out_defense", guard=self.guard)))


@frozen
class ChangePosture(Action):
    posture: Posture = "standing"

    key = "change_posture"
    name = Msg("Change Posture")
    icon = "posture"
    meaning = Msg("Stands up, kneels, sits or lies down.")
    maneuver = "change_posture"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id, posture=posture) for posture in POSTURE_VERBS if posture != figure.posture]

    def label(self, battle: Battle) -> Msg:
        return POSTURE_VERBS[self.posture]

    def picture(self) -> str:
        return POSTURE_ICONS[self.posture]

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        now = self.actor(battle).posture
        options = tuple(Option(posture, verb) for posture, verb in POSTURE_VERBS.items() if posture != now)
        return (OneOf("posture", self.name, self.posture, options),)

    def refusal(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        if self.posture == "standing" and not can_stand(figure):
            return Msg("{name} cannot stand on a crippled leg", name=figure.name)
        if self.posture == "standing" and figure.posture == "lying":
            return Msg("from lying it takes two turns to stand: kneel first")
        return None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        figure = self.begun(battle).but(posture=self.posture)
        return Outcome(declare(battle, figure, Maneuvered("change_posture", self.posture)))
