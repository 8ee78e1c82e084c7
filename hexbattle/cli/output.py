"""Printing a command's answer, for people or as JSON."""

import argparse
import json
from collections.abc import Callable, Mapping

from hexbattle.text.isolation import unisolated


def answer(args: argparse.Namespace, data: Mapping[str, object], for_people: Callable[[], str]) -> None:
    print(unisolated(json.dumps(data, ensure_ascii=False)) if args.json else for_people())
