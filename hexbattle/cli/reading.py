"""Reading the battle that a command is given, with the flags that bear on that."""

import argparse
import sys
from dataclasses import replace

from hexbattle.document.opening import open_battle
from hexbattle.rules.notation import parse_number
from hexbattle.storage.battles import Saved
from hexbattle.storage.rule_files import read_rules
from hexbattle.text import say, tr


def read_battle(args: argparse.Namespace) -> Saved:
    """The battle in FILE, by the rules that `--rules` names, or else by its own."""
    return by_given_rules(open_battle(args.file, vars(args).get("yards_per_square")), args)


def by_given_rules(saved: Saved, args: argparse.Namespace) -> Saved:
    """Warns of what an imported map came without, and applies `--rules`."""
    if saved.warning:
        print(f"hexbattle: {say(saved.warning)}", file=sys.stderr)
    if args.rules is None:
        return saved
    return replace(saved, battle=saved.battle.but(rules=read_rules(args.rules)))


def add_scale(parser: argparse.ArgumentParser) -> None:
    def number(text: str) -> float:
        return float(parse_number(text))

    purpose = tr("the size of a Universal VTT map's square; default: 5/3")
    parser.add_argument("--yards-per-square", type=number, metavar="N", help=purpose)
