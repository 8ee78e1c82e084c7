"""Seeded whole fights and odds, which a change to the code must repeat exactly.

When a rule is meant to change, `python -m tests.support.recorded` records them again, and the
difference in `tests/rules/recorded.txt` shows which fights and odds the change has touched.
"""

import itertools
import random
from hashlib import sha256
from pathlib import Path

from hexbattle.battle.fight.attacks import attack
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.fight.turns import end_turn
from hexbattle.messages import Problem
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import judge
from hexbattle.rules.conditions import conditions
from hexbattle.rules.odds import odds
from hexbattle.rules.ranking import aims
from hexbattle.rules.situation import Orders, Strike
from hexbattle.rules.table import RollingTable
from tests.support.battles import AXE, KNIFE, SPEAR, SWORD, battle, duel, figure, twin, weapon

RECORD = Path(__file__).resolve().parents[1] / "rules" / "recorded.txt"
SWITCHES = {"edition": ("3e", "4e"), "damage": ("rolled", "fixed"), "tactical": (False, True)}
RULE_SETS = [dict(zip(SWITCHES, row, strict=True)) for row in itertools.product(*SWITCHES.values())]
MAIL = {"pd": 3, "dr": 4, "weight": 25, "covers": ["torso", "arms"], "against": {"imp": {"pd": 1, "dr": 2}}}
HELM = {"pd": 4, "dr": 7, "weight": 10, "covers": ["brain", "head"], "closed": True}
PISTOL = weapon("Pistol", "2d+2(2) pi+", None, mode={"range": "2/50", "ss": 10, "shots": 99}, ammo=99)
DART = weapon("Dart", "thr imp", None, style="small", mode={"range": "x1/x2", "thrown": True})
CAST = [
    twin(SWORD, KNIFE, skill=16, shield="medium", skills={"Shield": 14}, armor=[MAIL, HELM]),
    twin(weapon("Rapier", "thr+1 imp", "1,2", style="fencing", weight=1), skill=18, dx=14),
    twin(AXE, skill=13, st=16, traits=["high_pain_threshold"], shield="large"),
    twin(SPEAR, traits=["combat_reflexes", "one_eye"], ht=11),
    twin(weapon("Flail", "sw+4 cr", "1,2", style="flail", weight=8, unbalanced=True), st=14),
    twin(weapon("Staff", "sw+2 cr", "1,2", style="staff", weight=4), skill=17, st=8),
    twin(PISTOL, skill=15),
    twin(DART, KNIFE, skill=15),
    twin(weapon("Bite", "1d+1 cut", "C,1", natural=True), body="beast", armor=[], dr=1),
]
PLACES = ([4, 4], [5, 4], [4, 5], [5, 3])
TURNS = 40


def digest(trace):
    return sha256(repr(trace).encode()).hexdigest()[:12]


def state(fight):
    figures = [
        (
            f.lost,
            conditions(f, fight.rules),
            derived.move(f, fight.rules),
            [w.name for w in f.held],
            tuple(f.hex),
        )
        for f in fight.figures
    ]
    return fight.turn, figures, sorted((item.weapon.name, tuple(item.hex)) for item in fight.dropped)


def any_attack(luck, fight, table):
    actor = fight.current
    foe = luck.choice([other for other in fight.figures if other.side != actor.side])
    arm = hands.at_hand(actor, fight.rules)[0]
    at = luck.choice([*aims(foe, fight.rules), *["torso", "random"] * 4])
    defense = luck.choice([None, None, None, "dodge", "parry", "none"])
    strike = Strike(arm, luck.choice(arm.modes), at, defense, retreat=luck.random() < 0.05)
    all_out = luck.choice([None, None, None, None, "skill", "damage", "double"])
    return attack(fight, actor.id, foe.id, Orders(strike, all_out), table, force=luck.random() < 0.3)


class EvenDice(RollingTable):
    """Every total is as likely as another, so that the rare rows come up."""

    def total(self, question):
        return self._generator.randint(question.dice, 6 * question.dice)


def whole_fight(seed, rules):
    luck = random.Random(seed)
    table = (EvenDice if seed % 2 else RollingTable)(random.Random(seed))
    figures = (
        figure(f"F{n}", place, ("party", "foes")[n % 2], sheet, facing=luck.randrange(6))
        for n, (place, sheet) in enumerate(zip(PLACES, luck.sample(CAST, 4), strict=True))
    )
    fight, trace = battle(*figures, rules=rules), []
    for _ in range(TURNS):
        if fight.current is None:
            break
        if luck.random() < 0.1:
            fight = fight.with_figures(fight.current.but(maneuver="all_out_defense"))
        else:
            try:
                made = any_attack(luck, fight, table)
                fight = made.change.battle
                trace += [(b.blow.skill.total, b.landing.result, b.landing.defense) for b in made.blows]
            except Problem:
                trace.append("refused")
        fight = end_turn(fight, table).battle
        trace.append(state(fight))
    return f"HP lost {[f.lost for f in fight.figures]}, round {fight.round}, {digest(trace)}"


def all_odds(number, rules):
    fight = duel(CAST[number], CAST[(number + 2) % len(CAST)], **rules)
    attacker, target = fight.figures
    arm, placed = hands.at_hand(attacker, fight.rules)[0], situation(fight, attacker, target)
    found = {
        at: odds(judge(attacker, target, placed, Orders(Strike(arm, arm.modes[0], at)), fight.rules))
        for at in aims(target, fight.rules)
    }
    trace = [(at, chances.chance("hit"), chances.injury) for at, chances in found.items()]
    return f"torso {found['torso'].expected}, {digest(trace)}"


def lines(rules):
    name = " ".join(map(str, rules.values()))
    yield from (f"{name}, fight {seed}: {whole_fight(seed, rules)}" for seed in range(24))
    if not rules["tactical"]:
        yield from (f"{name}, odds {number}: {all_odds(number, rules)}" for number in range(len(CAST)))


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for rules in RULE_SETS for line in lines(rules)), encoding="utf-8")
