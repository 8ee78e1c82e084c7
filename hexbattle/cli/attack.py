"""`hexbattle attack`: resolves one attack."""

import argparse
import random
import sys
from pathlib import Path

from hexbattle.battle.fight.attacks import attack
from hexbattle.cli.choices import add_choices, read_choices
from hexbattle.cli.output import answer, read_battle
from hexbattle.document.document import Document
from hexbattle.messages import Msg, Problem
from hexbattle.rules.conditions import conditions
from hexbattle.rules.exchange import Struck
from hexbattle.rules.table import RollingTable, check_total
from hexbattle.storage.battles import Saved, save_battle
from hexbattle.text import say, tr
from hexbattle.text.events import details, headline

# The dice of each roll; the damage's depend on the weapon.
_DICE = {
    **dict.fromkeys(("attack", "location", "defense", "second_defense", "critical", "fumble"), 3),
    **dict.fromkeys(("knockdown", "knockout", "death", "contest", "resist"), 3),
    **dict.fromkeys(("side", "breakage", "self_injury"), 1),
    "damage": None,
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_choices(parser)
    parser.add_argument("--roll", action="append", default=[], metavar="KEY=TOTAL", help=", ".join(_DICE))
    parser.add_argument("--seed", type=int, metavar="N", help=tr("for the rolls that are not given"))
    parser.add_argument("--save", type=Path, metavar="OUT", help=tr("write the battle after the attack"))


def run(args: argparse.Namespace) -> None:
    table = RollingTable(random.Random(args.seed), _given_rolls(args.roll))
    saved = read_battle(args)
    attacker, target, orders = read_choices(saved.battle, args)
    result = attack(saved.battle, attacker.id, target.id, orders, table, args.force)
    if args.save:
        document = Document(saved.battle, saved.log)
        document.commit(result.change)
        if warning := save_battle(args.save, Saved(document.battle, tuple(document.log))):
            print(f"hexbattle: {say(warning.message)}", file=sys.stderr)

    battle = result.change.battle
    after = battle.figure(target.id)
    report = _report(result.blows[0]) | {
        "injury": sum(struck.wound.injury for struck in result.blows if struck.wound),
        "hp": battle.hp(after),
        "conditions": list(conditions(after, battle.rules)),
    }
    if orders.all_out == "double":
        report["blows"] = [_report(struck) for struck in result.blows]
    events = result.change.events
    answer(args, report, lambda: "\n".join(f"{headline(e)}\n  " + "\n  ".join(details(e)) for e in events))


def _report(struck: Struck) -> dict[str, object]:
    landing, wound = struck.landing, struck.wound
    report: dict[str, object] = {
        "skill": struck.blow.skill.total,
        "defense": landing.defense,
        "result": landing.result,
    }
    if landing.result == "hit":
        report["location"] = wound.location if wound else landing.location
        report["basic"] = wound.basic if wound else 0
    return report | {"injury": wound.injury if wound else 0}


def _given_rolls(words: list[str]) -> dict[str, list[int]]:
    given: dict[str, list[int]] = {}
    for word in words:
        key, _, text = (part.strip() for part in word.partition("="))
        if key not in _DICE:
            raise Problem(
                Msg("--roll {word}: there is no such roll; the keys are {keys}", word=word, keys=(*_DICE,))
            )
        try:
            total = int(text)
        except ValueError:
            raise Problem(Msg("--roll {word}: write it like attack=12", word=word)) from None
        dice = _DICE[key]
        given.setdefault(key, []).append(check_total(key, total, dice) if dice else total)
    return given
