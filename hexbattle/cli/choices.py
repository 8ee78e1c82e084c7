"""The flags of an attack, which several commands share."""

import argparse
from dataclasses import replace
from typing import get_args

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.blasts import GROUND, ground_at
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.figure import Figure
from hexbattle.cli.words import matching, named_figure, read_amount, read_hex
from hexbattle.files import readable
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem
from hexbattle.rules import hands
from hexbattle.rules.arms import MAX_SHOTS
from hexbattle.rules.attack import first_that_reaches
from hexbattle.rules.locations import Location
from hexbattle.rules.names import name_id
from hexbattle.rules.options import OPTIONS
from hexbattle.rules.situation import AllOut, Orders
from hexbattle.text import tr

_LIMBS: dict[str, Location] = {"arm": "weapon_arm", "leg": "near_leg"}
_DEFENSES = ("dodge", "parry", "block", "none")


def add_choices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--attacker", required=True, metavar="NAME")
    aim = parser.add_mutually_exclusive_group(required=True)
    aim.add_argument("--target", metavar="NAME")
    aim.add_argument("--hex", metavar="Q,R", help=tr("for an explosive, an area or a cone"))
    add_orders(parser)
    add_force(parser)


def add_orders(parser: argparse.ArgumentParser) -> tuple[str, ...]:
    """Adds the flags that `read_orders` reads, and gives their keys."""
    add = parser.add_argument
    flags = (
        add("--weapon", metavar="NAME", help=tr("default: the ready one")),
        add("--mode", metavar="NAME", help=tr("default: the first that reaches")),
        add("--at", choices=(*get_args(Location), "random", *_LIMBS), metavar="LOCATION|random"),
        add("--all-out", choices=get_args(AllOut)),
        add("--option", action="append", default=[], metavar="NAME[=N]", help=", ".join(OPTIONS)),
        add(
            "--bane",
            action="append",
            default=[],
            metavar="NAME",
            help=tr("what the weapon is, such as silver"),
        ),
        add("--shots", metavar="N", help=tr("default: all that it can fire")),
        add("--dive", action="append", default=[], metavar="NAME", help=tr("who dives from a blast")),
        add("--modifier", type=int, default=0, metavar="N", help=tr("added to the attacker's skill")),
        add("--defense", choices=_DEFENSES, help=tr("default: the highest")),
        add("--second-defense", choices=_DEFENSES, help=tr("with All-Out Defense")),
        add("--retreat", action="store_true", help=tr("the defender steps back")),
    )
    return tuple(flag.dest for flag in flags)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help=tr("overrule a refusal"))


def read_choices(battle: Battle, args: argparse.Namespace) -> tuple[Figure, str | Hex, Orders]:
    """The attacker, its target's id or hex, and its orders."""
    attacker = named_figure(battle, args.attacker)
    if args.hex is None:
        target = named_figure(battle, args.target)
        return attacker, target.id, read_orders(battle, attacker, target, args)
    place = read_hex(args.hex)
    if not battle.map.has(place):
        raise Problem(Msg("That is off the map"))
    orders = read_orders(battle, attacker, ground_at(place), args)
    if orders.first.mode.cone and place == attacker.hex:
        raise Problem(Msg("a cone needs another hex to point at"))
    return attacker, place, orders


def read_orders(battle: Battle, attacker: Figure, target: Figure, args: argparse.Namespace) -> Orders:
    if attacker.id == target.id:
        raise Problem(Msg("a figure cannot attack itself"))

    everything = hands.arsenal(attacker, battle.rules)
    at_hand = hands.at_hand(attacker, battle.rules)
    if args.weapon:
        # `--weapon kick` is as good as `--mode kick`.
        unarmed = hands.bare_hands(battle.rules)
        blows = [
            unarmed.but(modes=(mode,)) for mode in unarmed.modes if name_id(mode.name) == name_id(args.weapon)
        ]
        weapons = (matching(everything, args.weapon, lambda weapon: weapon.name) or blows)[:1]
        if not weapons:
            names = tuple(weapon.name for weapon in everything)
            raise Problem(
                Msg("no weapon is named “{name}”; there are: {names}", name=args.weapon, names=names)
            )
    else:
        weapons = at_hand if args.mode else hands.armed(at_hand)
    if args.mode:
        names = tuple(mode.name for weapon in weapons for mode in weapon.modes)
        weapons = [w.but(modes=tuple(matching(w.modes, args.mode, lambda mode: mode.name))) for w in weapons]
        if not any(weapon.modes for weapon in weapons):
            raise Problem(Msg("no mode is named “{name}”; there are: {names}", name=args.mode, names=names))

    if target.id == GROUND:
        spreading = [w.but(modes=tuple(mode for mode in w.modes if mode.spreads)) for w in weapons]
        weapons = spreading if any(weapon.modes for weapon in spreading) else weapons
    strike = first_that_reaches(attacker, weapons, situation(battle, attacker, target))
    strike = replace(
        strike,
        weapon=next(weapon for weapon in (*everything, strike.weapon) if weapon.id == strike.weapon.id),
        at=_LIMBS.get(args.at, args.at or "torso"),
        defense=args.defense,
        second_defense=args.second_defense,
        retreat=args.retreat,
        shots=None if args.shots is None else read_amount("--shots", args.shots, 1, MAX_SHOTS),
        banes=tuple(" ".join(readable(bane).casefold().split()) for bane in args.bane),
    )
    modifiers = {"free": args.modifier} if args.modifier else {}
    return Orders(
        strike,
        args.all_out,
        skill_modifiers=modifiers,
        options=dict(map(_read_option, args.option)),
        divers=tuple(named_figure(battle, name).id for name in args.dive),
    )


def _read_option(word: str) -> tuple[str, int]:
    name, has_level, level = (part.strip() for part in word.partition("="))
    name = name.casefold().replace("-", "_")
    if name not in OPTIONS:
        raise Problem(
            Msg("--option {word}: there is no such option; there are: {names}", word=word, names=(*OPTIONS,))
        )
    most = OPTIONS[name].most
    if has_level and not (level.isdecimal() and len(level) < 9 and 1 <= int(level) <= most):
        raise Problem(Msg("--option {word}: its level must be from 1 to {most}", word=word, most=most))
    return name, int(level or 1)
