"""`hexbattle odds`: the exact chances of an attack's first blow."""

import argparse
from collections.abc import Mapping
from fractions import Fraction
from typing import get_args

from hexbattle.battle.fight.attacks import first_blow
from hexbattle.battle.fight.blast_odds import blast_odds
from hexbattle.battle.fight.blasts import Blast, why_not_dive
from hexbattle.cli.choices import add_choices, read_choices
from hexbattle.cli.output import answer
from hexbattle.cli.reading import read_battle
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.rules.exchange import check
from hexbattle.rules.landing import Result
from hexbattle.rules.odds import odds
from hexbattle.text import number, tr
from hexbattle.text.wording import percent

_MOST_DICE = 500  # in all the hits of a burst


def configure(parser: argparse.ArgumentParser) -> None:
    add_choices(parser)


def run(args: argparse.Namespace) -> None:
    battle = read_battle(args).battle
    attacker, aim, orders = read_choices(battle, args)
    blow = first_blow(battle, attacker.id, aim, orders)
    check(blow, args.force)
    if orders.divers and not args.force and (reason := why_not_dive(blow, battle)):
        raise Refusal(reason)
    victims: list[tuple[str, dict[int, Fraction]]] = []
    if blow.strike.mode.spreads:
        blast = blast_odds(battle, Blast.aimed(blow, battle))
        results = {result: blast.results.get(result, Fraction(0)) for result in get_args(Result)}
        injury = blast.injury_of(blow.target.id).chances
        victims = [(battle.figure(key).name, one.injury.chances) for key, one in blast.victims.items()]
    else:
        chances = odds(blow, _MOST_DICE)
        if chances.is_summary:
            raise Problem(
                Msg("the odds are listed for at most {most} dice; fire fewer shots", most=_MOST_DICE)
            )
        results, injury = {result: chances.chance(result) for result in get_args(Result)}, chances.injury
    report = {
        "skill": blow.skill.total,
        **{key: str(chance) for key, chance in results.items()},
        **_injuries(injury),
    }
    if blow.strike.mode.spreads:
        report["victims"] = [{"name": name, **_injuries(own)} for name, own in victims]
    answer(args, report, lambda: _describe(results, {} if blow.situation.is_at_hex else injury, victims))


def _mean(injury: Mapping[int, Fraction]) -> Fraction:
    return sum((points * chance for points, chance in injury.items()), Fraction(0))


def _injuries(injury: Mapping[int, Fraction]) -> dict[str, object]:
    return {
        "injury": {str(points): str(chance) for points, chance in injury.items()},
        "expected": str(_mean(injury)),
    }


def _describe(
    results: Mapping[Result, Fraction],
    injury: Mapping[int, Fraction],
    victims: list[tuple[str, dict[int, Fraction]]],
) -> str:
    rows: list[tuple[str, Fraction]] = [
        (tr("a miss"), results["miss"]),
        (tr("defended"), results["defended"]),
        (tr("a hit"), results["hit"]),
        *((tr("injury {injury}", injury=points), chance) for points, chance in injury.items()),
    ]
    lines = [f"{name:14}{percent(chance, 2):>8}  {chance}" for name, chance in rows]
    means = [("", injury)] if injury else []
    for name, own in (*means, *victims):
        mean = tr("Expected injury: {injury}", injury=number(float(_mean(own))))
        lines.append(f"{name}. {mean}" if name else mean)
    return "\n".join(lines)
