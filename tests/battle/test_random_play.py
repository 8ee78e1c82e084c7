"""Thousands of random legal actions under every rule set."""

import itertools
import random
from dataclasses import replace
from typing import get_args

from hexbattle.battle.actions.focus import Aim, Evaluate, Feint
from hexbattle.battle.actions.maneuvers import (
    AllOutDefense,
    ChangePosture,
    Concentrate,
    DoNothing,
    OnlyMove,
    Wait,
)
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import ending, health, readying, roster, rulings
from hexbattle.battle.fight.attacks import attack
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.moving import movement
from hexbattle.document.document import Document
from hexbattle.messages import Problem
from hexbattle.rules import derived, hands
from hexbattle.rules.conditions import CONDITIONS, conditions
from hexbattle.rules.fighter import Effect, Maneuver, Posture
from hexbattle.rules.notation import parse_damage, parse_dice
from hexbattle.rules.ranking import aims
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Strike
from hexbattle.rules.table import RollingTable
from hexbattle.storage import starter
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.text import set_language
from hexbattle.text.events import details, headline

ACTIONS = 130  # in each of 64 rule sets
SWITCHES = {"edition": ("3e", "4e"), "damage": ("rolled", "fixed")}
SWITCHES |= dict.fromkeys(("hit_locations", "shock", "tactical", "block_two_thirds"), (True, False))
RULE_SETS = [
    RuleSet(**dict(zip(SWITCHES, row, strict=True))) for row in itertools.product(*SWITCHES.values())
]
CAST = (
    "Aldo",
    "Mira",
    "Bran",
    "Isolde",
    "Halberdier",
    "Crossbowman",
    "Knight",
    "Thug",
    "Wolf",
    "Goblin",
    "Ogre",
)


class WildDice(RollingTable):
    """Every total is as likely as another, so that the rare rows come up."""

    def total(self, question):
        is_critical = question.slot.key == "attack" and self._generator.random() < 0.25
        return 3 if is_critical else self._generator.randint(question.dice, 6 * question.dice)


def skirmish(luck, rules):
    places = luck.sample([(q, r) for q in range(1, 4) for r in range(2, 5)], 6)
    figures = [
        {"name": name, "side": ("party", "foes")[n % 2], "hex": place, "character": starter.character(name)}
        for n, (name, place) in enumerate(zip(luck.sample(CAST, 6), places, strict=True))
    ]
    ground = {
        "width": 9,
        "height": 6,
        "terrain": {"rough": [[4, 2]]},
        "walls": [{"from": [6, 0], "to": [6, 3]}],
    }
    return Battle.model_validate({"rules": rules, "map": ground, "figures": figures})


def strike(luck, battle, actor, foe):
    weapon = luck.choice(hands.at_hand(actor, battle.rules)[:2] + list(actor.held) * 3)
    at = luck.choice([*aims(foe, battle.rules), "head", "head", "torso"])
    defense = luck.choice([None, None, None, "dodge", "parry", "none"])
    chosen = Strike(weapon, luck.choice(weapon.modes), at, defense, retreat=luck.random() < 0.1)
    return Orders(chosen, luck.choice([None, None, None, "skill", "damage", "double"]), {}, {"free": 4})


