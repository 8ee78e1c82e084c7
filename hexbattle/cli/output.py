"""What the commands share: printing an answer, and the scale of an imported map."""

import argparse
import json
from collections.abc import Callable, Mapping

from hexbattle.rules.notation import parse_number
from hexbattle.text import tr


def answer(args: argparse.Namespace, data: Mapping[str, object], for_people: Callable[[], str]) -> None:
    print(json.dumps(data, ensure_ascii=False) if args.json else for_people())


def add_scale(parser: argparse.ArgumentParser) -> None:
    def number(text: str) -> float:
        return float(parse_number(text))

    purpose = tr("the size of a Universal VTT map's square; default: 5/3")
    parser.add_argument("--yards-per-square", type=number, metavar="N", help=purpose)
