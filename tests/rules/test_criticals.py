"""Every row of the critical and fumble tables.

The blow is 1d+5 crushing against DR 5 and HP 40, so that nothing else comes of it. A rolled die shows 3.
"""

import pytest

from hexbattle.text import events
from tests.support.battles import BOW, KNIFE, SWORD, duel, twin, weapon
from tests.support.fights import after_turns, fight, judged

ARMOR = [{"dr": 5, "covers": ["torso", "head", "arms", "legs"]}]


def critical(total, at, edition="3e", damage="rolled", kind="cr", state=None, adds=5, **rules):
    club = weapon("Club", f"1d+{adds} {kind}")
    victim = twin(hp=40, armor=ARMOR)
    battle = duel(twin(club, skill=20), victim, b_state=state, edition=edition, damage=damage, **rules)
    return fight(battle, {"attack": 3, "critical": total, "damage": 3}, at=at)


def result(fought):
    marks = fought.conditions - {"shock", "lying"}
    return fought.injury, " ".join(sorted(marks | ({"disarmed"} if fought.battle.dropped else set())))


def rows(*table):
    return [(total, injury, marks) for totals, injury, marks in table for total in totals]


@pytest.mark.parametrize(
    ("total", "injury", "marks"),
    rows(
        ((3, 6, 18), 9, ""),
        ((4, 5, 16, 17), 6, ""),
        ((7, 13, 14), 4, "stunned"),
        ((8, 9, 10, 11), 4, ""),
        ((12,), 4, "disarmed"),
        ((15,), 7, ""),
    ),
)
def test_fixed_body(total, injury, marks):
    assert result(critical(total, "torso", damage="fixed")) == (injury, marks)


@pytest.mark.parametrize(
    ("total", "injury", "marks"),
    rows(
        ((3, 18), 9, ""),
        ((4, 5, 16, 17), 6, ""),
        ((6,), 7, "stunned"),
        ((7,), 9, "eye_blinded"),
        ((8,), 4, "dazed"),
        ((9, 10, 11), 4, ""),
        ((12, 13), 4, "deafened"),
        ((14,), 4, "disarmed"),
        ((15,), 7, ""),
    ),
)
def test_fixed_head(total, injury, marks):
    assert result(critical(total, "head", damage="fixed")) == (injury, marks)


@pytest.mark.parametrize(
    ("total", "injury", "marks"),
    rows(
        ((3, 18), 3, "unconscious"),
        ((4, 13), 8, ""),
        ((5, 17), 19, ""),
        ((6, 16), 11, ""),
        ((7,), 3, "stunned"),
        ((8, 9, 10, 11, 12, 14), 3, ""),
        ((15,), 3, "disarmed"),
    ),
)
def test_rolled_body(total, injury, marks):
    assert result(critical(total, "torso")) == (injury, marks)


@pytest.mark.parametrize(
    ("total", "injury", "marks"),
    rows(((3, 18), 19, ""), ((8, 12, 14), 3, "crippled disarmed stunned")),
)
def test_rolled_body_on_a_limb(total, injury, marks):
    assert result(critical(total, "weapon_arm")) == (injury, marks)


@pytest.mark.parametrize(
    ("total", "injury", "marks"),
    rows(
        ((3,), 3, "dead"),
        ((4, 5), 3, "unconscious"),
        ((6,), 3, "blinded stunned"),
        ((7,), 3, "eye_blinded stunned"),
        ((8,), 3, "dazed"),
        ((9, 10, 11), 3, ""),
        ((12, 13), 3, "deafened"),
        ((14,), 3, "disarmed"),
        ((15, 16, 17, 18), 3, "stunned"),
    ),
)
def test_rolled_head(total, injury, marks):
    assert result(critical(total, "head")) == (injury, marks)


@pytest.mark.parametrize(("total", "injury"), [(12, 1), (13, 2)])
def test_a_rolled_cut_to_the_head_scars_and_injures_little(total, injury):
    assert result(critical(total, "head", kind="cut")) == (injury, "scarred")


@pytest.mark.parametrize(
    ("total", "injury", "marks"),
    rows(
        ((3, 18), 19, ""),
        ((4, 17), 6, ""),
        ((5, 16), 11, ""),
        ((6, 15), 6, ""),
        ((7, 8, 9, 10, 11, 13, 14), 3, ""),
        ((12,), 3, "disarmed"),
    ),
)
def test_fourth_edition_body(total, injury, marks):
    fought = critical(total, "torso", "4e")
    assert result(fought) == (injury, marks)
    assert ("knockdown" in fought.rolls) == (total in (7, 13, 14))


@pytest.mark.parametrize(
    ("total", "injury", "marks"),
    rows(
        ((3,), 11, ""),
        ((4, 5, 17), 5, ""),
        ((6, 7), 32, "eye_blinded reeling"),
        ((8,), 3, "dazed"),
        ((9, 10, 11), 3, ""),
        ((12, 13), 3, "deafened"),
        ((14,), 3, "disarmed"),
        ((15,), 6, ""),
        ((16,), 11, ""),
        ((18,), 19, ""),
    ),
)
def test_fourth_edition_head(total, injury, marks):
    fought = critical(total, "head", "4e")
    assert result(fought) == (injury, marks)
    assert fought.scores["knockdown"] == {4: 8, 5: 8, 6: 3, 7: 3}.get(total, 13)


