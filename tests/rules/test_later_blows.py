"""What a later blow of one attack takes over from those before it."""

import pytest

from tests.support.battles import SPEAR, duel, twin, weapon
from tests.support.fights import fight
from tests.support.guns import dummy

EXTRA = {"extra_attack": 1}
CLAW = weapon("Claw", "1d cut", "C,1", natural=True)
BREATH = weapon("Breath", "2d burn", None, natural=True, mode={"range": "8", "cone": 4})
SPIT = weapon("Spit", "2d cor", None, natural=True, mode={"range": "8"})


def monster(*weapons):
    return twin(*weapons, body="beast", traits=["extra_attack 1"])


def test_a_blow_is_not_lost_because_its_target_can_no_longer_retreat():
    stunning = {"attack": [3, 8], "damage": 6, "knockdown": [14, 4]}
    fought = fight(duel(edition="4e"), stunning, all_out="double", retreat=True)
    assert fought.target.stunned
    assert [struck.blow.strike.retreat for struck in fought.blows] == [True, False]


@pytest.mark.parametrize("other", [CLAW, BREATH])
def test_another_weapon_that_cannot_aim_at_the_first_blows_part_strikes_the_torso(other):
    start = duel(monster(SPEAR, other), dummy(), edition="4e")
    fought = fight(start, at="vitals", options=EXTRA)
    assert [struck.blow.at for struck in fought.blows] == ["vitals", "torso"]


@pytest.mark.parametrize(("edition", "bonuses"), [("4e", [2, 0]), ("3e", [2, 2])])
def test_all_out_damage_goes_to_a_later_shot_only_where_it_could_go_to_the_first(edition, bonuses):
    start = duel(monster(CLAW, SPIT), dummy(), edition=edition)
    fought = fight(start, all_out="damage", options=EXTRA)
    assert [struck.blow.force.bonus for struck in fought.blows] == bonuses
