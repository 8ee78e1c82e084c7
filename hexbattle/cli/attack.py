"""`hexbattle attack`: resolves one attack."""

import argparse

from hexbattle.battle.fight.attacks import attack
from hexbattle.cli.choices import add_choices, read_choices
from hexbattle.cli.figures import report_figures
from hexbattle.cli.output import answer, read_battle
from hexbattle.cli.playing import add_dice, read_table, save_if_asked, story
from hexbattle.rules.conditions import conditions
from hexbattle.rules.exchange import blow_count
from hexbattle.rules.striking import Struck


def configure(parser: argparse.ArgumentParser) -> None:
    add_choices(parser)
    add_dice(parser)


def run(args: argparse.Namespace) -> None:
    table = read_table(args)
    saved = read_battle(args)
    attacker, target, orders = read_choices(saved.battle, args)
    result = attack(saved.battle, attacker.id, target.id, orders, table, args.force)
    save_if_asked(args, saved, result.change)

    battle = result.change.battle
    after = battle.figure(target.id)
    report = _report(result.blows[0]) | {
        "injury": sum(struck.injury for struck in result.blows),
        "hp": battle.hp(after),
        "conditions": list(conditions(after, battle.rules)),
    }
    if blow_count(attacker, orders) > 1:
        report["blows"] = [_report(struck) for struck in result.blows]
    answer(args, report | {"figures": report_figures(battle)}, lambda: story(result.change))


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
    return report | {"injury": struck.injury}
