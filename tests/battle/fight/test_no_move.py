"""A figure with no Move, such as an entangled one, takes no step of any kind."""

import pytest

from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.actions.moving import Move
from hexbattle.hexes import Hex
from tests.support.battles import duel
from tests.support.fights import fight, judged
from tests.support.guns import dummy, field, fire, gunner

ROOTED = {"effects": [{"name": "Entangled", "move": -20}]}


@pytest.mark.parametrize("all_out", [None, "skill"])
@pytest.mark.parametrize("state", [{}, ROOTED])
def test_an_attack_gives_it_no_step(state, all_out):
    after = fight(duel(a_state=state, maneuver_limits=True), {"attack": 17}, all_out=all_out).battle
    assert bool(Move("A", hex=Hex(2, 7)).why_not(after)) == bool(state)


def test_it_cannot_retreat():
    assert "no Move" in str(judged(duel(b_state=ROOTED), retreat=True).refusal)


def test_it_grapples_only_in_its_own_hex():
    assert "no Move" in str(Grapple("A", "B").why_not(duel({"speed": 7}, a_state=ROOTED)))
    assert Grapple("A", "B").why_not(duel({"speed": 7}, yards=0, a_state=ROOTED)) is None


def test_it_dives_where_it_is():
    start = field(gunner(damage="1d burn", area=1), ([9, 6], dummy(), ROOTED))
    diver = fire(start, [9, 6], {"defense": 5}, divers=("B",)).change.battle.figure("B")
    assert (diver.hex, diver.posture) == (Hex(9, 6), "lying")
