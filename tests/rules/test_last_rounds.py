"""An attack of several blows fires no round that the figure does not have."""

import pytest

from hexbattle.messages import Refusal
from tests.support.battles import KNIFE, duel, twin, weapon
from tests.support.fights import fight


def gunfight(ammo, *others, state=None, edition="4e", **mode):
    gun = weapon("Gun", "1 pi", None, ammo=ammo, mode={"range": "100/1000", "shots": 30} | mode)
    return duel(twin(gun, *others, traits=["extra_attack 2"]), a_state=state, yards=5, edition=edition)


@pytest.mark.parametrize(
    ("ammo", "rof", "shots"), [(1, 1, [1]), (2, 1, [1, 1]), (9, 1, [1, 1, 1]), (4, 3, [3, 1])]
)
def test_extra_attacks_stop_with_the_ammunition(ammo, rof, shots):
    fought = fight(gunfight(ammo, rof=rof), options={"extra_attack": 1}, defense="none")
    assert [struck.blow.volley.shots for struck in fought.blows] == shots
    assert fought.attacker.character.weapons[0].ammo == ammo - sum(shots)


def test_the_last_round_cannot_be_fired_twice():
    with pytest.raises(Refusal, match="only 1 loaded"):
        fight(gunfight(1, edition="3e"), all_out="double")


@pytest.mark.parametrize(("ammo", "magazine"), [(2, 30), (30, 2)])
def test_the_last_two_rounds_come_before_the_other_hands_knife(ammo, magazine):
    gear = [{"weapon": "w1", "held": True}, {"weapon": "w2", "held": True, "off_hand": True}]
    fought = fight(
        gunfight(ammo, KNIFE, state={"gear": gear}, edition="3e", shots=magazine), all_out="double"
    )
    assert [struck.blow.strike.weapon.name for struck in fought.blows] == ["Gun", "Gun"]
