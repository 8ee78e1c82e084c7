"""Thousands of random legal actions under every rule set."""

import itertools
import random
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.actions.choices import Amount, OneOf
from hexbattle.battle.actions.first_aid import FirstAid
from hexbattle.battle.actions.focus import Aim, Evaluate, Feint
from hexbattle.battle.actions.keep_spell import EndSpell, Maintain
from hexbattle.battle.actions.listing import KINDS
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
from hexbattle.battle.fall_headlines import Fell, Jumped, KnockedBack
from hexbattle.battle.fight import care, ending, health, readying, roster, rulings
from hexbattle.battle.fight.attacks import attack
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.ground import barriers
from hexbattle.battle.headlines import Wrestled
from hexbattle.battle.moving import movement
from hexbattle.document.document import Document
from hexbattle.hexes import HexSet
from hexbattle.messages import Problem
from hexbattle.rules import derived, hands
from hexbattle.rules.arms import parse_damage
from hexbattle.rules.character import Character, with_ids
from hexbattle.rules.conditions import CONDITIONS, conditions
from hexbattle.rules.dice import parse_dice
from hexbattle.rules.fighter import Effect, Maneuver, Posture
from hexbattle.rules.gun_facts import Caught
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
# Keys of the list of actions. Each is tried at random, and must have been performed in some rule set.
CLOSE_COMBAT = ("grapple", "break_free", "takedown", "pin", "strangle", "let_go", "shove", "slam")
LISTED = (
    *CLOSE_COMBAT,
    "jump",
    "fall",
)
RARE = ("blinded", "dazed", "scarred", "deafened")  # Criticals give these too seldom to count on.
CAST = (
    "Aldo",
    "Mira",
    "Bran",
    "Isolde",
    "Oswin",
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
        "terrain": {"rough": [[4, 2]], "drop": [[0, 2], [0, 3], [0, 4]]},
        "drop_yards": 3,
        "walls": [{"from": [6, 0], "to": [6, 3]}],
    }
    return Battle.model_validate({"rules": rules, "map": ground, "figures": figures})


def strike(luck, battle, actor, foe):
    weapon = luck.choice(hands.at_hand(actor, battle.rules)[:2] + list(actor.held) * 3)
    at = luck.choice([*aims(foe, battle.rules), "head", "head", "torso"])
    defense = luck.choice([None, None, None, "dodge", "parry", "none"])
    chosen = Strike(weapon, luck.choice(weapon.modes), at, defense, retreat=luck.random() < 0.1)
    return Orders(chosen, luck.choice([None, None, None, "skill", "damage", "double"]), {}, {"free": 4})


def listed(luck, battle, actor, keys, seen):
    """One of these entries of its list, with any target and choices."""
    entries = [entry for kind in KINDS if kind.key in keys for entry in kind.offered(battle, actor)]
    entry = luck.choice([entry for entry in entries if entry.target] * 3 + entries)
    if entry.target is None and entry.aimed_at(battle) == "hex":
        entry = entry.at_hex(luck.choice(list(actor.hex.within(3))))
    elif entry.target is None and entry.aimed_at(battle) != "nothing":
        entry = entry.at_figure(luck.choice(entry.targets(battle)[:2] or battle.figures).id)
    for choice in entry.choices(battle):
        if isinstance(choice, OneOf) and choice.options and luck.random() < 0.7:
            entry = entry.choose(battle, choice.key, luck.choice(choice.options).value)
    change = entry.perform(battle, WildDice(luck)).change
    seen.add(entry.key)
    return change


def spell(luck, battle, actor, anyone):
    """Usually it goes on with what it has begun, or answers for a spell that has run out."""
    if (urgent := Maintain.urgent(battle, actor) or Cast.urgent(battle, actor)) and luck.random() < 0.8:
        return urgent
    action = luck.choice([*Cast.offered(battle, actor), *EndSpell.offered(battle, actor)]).at_figure(
        anyone.id
    )
    for choice in action.choices(battle):
        if isinstance(choice, Amount):
            action = action.choose(battle, choice.key, luck.choice(choice.usual[:3]))
    return action


