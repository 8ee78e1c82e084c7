"""Holds, shoves and slams in the log's words."""

from typing import assert_never

from hexbattle.battle.headlines import CloseCombatHeadline, Released, Wrestled
from hexbattle.rules.wrestling import GRIP_PARTS
from hexbattle.text.catalog import later, tr
from hexbattle.text.labels import defended_name, injury_text, named
from hexbattle.text.wording import say, signed

_MOVES = {
    "grapple": later("Grapple"),
    "break_free": later("Break free"),
    "takedown": later("Takedown"),
    "pin": later("Pin"),
    "strangle": later("Strangle"),
    "shove": later("Shove"),
    "slam": later("Slam"),
}
_SUCCESSES = {
    "grapple": later("held"),
    "break_free": later("breaks free"),
    "takedown": later("taken down"),
    "pin": later("pinned"),
    "slam": later("taken down"),  # by a contest; the slam that is an attack tells its injury
}


def close_combat(what: CloseCombatHeadline) -> str:
    match what:
        case Released():
            return tr("lets go")
        case Wrestled():
            if what.result == "success" and what.injury is None:
                result = tr("success")
            else:
                result = injury_text(what.injury) if what.injury else _result(what)
            return f"{move_name(what)} — {result}"
        case _:
            assert_never(what)


def move_name(what: Wrestled) -> str:
    """`Grapple, neck`."""
    part = f", {say(GRIP_PARTS[what.at])}" if what.at in GRIP_PARTS and what.at != "torso" else ""
    return named(_MOVES, what.move) + part


def floating(what: Wrestled) -> str:
    """The result in a word or two, for the map."""
    return signed(-what.injury) if what.injury else _result(what)


def _result(what: Wrestled) -> str:
    if what.result == "defended":
        return defended_name(what.by)
    if what.result == "failure":
        return tr("failure")
    if what.injury == 0:
        return tr("no injury")
    return tr(_SUCCESSES.get(what.move, later("a hit")))
