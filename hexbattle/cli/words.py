"""Reading what people type after a flag: a number, a hex or a name."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem
from hexbattle.rules.names import name_id
from hexbattle.text import tr

Thing = TypeVar("Thing")
_MOST_COUNTED = 10_000_000


def counting_from(least: int) -> Callable[[str], int]:
    """Reads a flag's whole number."""

    def read(text: str) -> int:
        if (count := _whole_number(text, least, _MOST_COUNTED)) is not None:
            return count
        wanted = tr("a whole number from {least} to {most} is expected", least=least, most=_MOST_COUNTED)
        raise argparse.ArgumentTypeError(wanted)

    return read


def read_amount(flag: str, word: str, least: int, most: int) -> int:
    if (amount := _whole_number(word, least, most)) is not None:
        return amount
    limits = {"least": least, "most": most}
    raise Problem(
        Msg("{flag} {word}: give a whole number from {least} to {most}", flag=flag, word=word, **limits)
    )


def _whole_number(word: str, least: int, most: int) -> int | None:
    with suppress(ValueError):
        if least <= (number := int(word)) <= most:
            return number
    return None


def read_hex(text: str) -> Hex:
    try:
        q, r = map(int, text.strip("[]() ").replace("−", "-").split(","))
    except ValueError:
        raise Problem(Msg("--hex {word}: write it like 4,6", word=text)) from None
    return Hex(q, r)


def named_figure(battle: Battle, name: str) -> Figure:
    """By name, or by id where names repeat."""
    found = matching(battle.figures, name, lambda figure: figure.name)
    if len(found) > 1:
        ids = tuple(figure.id for figure in found)
        raise Problem(
            Msg("several figures are named “{name}”; give one of these ids: {ids}", name=name, ids=ids)
        )
    figure = found[0] if found else battle.find(name)
    if figure is None:
        names = tuple(figure.name for figure in battle.figures[:30])
        raise Problem(Msg("no figure is named “{name}”; there are: {names}", name=name, names=names))
    return figure


def matching(things: Sequence[Thing], name: str, name_of: Callable[[Thing], str]) -> list[Thing]:
    """The exact name wins over one that differs in case or language."""
    exact = [thing for thing in things if name_of(thing) == name]
    return exact or [thing for thing in things if name_id(name_of(thing)) == name_id(name)]
