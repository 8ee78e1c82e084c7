"""What the commands that change a battle share: the dice, saving, and telling what happened."""

import argparse
import random
import sys
from pathlib import Path

from hexbattle.battle.events import Change
from hexbattle.document.document import Document
from hexbattle.messages import Msg, Problem
from hexbattle.rules.table import RollingTable, check_total
from hexbattle.storage.battles import Saved, save_battle
from hexbattle.text import say, tr
from hexbattle.text.events import details, headline

# Every key of `--roll`, with its dice. None: they depend on the weapon, the spell or the effect.
ROLL_DICE: dict[str, int | None] = {
    "attack": 3,
    "location": 3,
    "side": 1,
    "defense": 3,
    "second_defense": 3,
    "critical": 3,
    "damage": None,
    "breakage": 1,
    "fumble": 3,
    "self_injury": 1,
    "will": 3,
    "knockdown": 3,
    "knockout": 3,
    "death": 3,
    "consciousness": 3,
    "stun": 3,
    "effect": None,
    "contest": 3,
    "resist": 3,
    "balance": 3,
    "skill": 3,
    "healing": None,
    "concentration": 3,
    "backfire": 3,
    "scatter": 1,
    "fragment": 3,
}


def add_dice(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--roll", action="append", default=[], metavar="KEY=TOTAL", help=", ".join(ROLL_DICE))
    add("--seed", type=int, metavar="N", help=tr("for the rolls that are not given"))
    add("--save", type=Path, metavar="OUT", help=tr("write the battle as it is afterwards"))


def read_table(args: argparse.Namespace) -> RollingTable:
    """It uses the totals of `--roll`, and rolls the rest."""
    given: dict[str, list[int]] = {}
    for word in args.roll:
        key, _, text = (part.strip() for part in word.partition("="))
        if key not in ROLL_DICE:
            keys = tuple(ROLL_DICE)
            raise Problem(
                Msg("--roll {word}: there is no such roll; the keys are {keys}", word=word, keys=keys)
            )
        try:
            total = int(text)
        except ValueError:
            raise Problem(Msg("--roll {word}: write it like attack=12", word=word)) from None
        dice = ROLL_DICE[key]
        given.setdefault(key, []).append(check_total(key, total, dice) if dice else total)
    return RollingTable(random.Random(args.seed), given)


def save_if_asked(args: argparse.Namespace, saved: Saved, *changes: Change) -> None:
    if args.save is None:
        return
    document = Document(saved.battle, saved.log)
    for change in changes:
        document.commit(change)
    if warning := save_battle(args.save, Saved(document.battle, tuple(document.log))):
        print(f"hexbattle: {say(warning.message)}", file=sys.stderr)


def story(change: Change) -> str:
    """The log's entries, with their rolls; or the name of the change if it logs nothing."""
    entries = ("\n  ".join((headline(event), *details(event))) for event in change.events)
    return "\n".join(entries) or say(change.label)
