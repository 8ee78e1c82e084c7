"""Printing a command's answer."""

import argparse
import json
from collections.abc import Callable, Mapping


def answer(args: argparse.Namespace, data: Mapping[str, object], for_people: Callable[[], str]) -> None:
    print(json.dumps(data, ensure_ascii=False) if args.json else for_people())
