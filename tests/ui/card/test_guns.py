"""Bursts, grenades, cones and venom in the window."""

from hexbattle.hexes import Hex
from hexbattle.storage import starter
from hexbattle.ui.figure import readings
from hexbattle.ui.projector.control import Projector
from tests.support.battles import battle, figure
from tests.support.card import CardUser, click
from tests.support.guns import dummy, field, gunner

SMG = gunner(damage="1d pi", rof=10, rcl=2, shots=30)
GRENADE = gunner(14, damage="2d+10 cr ex", thrown=True)


def magazine(gm):
    shooter = gm.figure("A")
    return readings.weapon(shooter, shooter.held[0], gm.session.battle.rules).note


def test_a_burst_takes_three_clicks_and_the_panel_shows_what_is_left(open_window):
    gm = CardUser(open_window(field(SMG, [4, 6])))
    gm.aim_at("B")
    gm.type_dice(attack=9, defense=12)
    gm.next()
    assert "3 hits" in gm.card.story.text()
    gm.next()
    assert magazine(gm) == "20 of 30 loaded" and gm.hp("B") < 98


def test_fewer_shots_change_the_odds_and_the_gun_can_be_topped_up(open_window):
    gm = CardUser(open_window(field(SMG, [4, 6])))
    gm.aim_at("B")
    before = gm.card.form.odds.numbers.values[0].text()
    gm.fill(gm.card.form.chips.field("shots"), 3)
    gm.press("Tab")
    assert gm.card.form.odds.numbers.values[0].text() != before
    gm.type_dice(attack=15)
    for _ in range(4):  # Roll, Apply, and the ends of both turns
        gm.next()
    assert magazine(gm) == "27 of 30 loaded"
    gm.choose_action("Top up")
    gm.next()
    assert magazine(gm) == "30 of 30 loaded"


def test_a_top_up_is_found_as_a_reload_and_n_applies_it_and_r_goes_on_with_it(open_window):
    gm = CardUser(open_window(field(gunner(damage="1d pi", shots=5, reload=2, reload_each=True), [4, 6])))
    gm.aim_at("B")
    gm.type_dice(attack=15)
    gm.next()
    gm.press("N")
    gm.press("N")
    gm.press("Space")
    gm.card.listing.search.setText("reload")
    gm.press("Return")
    gm.press("N")
    gm.press("N")
    assert magazine(gm) == "4 of 5 loaded"
    gm.press("R")
    assert magazine(gm) == "5 of 5 loaded"


def test_a_grenade_takes_four_clicks_and_is_one_step(open_window, qtbot):
    lurker = [12, 7], dummy(), {"hidden": True}
    start = field(GRENADE, [12, 6], [14, 6], lurker)
    start = start.with_figures(start.figure("C").but(side="party"))
    gm = CardUser(open_window(start))
    gm.window.action("projector.show").trigger()
    players = gm.window.findChild(Projector).show.window
    gm.choose_action("Gun")
    gm.mouse.click(Hex(11, 6))
    assert [line[0] for line in gm.card.action_form.victims.lines] == ["C (ally)", "B", "D"]
    gm.type_dice(attack=9)
    gm.next()
    assert [line[:3] for line in gm.card.story.text().splitlines()[-3:]] == ["B: ", "C: ", "D: "]
    gm.next()
    assert all(gm.hp(name) < 100 for name in "BCD") and len(gm.session.document.log) == 4
    qtbot.waitUntil(lambda: Hex(11, 6) in players.scene.flash.hexes)
    assert [bool(event.seen) for event in gm.session.document.log] == [True, True, True, False]
    gm.session.document.undo()
    assert gm.session.battle.figures == start.figures and not players.scene.flash.hexes


def test_a_click_on_a_foe_with_a_grenade_in_hand_shows_the_template_and_offers_a_dive(open_window):
    gm = CardUser(open_window(field(GRENADE, [12, 6], [13, 6])))
    gm.aim_at("B")
    chips = gm.card.action_form.chips
    click(chips.chip("all_dive"))
    click(chips.chip("dive:C"))
    gm.type_dice(attack=9)
    gm.next()
    gm.next()
    assert [gm.figure(name).posture for name in "BC"] == ["lying", "standing"]


def monster(name, place):
    return battle(
        figure("A", [4, 6], "foes", starter.character(name)),
        figure("B", place, "party", dummy(dx=1), own_dice=True),
        rules={"edition": "4e"},
    )


def test_a_spiders_bite_asks_for_the_roll_against_its_venom(open_window):
    gm = CardUser(open_window(monster("Giant spider", [5, 6])))
    gm.aim_at("B")
    assert "HT-2" in gm.card.form.odds.damage.text()
    gm.type_dice(attack=9, defense=15, damage=3)
    gm.next()
    assert (gm.card.flow.pending.question.slot.key, gm.card.flow.pending.question.score) == ("resist", 8)
    gm.type_dice(resist=12)
    gm.next()
    gm.next()
    assert 82 <= gm.hp("B") <= 92


def test_a_dragon_breathes_a_cone(open_window):
    gm = CardUser(open_window(monster("Young dragon", [10, 6])))
    gm.aim_at("B")
    gm.type_dice(attack=8)
    gm.next()
    gm.next()
    assert gm.hp("A") == 28 and 82 <= gm.hp("B") <= 97
