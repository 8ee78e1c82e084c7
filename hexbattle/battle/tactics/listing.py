"""The table of tactics."""

from collections.abc import Callable
from typing import NamedTuple

from hexbattle.battle.tactics import plain, skilled, tempers
from hexbattle.battle.tactics.outlook import Outlook, Plans
from hexbattle.messages import Msg
from hexbattle.rules.character import TacticName


class Tactic(NamedTuple):
    title: Msg
    meaning: Msg
    plans: Callable[[Outlook], Plans]
    takes_note: Callable[[Outlook], bool] = lambda _: True  # of where it sees a foe


TACTICS: dict[TacticName, Tactic] = {
    "skilled": Tactic(
        Msg("Skilled"),
        Msg("Chooses its target, weapon, part and maneuver by the odds, and retreats when it defends."),
        skilled.plans,
    ),
    "plain": Tactic(
        Msg("Plain"),
        Msg("Walks up to the nearest foe and strikes its torso. It never retreats."),
        plain.plans,
    ),
    "reckless": Tactic(Msg("Reckless"), Msg("Makes an All-Out Attack whenever it can."), tempers.reckless),
    "cautious": Tactic(
        Msg("Cautious"),
        Msg("Defends when it is hurt, and flees or surrenders when its side is beaten."),
        tempers.cautious,
    ),
    "guard": Tactic(
        Msg("On guard"),
        Msg("Holds its place until it sees a foe within its Move or its range."),
        tempers.guard,
        tempers.is_roused,
    ),
}
