"""The format number: tells too new from damaged, and brings old files up to date."""

from collections.abc import Callable, Sequence
from typing import Any

from hexbattle.files.faults import shown
from hexbattle.files.jsontext import foreign
from hexbattle.messages import Msg, Problem

Migration = Callable[[dict[str, Any]], dict[str, Any]]


def upgraded(data: Any, migrations: Sequence[Migration] = ()) -> dict[str, Any]:
    """`data` in the newest format. `migrations[0]` turns format 1 into 2, and so on."""
    newest = len(migrations) + 1
    for migrate in migrations[format_of(data, newest) - 1 :]:
        data = migrate(data)
    return {**data, "format": newest}


def format_of(data: Any, newest: int) -> int:
    """The format's number, if we can read it. A file written by hand may leave it out, which means 1."""
    if not isinstance(data, dict):
        raise Problem(foreign())
    number = _number(data.get("format", 1))
    if number > newest:
        raise Problem(
            Msg(
                "This file is from a newer hexbattle (format {number}; this version reads up to"
                " format {newest}). Update the program to open it.",
                number=number,
                newest=newest,
            )
        )
    return number


def _number(value: Any) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) >= 1):
        raise Problem(Msg('"format" must be a whole number from 1 up, not {value}.', value=shown(value)))
    return int(digits)
