"""Damage that has no attacker."""

import pytest

from hexbattle.battle.fight.health import harm
from hexbattle.rules.arms import parse_damage
from tests.support.battles import duel
from tests.support.fights import dice


@pytest.mark.parametrize(
    ("damage", "rules"),
    [("1d-4 cr", {"house": {"armor_beats_average": True}}), ("1d-4(0.5) cr", {"edition": "4e"})],
)
def test_no_rule_of_armor_stops_what_ignores_dr(damage, rules):
    done = harm(duel(**rules), ["B"], parse_damage(damage), "torso", dice(damage=6), ignores_dr=True)
    assert done.battle.figure("B").lost == 2
