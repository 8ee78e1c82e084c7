import pytest

from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.fight.maneuvers import movement_limit
from hexbattle.battle.fight.readying import drop, pressing, readyings
from hexbattle.battle.fight.turns import end_turn
from hexbattle.messages import Problem, Refusal
from hexbattle.rules import hands
from hexbattle.rules.character import MOST_WEAPONS
from hexbattle.rules.table import Table
from tests.support.battles import AXE, BOW, KNIFE, SWORD, battle, duel, figure, twin, weapon
from tests.support.fights import do

CROSSBOW = weapon("Crossbow", "thr+4 imp", None, mode={"range": "x20/x25", "two_handed": True})
PIKE = weapon("Pike", "thr+3 imp", "1,2*")
BITE = weapon("Bite", "thr cut", natural=True)
EMPTY_HANDS = {"gear": []}


def holding(**state):
    return {"gear": [{"weapon": "w1", "held": True, **state}]}


def choices(fight):
    return [(r.task, r.weapon and r.weapon.name) for r in readyings(fight, fight.figure("A"))]


def take(fight, task, force=False):
    choice = next(r for r in readyings(fight, fight.figure("A")) if r.task == task)
    return do(fight, Ready("A", readying=choice), force)


def next_round(fight):
    return end_turn(end_turn(fight, Table()).battle, Table()).battle


def with_ground(sheet, *lying, **state):
    dropped = [{"weapon": thing, "hex": place, "owner": owner} for thing, place, owner in lying]
    return battle(figure("A", [2, 6], "party", sheet, **state), figure("B", [9, 6], "foes"), dropped=dropped)


def held(fight):
    return [weapon.name for weapon in fight.figure("A").held]


def test_the_choices_come_most_pressing_first():
    lying = (SWORD, [3, 6], ""), (PIKE, [4, 6], "")
    fight = with_ground(twin(AXE, KNIFE, shield="small"), *lying, **holding(readies=1), shield_ready=False)
    assert choices(fight) == [
        ("ready", "Axe"),
        ("shield", None),
        ("pick_up", "Broadsword"),
        ("draw", "Large knife"),
        ("draw_off_hand", "Large knife"),
        ("stow", "Axe"),
    ]


@pytest.mark.parametrize(
    ("fight", "needed"),
    [
        (duel(twin(SWORD, KNIFE)), None),
        (duel(twin(BOW), a_state=holding(fired=1)), ("reload", "Bow")),
        (duel(twin(BOW | {"ammo": 0}, KNIFE), a_state=holding(fired=1)), ("draw", "Large knife")),
        (duel(twin(BOW | {"ammo": 0}), a_state=holding(fired=1)), None),
        (duel(twin(PIKE), yards=2), ("grip", "Pike")),
        (duel(twin(PIKE), yards=3), None),
        (with_ground(twin(), (AXE, [2, 6], "A")), None),
        (with_ground(twin(), (KNIFE, [2, 6], "B"), (AXE, [2, 6], "A"), **EMPTY_HANDS), ("pick_up", "Axe")),
        (with_ground(twin(), (AXE, [2, 6], "B"), **EMPTY_HANDS), ("draw", "Broadsword")),
        (with_ground(twin(BITE), (AXE, [2, 6], "B")), None),
    ],
)
def test_what_is_pressing(fight, needed):
    found = pressing(fight, fight.figure("A"))
    assert (found and (found.task, found.weapon.name)) == needed


def test_a_crossbow_takes_four_turns_standing_still():
    fight = duel(twin(CROSSBOW), a_state=holding(fired=1))
    for left in (3, 2, 1, 0):
        fight = take(fight, "reload")
        archer = fight.figure("A")
        assert (hands.reload_left(archer, archer.held[0]), movement_limit(fight, archer)) == (left, 0)
        fight = next_round(fight)
    assert movement_limit(fight, fight.figure("A")) == 5


@pytest.mark.parametrize(
    ("sheet", "state", "why"),
    [
        (twin(CROSSBOW), {"steps": 1}, "on the move"),
        (twin(BOW | {"ammo": 0}), {}, "no ammunition"),
        (twin(BOW), {"has_acted": True}, "already acted"),
        (
            twin(BOW),
            {"effects": [{"kind": "crippled", "limb": f"{s}_arm"} for s in ("weapon", "shield")]},
            "both arms",
        ),
    ],
)
def test_a_refused_reload_can_be_forced(sheet, state, why):
    fight = duel(sheet, a_state=holding(fired=1) | state)
    with pytest.raises(Refusal, match=why):
        take(fight, "reload")
    assert take(fight, "reload", force=True).figure("A").states[0].reloading == 1


def test_two_readies_take_two_turns():
    fight = take(duel(twin(AXE), a_state=holding(readies=2)), "ready")
    assert fight.figure("A").states[0].readies == 1
    assert take(next_round(fight), "ready").figure("A").states[0].readies == 0


def test_a_grip_changes_the_reach():
    pikeman = take(duel(twin(PIKE)), "grip").figure("A")
    assert hands.reach_now(pikeman, pikeman.held[0], pikeman.held[0].modes[0]) == (2,)


def test_drawing_stows_what_that_hand_held():
    fight = duel(twin(SWORD, KNIFE, CROSSBOW))
    assert held(take(fight, "draw")) == ["Large knife"]
    both = next_round(take(fight, "draw_off_hand"))
    assert held(both) == ["Broadsword", "Large knife"]
    assert held(take(both, "draw")) == ["Crossbow"]


def test_with_the_weapon_arm_crippled_the_other_hand_draws():
    fight = duel(a_state=EMPTY_HANDS | {"effects": [{"kind": "crippled", "limb": "weapon_arm"}]})
    assert take(fight, "draw").figure("A").states[0].off_hand


def test_a_dropped_bow_is_picked_up_unloaded():
    fight = duel(twin(BOW))
    fight = drop(fight, "A", fight.figure("A").held[0]).battle
    assert held(fight) == [] and not fight.figure("A").has_acted
    fight = take(fight, "pick_up")
    assert (held(fight), fight.dropped, choices(fight)[0]) == (["Bow"], (), ("reload", "Bow"))


def test_a_picked_up_weapon_does_not_take_anothers_id():
    fighter = take(with_ground(twin(SWORD), (AXE | {"id": "w1"}, [2, 6], "")), "pick_up").figure("A")
    assert [w.name for w in fighter.held] == ["Axe"] and len({w.id for w in fighter.character.weapons}) == 2


def test_a_full_sheet_takes_no_more_weapons():
    with pytest.raises(Problem, match="cannot carry"):
        take(with_ground(twin(*[KNIFE] * MOST_WEAPONS), (AXE, [2, 6], "")), "pick_up", force=True)
