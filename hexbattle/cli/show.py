"""`hexbattle show`: describes a battle, a map, a character sheet, a campaign, a library or a rule file."""

import argparse

from hexbattle.battle.battle import Battle
from hexbattle.battle.map import Wall
from hexbattle.cli.figures import report_figures
from hexbattle.cli.output import answer
from hexbattle.cli.reading import add_scale, by_given_rules
from hexbattle.document.opening import open_any
from hexbattle.rules import derived
from hexbattle.rules.conditions import conditions
from hexbattle.storage import battles, rule_files
from hexbattle.storage.battles import Saved
from hexbattle.text import number, tr
from hexbattle.text.labels import condition_name, rules_name, side_name


def configure(parser: argparse.ArgumentParser) -> None:
    add_scale(parser)


def run(args: argparse.Namespace) -> None:
    if args.file.suffix.lower() != battles.SUFFIX and _shown_as_list(args):
        return
    opened = open_any(args.file, args.yards_per_square)
    if isinstance(opened, Saved):
        battle = by_given_rules(opened, args).battle
        answer(args, _report(battle), lambda: _describe(battle))
    else:
        from hexbattle.cli.show_sheet import describe, report

        answer(args, report(opened), lambda: describe(opened))


def _shown_as_list(args: argparse.Namespace) -> bool:
    """Whether the file was a campaign, a library or a rule file."""
    from hexbattle.cli.show_lists import listing_of

    listing = listing_of(args.file)
    if listing is None:
        return False
    report = listing.report()
    if listing.rules and args.file.suffix.lower() != rule_files.SUFFIX:
        # Rules alone are also a battle with nobody in it, and scripts may read that battle's keys.
        report |= _report(Battle(rules=listing.rules))
    answer(args, report, lambda: "\n".join(listing.lines))
    return True


def _report(battle: Battle) -> dict[str, object]:
    return {
        "name": battle.name,
        "rules": battle.rules.model_dump(mode="json"),
        "width": battle.map.width,
        "height": battle.map.height,
        "walls": [_wall(wall) for wall in battle.map.walls],
        "round": battle.round,
        "turn": battle.current.name if battle.current else None,
        "figures": report_figures(battle),
    }


def _wall(wall: Wall) -> dict[str, object]:
    flags = {name: True for name in ("open", "secret") if getattr(wall, name)}
    return {"from": [*wall.start], "to": [*wall.end], "kind": wall.kind, **flags}


def _describe(battle: Battle) -> str:
    size = {"width": number(battle.map.width), "height": number(battle.map.height)}
    lines = [
        " · ".join(filter(None, (battle.name, rules_name(battle.rules)))),
        tr(
            "{width} × {height} yd, walls: {walls}, round {round}",
            **size,
            walls=len(battle.map.walls),
            round=battle.round,
        ),
    ]
    for figure in battle.order():
        numbers = tr(
            "HP {hp} of {full}, Speed {speed}, Move {move}",
            hp=battle.hp(figure),
            full=battle.full_hp(figure),
            speed=number(derived.speed(figure.character)),
            move=derived.move(figure, battle.rules),
        )
        states = "".join(f", {condition_name(condition)}" for condition in conditions(figure, battle.rules))
        mark = ">" if figure is battle.current else " "
        lines.append(f"{mark} {figure.name} ({side_name(figure.side)}) {[*figure.hex]}: {numbers}{states}")
    return "\n".join(lines)
