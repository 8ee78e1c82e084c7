"""The odds against brute force over the whole attack, total by total."""

from collections import Counter
from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.battle.fight.engagement import situation
from hexbattle.rules.book.rows import CriticalEffect
from hexbattle.rules.dice import ways
from hexbattle.rules.exchange import resolve
from hexbattle.rules.odds import chance_to_hit, odds
from hexbattle.rules.ranking import aims, ways_to_attack
from hexbattle.rules.table import Table
from tests.support.battles import AXE, BOW, KNIFE, SPEAR, SWORD, duel, twin
from tests.support.fights import judged, orders

DECIDING = ("attack", "location", "side", "defense", "second_defense", "critical", "damage")


class Open(Exception):
    pass


class Scripted(Table):
    """Plays the given totals. Rolls after the blow's own injury change nothing, so any total does."""

    def __init__(self, totals):
        super().__init__()
        self.totals, self.is_decided = iter(totals), False

    def total(self, question):
        self.is_decided |= question.slot.key not in DECIDING
        if self.is_decided:
            return question.dice
        if (total := next(self.totals, None)) is None:
            raise Open(question.dice)
        return total


def brute_force(battle, **choices):
    attacker, target = battle.figures
    lie, chosen = situation(battle, attacker, target), orders(battle, **choices)
    results, injuries, paths = Counter(), Counter({0: Fraction(0)}), [((), Fraction(1))]
    while paths:
        totals, chance = paths.pop()
        try:
            struck = resolve(
                Scripted(totals), attacker, {target.id: (target, lie)}, chosen, battle.rules
            ).blows[0]
        except Open as asked:
            (dice,) = asked.args
            paths += [((*totals, total), chance * n / 6**dice) for total, n in ways(dice).items()]
        else:
            results[struck.landing.result] += chance
            injuries[struck.wound.injury if struck.wound else 0] += chance
    return results, dict(injuries)


@pytest.mark.parametrize(
    ("battle", "choices"),
    [
        (duel(twin(KNIFE, skill=17)), {}),
        (duel(twin(SPEAR), twin(traits=["unliving"]), edition="4e"), {"options": {"telegraphic": 1}}),
        (duel(twin(skill=16), edition="4e"), {"at": "head", "all_out": "damage"}),
        (
            duel(twin(SPEAR, skill=9), b_state={"maneuver": "all_out_defense"}, damage="fixed"),
            {"at": "vitals"},
        ),
        (duel(twin(skill=5), twin(armor=[]), b_state={"surprised": True}, damage="fixed"), {"at": "random"}),
    ],
)
def test_odds_agree_with_brute_force(battle, choices):
    chances = odds(judged(battle, **choices))
    results, injuries = brute_force(battle, **choices)
    assert chances.injury == injuries
    assert {result: chances.chance(result) for result in results} == results


RATIOS = st.sampled_from([0.5, 1, 1.5, 2, 3, "1/3", "5/3"])
BY_TYPE = st.dictionaries(st.sampled_from(["cut", "imp"]), RATIOS)
TOTALS = st.integers(3, 18).map(str)
ROWS = st.fixed_dictionaries(
    {},
    optional={
        "damage": st.just("full"),
        "times": RATIOS,
        "dr": st.sampled_from(["half", "none"]),
        "effect": st.sampled_from(get_args(CriticalEffect)),
    },
)
PARTS = st.fixed_dictionaries(
    {}, optional={"to_hit": st.integers(-4, 0), "wounding": BY_TYPE, "cripples": st.sampled_from(["1/4", 1])}
)
HOUSES = st.fixed_dictionaries(
    {"locations": st.dictionaries(st.sampled_from(["torso", "shield_arm", "near_leg", "foot"]), PARTS)},
    optional={
        "critical_damage": st.just("maximum"),
        "armor_beats_average": st.booleans(),
        "wounding": BY_TYPE,
        "average_die": st.sampled_from([3, 4, 4.5]),
        "graze": st.sampled_from(["1/3", "2/3", 1]),
        "nick": st.sampled_from(["1/10", 0.5]),
        "passive_defense": st.booleans(),
        "criticals": st.fixed_dictionaries({"body": st.dictionaries(TOTALS, ROWS, max_size=4)}),
        "random_location": st.dictionaries(TOTALS, st.sampled_from(["torso", "eye", "shield_arm"])),
    },
)


@settings(max_examples=24)
@given(
    house=HOUSES,
    arm=st.sampled_from([SWORD, SPEAR]),
    edition=st.sampled_from(["3e", "4e"]),
    damage=st.sampled_from(["rolled", "fixed"]),
    at=st.sampled_from(["torso", "shield_arm", "far_leg", "foot", "random"]),
)
def test_odds_agree_with_brute_force_under_any_house_rules(house, arm, edition, damage, at):
    # A random part with a defense too has ten times the paths, and nothing new in them.
    unaware = {"surprised": at == "random"}
    battle = duel(twin(arm, skill=9), b_state=unaware, edition=edition, damage=damage, house=house)
    chances = odds(judged(battle, at=at))
    results, injuries = brute_force(battle, at=at)
    assert chances.injury == injuries
    assert {result: chances.chance(result) for result in results} == results


@settings(max_examples=60)
@given(
    arm=st.sampled_from([SWORD, SPEAR, KNIFE, AXE, BOW]),
    skill=st.integers(3, 25),
    strength=st.integers(1, 30),
    edition=st.sampled_from(["3e", "4e"]),
    damage=st.sampled_from(["rolled", "fixed"]),
    maneuver=st.sampled_from([None, "all_out_attack", "all_out_defense"]),
    data=st.data(),
)
def test_odds_sum_to_exactly_one(arm, skill, strength, edition, damage, maneuver, data):
    sheet = twin(arm, skill=skill, st=strength)
    battle = duel(sheet, b_state={"maneuver": maneuver}, edition=edition, damage=damage)
    blow = judged(battle, at=data.draw(st.sampled_from(aims(battle.figure("B"), battle.rules))))
    chances = odds(blow)
    assert sum(chances.injury.values()) == 1
    assert sum(map(chances.chance, ("miss", "defended", "hit"))) == 1
    assert chances.chance("hit") == chance_to_hit(blow)
    assert chances.to_wound <= chances.chance("hit")


def test_the_ranking_holds_only_what_the_rules_allow():
    battle = duel(twin(skill=10), edition="4e")
    attacker, target = battle.figures
    found = list(
        ways_to_attack(attacker, target, situation(battle, attacker, target), orders(battle), battle.rules)
    )
    swords = {
        (o.orders.first.at, o.orders.all_out): o
        for o in found
        if o.orders.first.weapon.id == "w1" and not o.orders.options
    }
    assert ("brain", None) in swords
    assert not {("vitals", None), ("eye", "skill")} & swords.keys()
    assert swords["torso", None].rolled.first == odds(judged(battle))
    assert swords["torso", None].fixed.first == odds(
        judged(battle.but(rules=battle.rules.but(damage="fixed")))
    )
