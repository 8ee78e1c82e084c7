"""House rules: how they are read, and the corners of how they play."""

import pytest
from pydantic import ValidationError

from hexbattle.rules.book.house import House, value_at
from hexbattle.rules.defense import block_score
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text.events import details
from tests.support.battles import SPEAR, duel, twin, weapon
from tests.support.fights import fight, judged

BARE = twin(hp=60, armor=[])


def club(damage, **more):
    return twin(weapon("Club", damage), skill=20, **more)


def told(fought):
    return " · ".join(details(fought.change.events[0]))


@pytest.mark.parametrize("written", [1.5, "1.5", "1,5", "3/2", " x1.5", "×1,5"])
def test_a_multiplier_is_read_however_it_is_written(written):
    assert House.read({"wounding": {"imp": written}}) == House.read({"wounding": {"imp": 1.5}})


@pytest.mark.parametrize(
    ("house", "where"),
    [
        ({"graze": 0}, ("graze",)),
        ({"nick": "3/2"}, ("nick",)),
        ({"graze": "1/0"}, ("graze",)),
        ({"average_die": True}, ("average_die",)),
        ({"wounding": {"cut": -1}}, ("wounding", "cut")),
        ({"wounding": {"slash": 2}}, ("wounding", "slash")),
        ({"wounding": 2}, ("wounding",)),
        ({"shock_cap": -1}, ("shock_cap",)),
        ({"criticals": {"body": {"19": {}}}}, ("criticals", "body", "19")),
        ({"criticals": {"body": {"7": {"effect": "explodes"}}}}, ("criticals", "body", "7", "effect")),
        ({"locations": {"tail": {"to_hit": -3}}}, ("locations", "tail")),
        ({"random_location": {"10": "weapon"}}, ("random_location", "10")),
        ({"cuting": 2}, ("cuting",)),
    ],
)
def test_a_bad_value_is_refused_at_its_place(house, where):
    with pytest.raises(ValidationError) as refused:
        RuleSet(house=house)
    assert refused.value.errors()[0]["loc"][: 1 + len(where)] == ("house", *where)


def test_a_change_is_made_and_reset_alone():
    house = House().with_change(("wounding", "cut"), "2").with_change(("graze",), "1/3")
    assert house.written() == {"wounding": {"cut": 2}, "graze": "1/3"}
    book = RuleSet(house=house.without(("wounding", "cut"))).book
    assert (value_at(book, ("wounding", "cut")), value_at(book, ("graze",))) == (1.5, "1/3")


@pytest.mark.parametrize(
    ("at", "kind", "injury"), [("near_leg", "imp", 4), ("near_leg", "pi", 12), ("torso", "imp", 12)]
)
def test_a_locations_own_multiplier_replaces_the_ordinary_one_of_the_house(at, kind, injury):
    battle = duel(club(f"1d {kind}"), BARE, edition="4e", house={"wounding": {kind: 3}})
    assert fight(battle, {"damage": 4}, at=at).injury == injury


def test_a_third_is_exact():
    battle = duel(club("1d+3 cut"), BARE, house={"wounding": {"cut": "1/3"}})
    fought = fight(battle, {"damage": 6})
    assert fought.injury == 3
    assert "×⅓ = 3" in told(fought)


def test_the_houses_penalty_holds_with_a_shield_too():
    battle = duel(twin(SPEAR), twin(shield="small"), house={"locations": {"shield_arm": {"to_hit": -3}}})
    assert judged(battle, at="shield_arm").skill.total == 11


@pytest.mark.parametrize(("attack", "all_out", "injury"), [(10, None, 0), (10, "damage", 4), (3, None, 2)])
def test_armor_beats_the_average_with_its_bonus_but_not_a_critical(attack, all_out, injury):
    battle = duel(club("1d+2 cr"), twin(armor=[{"dr": 6}]), house={"armor_beats_average": True})
    fought = fight(battle, {"attack": attack, "damage": 6}, all_out=all_out)
    assert fought.injury == injury
    assert ("its average does not pass DR 6" in told(fought)) == (injury == 0)


def test_a_fumbled_half_blow_is_half_whatever_a_graze_is():
    battle = duel(club("1d+4 cr", armor=[]), damage="fixed", house={"graze": "1/4"})
    assert fight(battle, {"attack": 18, "fumble": 6}).attacker.lost == 4


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"times": 2, "text": "Between the {plates}"}, "critical table 7: Between the {plates}"),
        ({"times": 1.5, "dr": "none"}, "critical table 7: damage ×1.5; DR does not count"),
    ],
)
def test_a_row_of_ones_own_is_read_out(row, words):
    battle = duel(club("1d cr"), BARE, house={"criticals": {"body": {"7": row}}})
    assert words in told(fight(battle, {"attack": 3, "critical": 7}))


def test_a_fumble_of_ones_own():
    battle = duel(house={"fumbles": {"9": {"effect": "falls", "text": "Slips in the mud"}}})
    fought = fight(battle, {"attack": 18, "fumble": 9})
    assert fought.attacker.posture == "lying"
    assert "Slips in the mud" in told(fought)


def test_one_point_of_fourth_edition_can_be_had_in_third():
    plain, mixed = (judged(duel(house=house), defense="dodge") for house in ({}, {"dodge_from": "speed"}))
    assert (plain.tries[0].active, mixed.tries[0].active) == (5, 8)


@pytest.mark.parametrize("parries", [True, False])
@pytest.mark.parametrize(("edition", "gain"), [("3e", 2), ("4e", 0)])
def test_the_switch_for_block_is_third_editions_whatever_the_house_does_to_parries(edition, gain, parries):
    def block(is_on):
        rules = {"edition": edition, "block_two_thirds": is_on, "house": {"two_thirds_parries": parries}}
        ground = duel(twin(shield="small", skills={"Shield": 12}), **rules)
        return block_score(ground.figure("A"), ground.rules)

    assert block(True) - block(False) == gain
