"""`hexbattle odds`: the exact chances of an attack's first blow."""

import argparse
from fractions import Fraction

from hexbattle.battle.fight.engagement import situation
from hexbattle.cli.choices import add_choices, read_choices
from hexbattle.cli.output import answer, read_battle
from hexbattle.rules.attack import judge
from hexbattle.rules.exchange import check
from hexbattle.rules.odds import Odds, odds
from hexbattle.text import number, tr
from hexbattle.text.wording import percent


def configure(parser: argparse.ArgumentParser) -> None:
    add_choices(parser)


def run(args: argparse.Namespace) -> None:
    battle = read_battle(args).battle
    attacker, target, orders = read_choices(battle, args)
    blow = judge(attacker, target, situation(battle, attacker, target), orders, battle.rules)
    check(blow, args.force)
    chances = odds(blow)
    report = {
        "skill": blow.skill.total,
        "miss": str(chances.chance("miss")),
        "defended": str(chances.chance("defended")),
        "hit": str(chances.chance("hit")),
        "injury": {str(points): str(chance) for points, chance in chances.injury.items()},
        "expected": str(chances.expected),
    }
    answer(args, report, lambda: _describe(chances))


def _describe(chances: Odds) -> str:
    rows: list[tuple[str, Fraction]] = [
        (tr("a miss"), chances.chance("miss")),
        (tr("defended"), chances.chance("defended")),
        (tr("a hit"), chances.chance("hit")),
        *((tr("injury {injury}", injury=points), chance) for points, chance in chances.injury.items()),
    ]
    lines = [f"{name:14}{percent(chance, 2):>8}  {chance}" for name, chance in rows]
    return "\n".join([*lines, tr("Expected injury: {injury}", injury=number(float(chances.expected)))])
