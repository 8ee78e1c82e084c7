"""What the card offers when the foe is out of reach, and what it remembers of the last attack."""

from tests.support.battles import SWORD, battle, duel, figure, twin
from tests.support.card import click

LONG_SWORD = SWORD | {
    "modes": [
        {"name": "cut", "damage": "sw+1 cut", "reach": "1"},
        {"name": "thrust", "damage": "thr+2 imp", "reach": "1,2"},
    ]
}


def test_one_step_with_the_longer_reach_beats_two_with_a_penalty(table):
    gm = table(duel(twin(LONG_SWORD), yards=3, edition="4e", tactical=True))
    gm.press("R")
    assert (gm.figure("A").steps, gm.card.flow.draft.blow().skill.total) == (1, 14)


def test_moving_up_does_not_stop_behind_another_foe(table):
    spear = SWORD | {"modes": [{"name": "thrust", "damage": "thr+2 imp", "reach": "1,2"}]}
    foes = figure("B", [6, 6], "foes", facing=3), figure("Between", [5, 6], "foes", facing=3)
    gm = table(battle(figure("A", [4, 5], "party", twin(spear)), *foes, rules={"tactical": True}))
    gm.aim_at("B")
    gm.press("R")
    assert gm.figure("A").steps and not gm.card.flow.draft.situation.foes_between


def test_the_penalty_of_moving_up_is_on_the_button(table):
    gm = table(duel(twin(skill=12), yards=4, edition="4e", tactical=True))
    gm.press("T")
    assert gm.card.next.text() == "Move up, to attack at −4"
    gm.next()
    assert gm.card.flow.draft.blow().skill.total == 8


def test_a_foe_far_off_gets_an_offer_to_advance_and_no_odds(table):
    gm = table(duel(yards=40, map={"width": 60}))
    gm.press("T")
    assert not gm.card.form.odds.isVisible()
    assert gm.card.next.text() == "Advance on the foe"
    gm.press("Return")
    assert (gm.figure("A").hex.distance(gm.figure("B").hex), gm.card.next.text()) == (35, "End turn")


def test_repeat_offers_the_advance_before_it_takes_it(table):
    gm = table(duel(yards=40, map={"width": 60}))
    gm.press("R")
    assert gm.figure("A").moved == 0
    gm.press("R")
    assert gm.figure("A").moved == 5


def attack_again(gm, part):
    gm.aim_at("B")
    gm.click_part(part)
    gm.type_dice(attack=16)
    gm.next()
    gm.next()
    gm.press("N", "N", "T")


def test_a_disarm_is_not_remembered(table):
    gm = table()
    attack_again(gm, "weapon")
    assert gm.card.flow.draft.blow().at == "torso"


def test_a_remembered_part_is_shown(table):
    gm = table()
    attack_again(gm, "near_leg")
    assert gm.card.flow.draft.blow().at == "near_leg"
    assert gm.card.form.remembered.isVisible()
    click(gm.card.form.outline, gm.card.form.outline.shape_center("vitals").toPoint())
    assert not gm.card.form.remembered.isVisible()
