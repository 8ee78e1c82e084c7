"""`hexbattle attack`: resolves one attack."""

import argparse
from collections import Counter

from hexbattle.battle.fight.attacks import attack
from hexbattle.cli.choices import add_choices, read_choices
from hexbattle.cli.figures import report_figures
from hexbattle.cli.output import answer
from hexbattle.cli.playing import add_dice, read_table, save_if_asked, story
from hexbattle.cli.reading import read_battle
from hexbattle.hexes import Hex
from hexbattle.rules.conditions import conditions
from hexbattle.rules.exchange import blow_count
from hexbattle.rules.striking import Struck


def configure(parser: argparse.ArgumentParser) -> None:
    add_choices(parser)
    add_dice(parser)


def run(args: argparse.Namespace) -> None:
    table = read_table(args)
    saved = read_battle(args)
    attacker, aim, orders = read_choices(saved.battle, args)
    result = attack(saved.battle, attacker.id, aim, orders, table, args.force)
    save_if_asked(args, saved, result.change)

    battle = result.change.battle
    after = None if isinstance(aim, Hex) else battle.figure(aim)
    report = _report(result.blows[0]) | {
        "injury": sum(struck.injury for struck in result.blows),
        "hp": battle.hp(after) if after else None,
        "conditions": list(conditions(after, battle.rules)) if after else [],
    }
    if any(struck.blow.volley.is_burst for struck in result.blows):
        report["hits"] = sum(struck.landing.hits for struck in result.blows)
    if result.blasts:
        injuries: Counter[str] = Counter()
        for blast in result.blasts:
            injuries.update({key: sum(w.injury for w in wounds) for key, wounds in blast.wounds.items()})
        report["center"] = [*result.blasts[0].center]
        report["victims"] = [
            {"id": key, "name": battle.figure(key).name, "injury": injury} for key, injury in injuries.items()
        ]
        if after is None:
            report["injury"] = injuries.total()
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
    if struck.blow.volley.is_burst:
        report |= {"shots": struck.blow.volley.shots, "hits": landing.hits}
    return report | {"injury": struck.injury}
