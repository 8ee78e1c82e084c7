"""Ending the turn, with the rolls that begin the next one."""

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.maneuvers import why_not_turn
from hexbattle.battle.fight.turns import end_turn
from hexbattle.frozen import frozen
from hexbattle.messages import Msg
from hexbattle.rules.table import Table


@frozen
class EndTurn(Action):
    """Ends the turn that is being taken, whoever has it. In set-up mode it starts the fight."""

    key = "end_turn"
    name = Msg("End turn")
    icon = "end-turn"

    def obstacle(self, battle: Battle) -> Msg | None:
        if battle.current is None and not battle.setup:
            return Msg("Nobody is left to take a turn.")
        return None

    def why_not_now(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        return None if battle.is_turn_of(figure) else why_not_turn(battle, figure)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        return Outcome(end_turn(battle, table))

    def chances(self, battle: Battle) -> None:
        """The rolls between turns do not decide it."""