def action(luck, battle, seen):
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
                lambda: rulings.add_effect(battle, [anyone.id], Effect(kind=luck.choice(RARE), turns=1)),
                lambda: health.harm(battle, [anyone.id], parse_damage("2d cr"), "random", table),
                lambda: health.heal(battle, [anyone.id], parse_dice("3d"), table),
                lambda: roster.set_status(battle, [anyone.id], luck.choice(("active", "waiting")), table),
                lambda: roster.add(battle, [anyone.but(hex=roster.free_hexes(battle, anyone.hex, 1)[0])]),
                lambda: roster.remove(battle, [anyone.id] * (len(battle.figures) > 5), table),
                lambda: rulings.set_fatigue(battle, anyone.id, 9, table),
                lambda: ending.gather_weapons(battle),
                lambda: FirstAid(actor.id, anyone.id).perform(battle, table).change,
                lambda: care.rest(battle, [anyone.id], luck.choice((10, 2000)), table),
            ]
        )()
    foe = next(iter(foes_by_distance(battle, actor)), None)
    if actor.has_acted or foe is None or chance < 0.14:
        return end_turn(battle, table)
    if luck.random() < (0.7 if actor.is_in_hold else 0.2):
        return listed(luck, battle, actor, LISTED, seen)
    if actor.character.spells and chance < 0.7 and not actor.missile:
        return spell(luck, battle, actor, anyone).perform(battle, table).change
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


def check_places(battle, change):
    """Nobody is in a wall, off the map, standing on air, or held by nobody."""
    solid = battle.map.but(terrain=battle.map.terrain.but(drop=HexSet()))
    for _, path in change.paths:
        steps = (step for step in itertools.pairwise(path) if step[0].distance(step[1]) == 1)
        assert not any(barriers.is_step_blocked(solid, *step) for step in steps)
    for figure in battle.figures:
        assert battle.map.has(figure.hex) and not barriers.is_impassable(solid, figure.hex)
        assert figure.fallen or not barriers.is_drop(battle.map, figure.hex)
        holders = [other for other in battle.figures if other.grip and other.grip.target == figure.id]
        assert figure.held_by == tuple(holder.id for holder in holders)
        assert figure.pinned == any(holder.grip.pins for holder in holders)
        assert all(one.hex == figure.hex and one.is_fighting and not one.stunned for one in holders)
        assert figure.grip is None or battle.find(figure.grip.target)


def check_movement(before, after, change):
    """One hex can always be moved, and a retreat is one hex. Close combat also pushes and drags."""
    walked = dict(change.paths)
    is_rough = any(isinstance(event.headline, Wrestled | KnockedBack) for event in change.events)
    for figure in after.figures:
        if (was := before.find(figure.id)) and was.hex != figure.hex:
            if is_rough or (was.is_in_hold and figure.is_in_hold and figure.id != before.turn):
                assert (walked[figure.id][0], walked[figure.id][-1]) == (was.hex, figure.hex)
            elif figure.id == before.turn:
                assert figure.steps <= max(1, derived.move(was, before.rules))
                assert figure.steps == 1 or figure.moved <= derived.move(was, before.rules)
                assert was.hex.distance(figure.hex) <= figure.steps - was.steps
            else:
                assert (was.hex.distance(figure.hex), figure.retreated) == (1, True)
            assert after.map.has(figure.hex) and figure.id in walked


def play(seed, rules, seen, path):
    luck = random.Random(seed)
    document = Document(skirmish(luck, rules.but(knockback=seed % 3 > 0)))
    states = [(document.battle, 0)]
    while len(states) <= ACTIONS:
        before = document.battle
        try:
            change = action(luck, before, seen)
        except Problem:
            if before.current is None:
                break
            continue
        document.commit(change)
        battle = document.battle
        if battle is before and len(document.log) == states[-1][1]:
            continue
        states.append((battle, len(document.log)))
        check_movement(before, battle, change)
        check_places(battle, change)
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
    assert {*get_args(Maneuver), *CONDITIONS, *LISTED} - seen == set()


def brawl(rules):
    """Three with empty hands, between a wall and a drop."""
    figures = [
        {"name": side, "side": side, "hex": place, "facing": facing, "character": {"dx": 15, "st": 12}}
        for side, place, facing in (("party", [1, 2], 0), ("foes", [2, 2], 3), ("others", [1, 3], 1))
    ]
    walls, terrain = [{"from": [3.6, 0], "to": [3.6, 6]}], {"drop": [[0, 2], [0, 3]]}
    ground = {"width": 9, "height": 6, "walls": walls, "terrain": terrain}
    return Battle.model_validate({"rules": rules, "map": ground, "figures": figures})


