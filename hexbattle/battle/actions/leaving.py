"""Leaving the fight."""

from typing import ClassVar

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.figure import Status
from hexbattle.battle.headlines import StatusSet
from hexbattle.frozen import frozen
from hexbattle.messages import Msg
from hexbattle.rules.table import Table


@frozen
class _Leave(Action):
    status: ClassVar[Status]

    def obstacle(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        return None if figure.is_fighting else Msg("{name} is out of the fight already", name=figure.name)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        figure = self.actor(battle).but(status=self.status)
        told = () if battle.setup else (event(battle, StatusSet(self.status), figure),)
        return Outcome(Change(Msg("Change status"), battle.with_figures(figure), told))


@frozen
class Flee(_Leave):
    key = "flee"
    name = Msg("Flee")
    icon = "retreat"
    meaning = Msg("Leaves the map and the fight.")
    status = "fled"

    def refusal(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        return Msg("{name} is held and cannot flee", name=figure.name) if figure.held_by else None


@frozen
class Surrender(_Leave):
    key = "surrender"
    name = Msg("Surrender")
    icon = "flag"
    meaning = Msg("Stays on the map, and takes no more turns.")
    status = "surrendered"
