"""Figures in a hold, and what an action between them rolled."""

from hexbattle.hexes import Hex
from hexbattle.rules.conditions import conditions
from tests.support.battles import battle, figure
from tests.support.fights import dice

HOLD = Hex(3, 6)
PLAIN = {"st": 10}  # and 10 in everything else, with empty hands


def hold(a=PLAIN, b=PLAIN, grip=(), a_state=(), b_state=(), others=(), map=None, **rules):
    """A holds B, in fourth edition unless the rules say otherwise."""
    return battle(
        figure("A", HOLD, "party", a, grip={"target": "B", **dict(grip)}, **dict(a_state)),
        figure("B", HOLD, "foes", b, facing=3, **dict(b_state)),
        *others,
        rules={"edition": "4e"} | rules,
        map=map,
        turn="A",
    )


def tried(state, action, **rolls):
    return action.perform(state, dice(**rolls), any_turn=True)


def rolls_of(outcome):
    """Each roll's key and score, in order."""
    facts = (fact for event in outcome.change.events for fact in event.facts)
    return [(fact.key, fact.score) for fact in facts if fact.kind == "roll"]


def states(state, name):
    return set(conditions(state.figure(name), state.rules))
