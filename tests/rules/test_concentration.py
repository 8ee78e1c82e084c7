"""One blow calls for one Will roll, however many ways it troubles a caster."""

import pytest

from hexbattle.battle.actions.bodily import Slam
from tests.support.guns import dummy, field, fire, gunner, rolled
from tests.support.wrestling import rolls_of, tried

AT = [4, 6]
CASTER = AT, dummy(), {"casting": {"spell": "S", "energy": 1, "radius": 1, "turns": 1}}
VENOM = {"damage": "2 tox"}
KEEPS = {"concentration": 5, "fragment": 5, "location": 10}


@pytest.mark.parametrize(
    ("mode", "aim", "choices"),
    [
        ({"damage": "2 pi", "rof": 3, "shots": 3}, "B", {}),
        ({"damage": "2 pi", "follow_up": VENOM}, "B", {}),
        ({"follow_up": VENOM}, "B", {"defense": "dodge"}),
        ({"damage": "1d+1 cr ex [1d]", "follow_up": VENOM}, AT, {}),
        ({"damage": "1d+1 cr ex"}, AT, {"divers": ("B",)}),
        ({"damage": "1d+1 cr ex"}, "B", {"defense": "dodge"}),
        ({"area": 2, "follow_up": {"effect": "deafened"}}, AT, {"divers": ("B",)}),
    ],
)
def test_a_burst_a_venom_or_a_blast(mode, aim, choices):
    done = fire(field(gunner(14, **mode), CASTER), aim, KEEPS, **choices)
    assert rolled(done).count("concentration") == 1


def test_a_blast_that_does_not_hurt_calls_for_none():
    done = fire(field(gunner(14, damage="1d cr ex"), (AT, dummy(dr=6), CASTER[2])), AT)
    assert "concentration" not in rolled(done)


@pytest.mark.parametrize("defense", ["dodge", "none"])
def test_a_slam(defense):
    done = tried(field({"st": 30}, CASTER), Slam("A", "B", defense=defense), damage=3, **KEEPS)
    assert [key for key, _ in rolls_of(done)].count("concentration") == 1