def action(luck, battle):
    """Something that the GM might try. The rules may refuse it."""
    actor, table = battle.current, WildDice(luck)
    if actor is None:
        return end_turn(battle, table) if battle.setup else ending.end_fight(battle)
    anyone, chance = luck.choice(battle.figures), luck.random()
    if chance < 0.06:
        return luck.choice(
            [
                lambda: rulings.set_rules(battle, battle.rules.but(edition=luck.choice(("3e", "4e")))),
                lambda: rulings.set_flag(battle, [anyone.id], "surprised", True, table),
                lambda: rulings.add_effect(battle, [anyone.id], Effect(name="Fire", turns=2, injury="1d-3")),
                lambda: rulings.add_effect(battle, [anyone.id], Effect(kind="blinded", turns=1)),
                lambda: health.harm(battle, [anyone.id], parse_damage("2d cr"), "random", table),
                lambda: health.heal(battle, [anyone.id], parse_dice("3d"), table),
                lambda: roster.set_status(battle, [anyone.id], luck.choice(("active", "waiting")), table),
                lambda: roster.add(battle, [anyone.but(hex=roster.free_hexes(battle, anyone.hex, 1)[0])]),
                lambda: roster.remove(battle, [anyone.id] * (len(battle.figures) > 5), table),
                lambda: ending.gather_weapons(battle),
            ]
        )()
    foe = next(iter(foes_by_distance(battle, actor)), None)
    if actor.has_acted or foe is None or chance < 0.14:
        return end_turn(battle, table)
    if chance < 0.35:
        return movement.move(battle, actor.id, luck.choice(list(foe.hex.within(2))))
    if chance < 0.82:
        orders = strike(luck, battle, actor, foe)
        if orders.all_out == "double" and luck.random() < 0.3:
            orders = replace(orders, later={1: strike(luck, battle, actor, foe).first})
        return attack(battle, actor.id, foe.id, orders, table).change
    if chance < 0.89 and (possible := readying.readyings(battle, actor)):
        return Ready(actor.id, readying=luck.choice(possible[:3])).perform(battle, table).change
    maneuver = luck.choice(
        [
            lambda: luck.choice((OnlyMove, AllOutDefense, Wait, Concentrate, DoNothing))(actor.id),
            lambda: AllOutDefense(actor.id),
            lambda: ChangePosture(actor.id, posture=luck.choice(get_args(Posture))),
            lambda: Aim(actor.id, foe.id),
            lambda: Evaluate(actor.id, foe.id),
            lambda: Feint(actor.id, foe.id),
        ]
    )()
    return maneuver.perform(battle, table).change


def check_movement(before, after, walked):
    """One hex can always be moved, and a retreat is one hex."""
    for figure in after.figures:
        if (was := before.find(figure.id)) and was.hex != figure.hex:
            if figure.id == before.turn:
                assert figure.steps <= max(1, derived.move(was, before.rules))
                assert figure.steps == 1 or figure.moved <= derived.move(was, before.rules)
                assert was.hex.distance(figure.hex) <= figure.steps - was.steps
            else:
                assert (was.hex.distance(figure.hex), figure.retreated) == (1, True)
            assert after.map.has(figure.hex) and figure.id in walked


def play(seed, rules, seen, path):
    luck = random.Random(seed)
    document = Document(skirmish(luck, rules))
    states = [(document.battle, 0)]
    while len(states) <= ACTIONS:
        before = document.battle
        try:
            change = action(luck, before)
        except Problem:
            if before.current is None:
                break
            continue
        document.commit(change)
        battle = document.battle
        if battle is before and len(document.log) == states[-1][1]:
            continue
        states.append((battle, len(document.log)))
        check_movement(before, battle, dict(change.paths))
        for figure in battle.figures:
            seen |= {figure.maneuver, *conditions(figure, battle.rules)}
        if len(states) % 45 == 0:
            save_battle(path, Saved(battle, tuple(document.log)))
            opened = load_battle(path)
            assert (opened.battle, list(opened.log)) == (battle, list(document.log))

    set_language(("en", "ru")[seed % 2])
    for event in (e for logged in document.log for e in (logged, logged.seen) if e):
        assert not set("{}_") & set(headline(event) + "".join(details(event)))
    for earlier in reversed(states[:-1]):
        document.undo()
        assert (document.battle, len(document.log)) == earlier
    return len(states)


def test_random_play(tmp_path):
    seen = set()
    played = sum(play(seed, rules, seen, tmp_path / "b.hexbattle") for seed, rules in enumerate(RULE_SETS))
    assert played > 7000
    assert {*get_args(Maneuver), *CONDITIONS} - seen == set()
