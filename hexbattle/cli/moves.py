"""`hexbattle moves`: where a figure's Move maneuver can end."""

import argparse

from hexbattle.battle.moving.movement import destinations
from hexbattle.cli.output import answer
from hexbattle.cli.reading import read_battle
from hexbattle.cli.words import named_figure
from hexbattle.rules import derived
from hexbattle.text import trn


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--figure", required=True, metavar="NAME")


def run(args: argparse.Namespace) -> None:
    battle = read_battle(args).battle
    figure = named_figure(battle, args.figure)
    move = derived.move(figure, battle.rules)
    hexes = [[*place] for place in sorted(destinations(battle, figure))]
    heading = trn(
        "{name}: Move {move}, {n} hex",
        "{name}: Move {move}, {n} hexes",
        len(hexes),
        name=figure.name,
        move=move,
    )
    answer(args, {"move": move, "hexes": hexes}, lambda: f"{heading}\n{' '.join(map(str, hexes))}".strip())