def test_every_move_of_close_combat_occurs_in_every_rule_set():
    """Short brawls of the moves that have not occurred yet, until each has."""
    for seed, rules in enumerate(RULE_SETS):
        luck, seen, start = random.Random(seed), set(), brawl(rules.but(knockback=True))
        for step in range(2000):
            if step % 20 == 0:
                battle = start
            actor, keys = battle.current, {"grapple", "takedown", *set(CLOSE_COMBAT) - seen}
            with suppress(Problem):
                if actor is None or actor.has_acted or luck.random() < 0.2:
                    change = end_turn(battle, WildDice(luck))
                else:
                    change = listed(luck, battle, actor, keys, seen)
                check_movement(battle, change.battle, change)
                check_places(battle := change.battle, change)
            if seen == set(CLOSE_COMBAT):
                break
        assert seen == set(CLOSE_COMBAT), rules


def firefight(luck, rules):
    arms = starter.weapons()
    kit = [arms[name] for name in ("Pump shotgun", "Hand grenade", "Gas grenade", "Revolver")]
    sheets = [starter.character(name) for name in ("Gunman", "Young dragon", "Giant spider")]
    sheets += [sheets[0].but(weapons=with_ids(luck.sample(kit, 4))) for _ in range(3)]
    battle = skirmish(luck, rules)
    armed = (
        one.but(character=sheet.but(hp=150, footprint=1))
        for one, sheet in zip(battle.figures, sheets, strict=True)
    )
    return battle.with_figures(*armed)


def test_guns_and_blasts_at_random_in_every_rule_set(tmp_path):
    """No gun fires what it does not have, each injury is told, and all can be saved and worded."""
    seen, kinds = set(), set()
    for seed, rules in enumerate(RULE_SETS):
        luck = random.Random(seed)
        document = Document(firefight(luck, rules.but(knockback=seed % 3 == 0)))
        for _ in range(50):
            before, actor = document.battle, document.battle.current
            with suppress(Problem):
                if actor is None or actor.has_acted or actor.stunned:
                    change = end_turn(before, WildDice(luck))
                elif (blasts := [*AttackArea.offered(before, actor)]) and luck.random() < 0.4:
                    blast = luck.choice(blasts).at_figure(luck.choice(before.figures).id)
                    for key in ("direct", "all_dive"):
                        blast = blast.choose(before, key, luck.random() < 0.4)
                    change = blast.perform(before, WildDice(luck), force=True).change
                else:
                    change = listed(
                        luck, before, actor, luck.choice([("attack",), ("attack", "ready")]), seen
                    )
                document.commit(change)
                check_places(document.battle, change)
                for event in (e for e in change.events if isinstance(e.headline, Caught)):
                    lost = sum(f.before - f.after for f in event.facts if f.kind == "hp")
                    assert event.headline.injury == lost
                assert all((w.ammo or 0) >= 0 for f in document.battle.figures for w in f.character.weapons)
        save_battle(tmp_path / "b.hexbattle", Saved(document.battle, tuple(document.log)))
        opened = load_battle(tmp_path / "b.hexbattle")
        assert (opened.battle, list(opened.log)) == (document.battle, list(document.log))
        set_language(("en", "ru")[seed % 2])
        for event in (e for logged in document.log for e in (logged, logged.seen) if e):
            assert not set("{}_") & set(headline(event) + "".join(details(event)))
            kinds |= {event.headline.kind, *(fact.kind for fact in event.facts)}
    assert {"burst", "follows_up", "scatters", "dives", "caught"} <= kinds and seen == {"attack", "ready"}


def test_knockback_falls_and_jumps_occur_in_every_rule_set():
    """Heavy blows beside a drop, and leaps over and into it, until each has left its line in the log."""
    maul = {"name": "Maul", "skill": "Maul", "modes": [{"name": "swing", "damage": "3d cr", "reach": "1"}]}
    sheet = Character.model_validate({"hp": 20, "skills": {"Maul": 14}, "weapons": [maul]})
    for seed, rules in enumerate(RULE_SETS):
        luck, seen, start = random.Random(seed), set(), brawl(rules.but(knockback=True))
        start = start.with_figures(*(figure.but(character=sheet) for figure in start.figures))
        wanted = {"jump", "fall", KnockedBack, Fell, Jumped, "fallen"}
        for step in range(2000):
            if step % 12 == 0:
                battle = start
            with suppress(Problem):
                if battle.current is None or luck.random() < 0.3:
                    change = end_turn(battle, WildDice(luck))
                else:
                    change = listed(luck, battle, battle.current, {"attack", "jump", "fall"}, seen)
                check_movement(battle, change.battle, change)
                check_places(battle := change.battle, change)
                seen |= {type(event.headline) for event in change.events}
                seen |= {name for figure in battle.figures for name in conditions(figure, rules)}
            if wanted <= seen:
                break
        assert wanted <= seen, rules
