"""`hexbattle play`: every figure plays by its tactic."""

import argparse
from itertools import islice

from hexbattle.battle.tactics.playing import begun, turns_of, winner
from hexbattle.cli.figures import report_figures
from hexbattle.cli.output import answer
from hexbattle.cli.playing import add_dice, read_table, save_if_asked, story
from hexbattle.cli.reading import read_battle
from hexbattle.cli.words import counting_from
from hexbattle.text import tr
from hexbattle.text.forecast import verdict

MOST_ROUNDS = 1000  # Two that cannot hurt each other would fight for ever.


def configure(parser: argparse.ArgumentParser) -> None:
    purpose = tr("how many figures' turns to play; default: to the end of the fight")
    parser.add_argument("--turns", type=counting_from(0), metavar="N", help=purpose)
    add_dice(parser)


def run(args: argparse.Namespace) -> None:
    table, saved = read_table(args), read_battle(args)
    start = begun(saved.battle, table)
    turns = islice(turns_of(start.battle, table, start.battle.round + MOST_ROUNDS - 1), args.turns)
    changes = [start, *(turn.change for turn in turns)]
    save_if_asked(args, saved, *changes)
    battle = changes[-1].battle
    report = {"round": battle.round, "winner": winner(battle), "figures": report_figures(battle)}
    told = (story(change) for change in changes if change.events)
    answer(args, report, lambda: "\n".join((*told, verdict(winner(battle), battle.round))))