def test_from_behind_the_eye_cannot_be_struck():
    fought = critical(7, "head", damage="fixed", state={"facing": 0}, tactical=True)
    assert (fought.wound.location, *result(fought)) == ("head", 7, "stunned")


@pytest.mark.parametrize(("total", "at"), [(7, "torso"), (8, "weapon_arm"), (12, "head")])
def test_if_it_wounds_means_past_dr(total, at):
    assert result(critical(total, at, damage="fixed", adds=0)) == (0, "")


@pytest.mark.parametrize(
    ("edition", "adds", "penalty"),
    [("3e", 4, -6), ("3e", 6, -8), ("3e", 11, -10), ("4e", 11, -4), ("4e", 19, -8)],
)
def test_double_shock_never_lowers_it(edition, adds, penalty):
    """In fourth edition a victim of 40 HP feels a point of shock for every 4."""
    battle = critical(8, "torso", edition, "fixed", adds=adds).battle
    assert judged(battle, "B", "A").skill.modifiers["shock"] == penalty


@pytest.mark.parametrize(("damage", "turns"), [("fixed", 3), ("rolled", 6)])
def test_a_numbed_limb_comes_back_by_itself(damage, turns):
    battle = after_turns(critical(8, "near_leg", damage=damage).battle, 2 * turns - 1)
    assert battle.current.id == "B"
    assert battle.current.crippled == {"near_leg"}
    assert not after_turns(battle).figure("B").crippled


def test_a_dazed_figure_loses_one_turn_and_defends_normally():
    battle = critical(8, "head", damage="fixed").battle
    assert judged(battle).tries[0].active == 7
    assert "must Do Nothing" in str(judged(after_turns(battle), "B", "A").refusal)
    assert judged(after_turns(battle, 3), "B", "A").refusal is None


@pytest.mark.parametrize(("die", "dropped"), [(3, "Broadsword"), (4, "Large knife")])
def test_of_two_weapons_a_die_picks(die, dropped):
    gear = [{"weapon": "w1", "held": True}, {"weapon": "w2", "held": True, "off_hand": True}]
    battle = duel(twin(skill=20), twin(SWORD, KNIFE, hp=40), b_state={"gear": gear}, damage="fixed")
    fought = fight(battle, {"attack": 3, "critical": 14, "side": die}, at="head")
    assert [lying.weapon.name for lying in fought.battle.dropped] == [dropped]


def fumbled(total, sheet=None, **rolls):
    fought = fight(duel(sheet), {"attack": 18, "fumble": total, "damage": 1, **rolls})
    attacker = fought.attacker
    return {
        "has": len(attacker.character.weapons),
        "on_ground": len(fought.battle.dropped),
        "lost": attacker.lost,
        "unready": any(state.readies for state in attacker.states),
        "effects": [effect.kind for effect in attacker.effects],
        "posture": attacker.posture,
    }


UNHARMED = {"has": 1, "on_ground": 0, "lost": 0, "unready": False, "effects": [], "posture": "standing"}


@pytest.mark.parametrize(
    ("totals", "change"),
    [
        ((3, 4, 17, 18), {"has": 0}),
        ((5,), {"lost": 6}),
        ((6,), {"lost": 3}),
        ((7, 13), {"effects": ["off_balance"]}),
        ((8, 12), {"unready": True}),
        ((9, 10, 11, 14), {"has": 0, "on_ground": 1}),
        ((15,), {"has": 0, "on_ground": 1, "effects": ["crippled"]}),
        ((16,), {"posture": "lying"}),
    ],
)
def test_fumbles(totals, change):
    for total in totals:
        assert fumbled(total) == UNHARMED | change


def test_an_archer_does_not_fall():
    assert fumbled(16, twin(BOW)) == UNHARMED | {"effects": ["off_balance"]}


@pytest.mark.parametrize("total", [3, 8, 9])
def test_unarmed_a_result_about_the_weapon_hurts_the_hand(total):
    assert fumbled(total, twin() | {"weapons": []}, self_injury=5) == UNHARMED | {"has": 0, "lost": 2}


def test_off_balance_lasts_until_the_next_turn():
    battle = after_turns(fight(duel(), {"attack": 18, "fumble": 7}).battle)
    assert judged(battle, "B", "A").tries[0].active == 5
    assert not after_turns(battle).figure("A").effects


@pytest.mark.parametrize("total", [3, 8, 10])
def test_the_log_does_not_say_that_a_bite_is_broken_or_dropped(total):
    wolf = twin(weapon("Bite", "1d cut", natural=True))
    (event, *_) = fight(duel(wolf), {"attack": 18, "fumble": total, "self_injury": 5}).change.events
    told = " ".join(events.details(event))
    assert f"fumble table {total}: an awkward blow" in told and "the weapon" not in told
