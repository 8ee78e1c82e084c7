"""The players watch a tactic's choices, so an ally or a bystander that it cannot know of changes none."""

import pytest

from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.battle.tactics.outlook import Outlook
from hexbattle.battle.tactics.playing import play_turn
from hexbattle.battle.tactics.threats import Danger
from tests.support.battles import KNIFE, battle, figure, twin, weapon
from tests.support.fights import dice

HEAL = {"name": "Heal", "level": 16, "cost": "1-3", "heal": 2}
BALL = {"name": "Ball", "level": 18, "kind": "missile", "cost": "1+", "damage": "1d burn ex", "skill": "DX"}
GRENADE = weapon("Grenade", "2d cr ex", None, mode={"range": "x3", "thrown": True})
NIGHT = {"fog": True, "light": -10, "lighting": True}


def mage(spell):
    return twin(KNIFE, dx=16, spells=[spell], traits=["magery 3"])


def choices(scene):
    return [plan.action for plan in play_turn(scene, dice(attack=16)).plans]


@pytest.mark.parametrize(
    ("state", "foe_at", "ally_hp"),
    [({"tactic": "cautious", "hp": 4}, [3, 6], 13), ({"character": mage(HEAL)}, [20, 6], 3)],
    ids=["giving up", "healing"],
)
def test_a_hidden_ally_changes_no_choice(state, foe_at, ally_hp):
    known = figure("A", [2, 6], "foes", **state), figure("B", foe_at, facing=3)
    ally = figure("C", [2, 7], "foes", hp=ally_hp)
    alone = choices(battle(*known))
    assert choices(battle(*known, ally)) != alone
    assert choices(battle(*known, ally | {"hidden": True})) == alone


def test_a_hidden_ally_is_not_counted_on_to_keep_a_foe_busy():
    def danger(*more):
        scene = battle(figure("A", [2, 6], "foes"), figure("B", [5, 6]), *more)
        return Danger(Outlook(scene, scene.figure("A"), at_the_table=True)).guarded

    ally = figure("C", [6, 6], "foes")
    assert danger(ally) < danger() == danger(ally | {"hidden": True})


@pytest.mark.parametrize(
    ("state", "foe_at", "bystander_at"),
    [
        ({"tactic": "plain"}, [20, 6], [7, 6]),
        ({"character": mage(BALL)}, [14, 6], [16, 6]),
        ({"character": twin(GRENADE, skill=18), "tactic": "plain"}, [14, 6], [16, 6]),
    ],
    ids=["a way", "a spell", "a grenade"],
)
def test_a_bystander_in_the_fog_changes_no_choice(state, foe_at, bystander_at):
    known = figure("A", [2, 6], **state), figure("B", foe_at, "foes", light=0.5)
    bystander = figure("C", bystander_at, "bystanders")
    scene, alone = battle(*known, bystander, map=NIGHT), choices(battle(*known, map=NIGHT))
    assert seen_ids(scene) == {"A", "B"}
    assert choices(battle(*known, bystander, map=NIGHT | {"fog": False})) != alone
    assert choices(scene) == alone
