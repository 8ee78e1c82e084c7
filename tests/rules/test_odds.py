"""The odds against brute force over the whole attack, total by total."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.battle.fight.engagement import situation
from hexbattle.rules.dice import ways
from hexbattle.rules.exchange import resolve
from hexbattle.rules.odds import chance_to_hit, odds
from hexbattle.rules.ranking import aims, options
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
            struck = resolve(Scripted(totals), attacker, target, lie, chosen, battle.rules).blows[0]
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
    found = list(options(attacker, target, situation(battle, attacker, target), orders(battle), battle.rules))
    swords = {(o.orders.first.at, o.orders.all_out): o for o in found if o.orders.first.weapon.id == "w1"}
    assert ("brain", None) in swords
    assert not {("vitals", None), ("eye", "skill")} & swords.keys()
    assert swords["torso", None].rolled == odds(judged(battle))
    assert swords["torso", None].fixed == odds(judged(battle.but(rules=battle.rules.but(damage="fixed"))))
