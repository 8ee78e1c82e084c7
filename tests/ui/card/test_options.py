"""The options of attack and defense, as chips on the card."""

import pytest

from tests.support.battles import BOW, SPEAR, SWORD, duel, twin, weapon
from tests.support.card import CardUser, click
from tests.support.looks import clipped

ALL_OUT = ["skill", "damage", "double", "feint"]


def aiming(open_window, a, b=None, **more):
    gm = CardUser(open_window(duel(a | {"speed": 7}, b, **({"edition": "4e"} | more))))
    gm.aim_at("B")
    return gm


@pytest.mark.parametrize(
    ("arm", "more", "attacks", "defenses"),
    [
        (SWORD, {"edition": "3e"}, ALL_OUT, []),
        (SWORD, {}, [*ALL_OUT, "deceptive", "telegraphic", "rapid_strike", "mighty_blow"], ["feverish"]),
        (BOW, {"yards": 5}, ["skill", "chinks"], ["feverish", "drop"]),
    ],
)
def test_only_what_applies_is_shown(open_window, arm, more, attacks, defenses):
    form = aiming(open_window, twin(arm), **more).card.form
    assert (form.chips.keys(), form.scores.options.keys()) == (attacks, defenses)


def test_one_click_takes_the_best_depth_of_deception_and_it_can_be_changed(open_window):
    gm = aiming(open_window, twin(skill=20), twin(skill=18))
    plain = gm.card.form.odds.numbers.values[0].text()
    gm.chip("deceptive")
    assert gm.card.flow.draft.orders.options == {"deceptive": 3}
    assert int(gm.card.form.odds.numbers.values[0].text()[:-1]) > int(plain[:-1])
    gm.card.form.chips.field("depth").setFocus()
    gm.press("Down")
    gm.type_dice(attack=14, defense=11, damage=3)
    gm.next()
    gm.next()
    (event,) = gm.session.document.log
    assert (event.headline.options, event.headline.result) == ("deceptive", "hit")


def test_an_option_gives_way_to_its_opposite_and_to_a_maneuver_that_it_cannot_go_with(open_window):
    gm = aiming(open_window, twin(skill=16))
    for key in ("deceptive", "telegraphic", "mighty_blow", "skill"):
        gm.chip(key)
    assert gm.card.flow.draft.orders.options == {"telegraphic": 1}


def test_the_defender_has_chips_of_its_own(open_window):
    gm = aiming(open_window, twin())
    click(gm.card.form.scores.options.chip("feverish"))
    assert gm.card.form.scores.defense_total.text() == "= 12"


def test_extra_attacks_are_on_from_the_start(open_window):
    assert aiming(open_window, twin(traits=["extra_attack 2"])).card.flow.draft.blows == 3


def test_a_bane_is_a_chip_that_the_odds_follow(open_window):
    gm = aiming(open_window, twin(), twin(traits=["vulnerability silver 4"]))
    plain = float(gm.card.form.odds.numbers.values[2].text())
    gm.chip("bane:silver")
    assert float(gm.card.form.odds.numbers.values[2].text()) > 3 * plain


def test_the_best_options_include_deception_and_a_stowed_weapon(open_window, qtbot):
    rapier, mace = weapon("Rapier", "thr+1 imp"), weapon("Mace", "sw+3 cr")
    bones = twin(skill=18, traits=["homogenous", "vulnerability cr 2"])
    gm = aiming(open_window, twin(rapier, mace, skill=18), bones, hit_locations=False)
    click(gm.card.best)
    qtbot.waitUntil(lambda: not gm.card.ranking.is_working, timeout=20_000)
    best = next(way for way in gm.card.ranking.shown if not way.orders.all_out)
    assert (best.orders.first.weapon.name, best.needs_drawing) == ("Mace", True)
    assert any(way.orders.options.get("deceptive", 0) > 1 for way in gm.card.ranking.shown)


def test_the_fullest_card_fits_in_russian(russian, open_window):
    gm = aiming(open_window, twin(SPEAR, skill=18), twin(skills={"Acrobatics": 12}))
    gm.chip("deceptive")
    assert clipped(gm.card) == []
    assert gm.card.scroll_area.verticalScrollBar().maximum() == 0
