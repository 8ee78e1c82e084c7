"""Spells, First Aid and rest in the window, by mouse and keys."""

import json
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.events import Change
from hexbattle.battle.fight import care
from hexbattle.battle.fight.spells_on import end_spell
from hexbattle.battle.players.view import player_view
from hexbattle.battle.players.witness import witnessed
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.rules.character import Character
from hexbattle.rules.spells import SpellOn
from hexbattle.storage import starter
from hexbattle.text.events import details, headline
from hexbattle.ui.library.changes import changes_of
from tests.importers.test_spells import FIREBALL
from tests.support import editing
from tests.support.battles import battle, figure
from tests.support.card import CardUser, click
from tests.support.fights import dice


def party(round=1, **mage):
    return battle(
        figure("Mage", [2, 6], character=starter.character("Oswin").but(speed=9, **mage)),
        figure("Knight", [3, 6], hp=4),
        figure("Orc", [8, 6], "foes"),
        figure("Goblin", [9, 6], "foes"),
        rules={"edition": "4e"},
        round=round,
    )


@pytest.fixture
def gm(open_window):
    return CardUser(open_window(party()))


def cast(gm, total=9, **more):
    """Types the dice, where a GM would click Roll."""
    gm.type_dice(skill=total, **more)
    gm.next()
    gm.next()


def chips(gm, name):
    gm.session.select([name])
    QApplication.processEvents()
    return {chip.label.text(): chip for chip in gm.window.dock("figure").content.single.chips.chips}


def test_spells_are_a_part_of_the_list_with_level_cost_and_time(gm):
    listing = gm.card.listing
    headings = {listing.heading(n): line for n, line in enumerate(listing.shown) if listing.heading(n)}
    assert list(headings) == ["Spells", "Other actions"]
    assert (headings["Spells"].title, headings["Spells"].second_line) == (
        "Fireball",
        "level 15 · 0–5 FP · 1–3 turns",
    )


def test_spells_that_are_all_refused_come_last_and_say_why_first(open_window):
    state = party()
    mage = state.figure("Mage").but(stunned=True)
    shown = CardUser(open_window(state.with_figures(mage))).card.listing.shown
    spells = [line for line in shown if isinstance(line.action, Cast)]
    assert spells and shown[-len(spells) :] == spells
    assert all(line.reason and line.second_line.startswith(line.reason) for line in spells)


def test_the_cleric_heals_in_four_clicks(gm):
    gm.choose_action("Major Healing: Knight")
    click(gm.card.action_form.chips.chip("energy", 3))
    assert gm.card.action_form.notes.text() == "Skill 14\nCosts 3 FP of 11 · 1 turn\nHeals: 6"
    cast(gm)
    assert (gm.hp("Knight"), gm.figure("Mage").fatigue) == (10, 3)
    gm.session.document.undo()
    assert (gm.hp("Knight"), gm.figure("Mage").fatigue) == (4, 0)


def click_chip(gm, title, value):
    """One of the numbers on a spell's line in the list."""
    listing = gm.card.listing
    place = next(n for n, line in enumerate(listing.shown) if line.title.startswith(title))
    listing.list.scrollToItem(item := listing.list.item(place))
    chips = listing.shown[place].chips(listing.list.visualItemRect(item))
    click(listing.list.viewport(), chips[value].center())


def test_a_spell_with_more_energy_on_another_subject_takes_four_clicks(gm):
    gm.session.commit(Change(Msg("Hurt"), gm.session.battle.with_figures(gm.figure("Mage").but(lost=1))))
    click_chip(gm, "Major Healing: Knight", 3)
    gm.aim_at("Mage")
    cast(gm)
    assert (gm.figure("Mage").lost, gm.figure("Mage").fatigue, gm.hp("Knight")) == (0, 3, 4)


def test_an_area_with_a_radius_on_a_hex_takes_four_clicks(gm):
    click_chip(gm, "Blinding Glare", 3)
    gm.mouse.click(Hex(7, 6))
    cast(gm)
    (on,) = gm.figure("Mage").spells_on
    assert (on.at, on.radius) == ((7, 6), 3)


@pytest.mark.parametrize("title", ["Blinding Glare", "Sheet of Flame", "Explosive Fireball"])
def test_the_numbers_of_one_choice_stay_on_one_line(gm, title):
    gm.choose_action(next(line.title for line in gm.card.listing.shown if line.title.startswith(title)))
    QApplication.processEvents()
    chips = gm.card.action_form.chips
    key, first = ("energy", 2) if "Fireball" in title else ("radius", 1)
    chip, field = (w.mapTo(chips, w.rect().center()) for w in (chips.chip(key, first), chips.field(key)))
    assert abs(chip.y() - field.y()) <= 2 and chip.x() < field.x() < chips.width()


def test_a_spell_of_several_turns_is_aimed_before_it_is_begun(gm):
    gm.choose_action("Sleep: Orc")
    assert gm.figure("Mage").casting is None
    gm.aim_at("Goblin")
    gm.next()
    for _ in range(4):
        gm.card.end_turn()
    gm.choose_action("Sleep, turn 2 of 3: Goblin")
    assert gm.figure("Mage").casting.turns == 2


def test_each_figure_finds_its_list_at_the_top(gm):
    bar = gm.card.listing.list.verticalScrollBar()
    bar.setValue(60)
    gm.card.end_turn()
    QApplication.processEvents()
    assert bar.value() == 0 < bar.maximum()


def test_the_spider_of_the_crypt_has_the_venom_of_the_library():
    crypt = json.loads((Path(__file__).parents[2] / "maps" / "crypt.json").read_bytes())
    sheet = next(one["character"] for one in crypt["figures"] if one["name"] == "Giant spider")
    bite = Character.model_validate(sheet).weapons[0].modes[0]
    assert bite.follow_up and bite == starter.character("Giant spider").weapons[0].modes[0]


def test_a_fireball_grows_is_held_and_is_thrown(gm):
    gm.choose_action("Fireball")
    click(gm.card.action_form.chips.chip("energy", 4))
    gm.next()
    assert "casting: Fireball, 1 turn" in chips(gm, "Mage")
    for _ in range(4):
        gm.card.end_turn()
    gm.choose_action("Fireball, turn 2 of 2")
    cast(gm)
    assert gm.figure("Mage").fatigue == 3 and "in hand: 4d burn" in chips(gm, "Mage")
    for _ in range(4):
        gm.card.end_turn()
    gm.aim_at("Orc")
    gm.type_dice(attack=8, defense=16, damage=6)
    gm.next()
    gm.next()
    assert (gm.figure("Orc").lost, gm.figure("Mage").missile) == (4, None)


def test_an_area_shows_its_victims_as_its_radius_is_chosen(gm):
    gm.choose_action("Blinding Glare")
    gm.mouse.click(Hex(7, 6))
    click(gm.card.action_form.chips.chip("radius", 3))
    assert [line[0] for line in gm.card.action_form.victims.lines] == ["Orc", "Goblin"]
    assert "Skill 15, distance\xa0−3 = 12\nCosts 5 FP" in gm.card.action_form.notes.text()


def test_a_spell_is_shown_on_both_and_the_card_asks_whether_to_maintain_it(open_window):
    ward = starter.spells()["Stoneskin"].but(duration=1, level=14)
    gm = CardUser(open_window(party(spells=(ward,))))
    gm.choose_action("Stoneskin")
    gm.aim_at("Knight")
    cast(gm)
    assert "Stoneskin" in chips(gm, "Knight") and "Stoneskin → Knight, 1 turn" in chips(gm, "Mage")
    for _ in range(4):
        gm.card.end_turn()
    assert gm.card.title.text() == "Mage · Maintain Stoneskin"
    gm.next()
    assert (gm.figure("Mage").fatigue, gm.card.flow.job) == (4 + 2, None)
    click(chips(gm, "Knight")["Stoneskin"].cross)
    assert (gm.figure("Mage").spells_on, gm.figure("Knight").effects) == ((), ())


def test_after_a_long_fight_the_party_pays_is_bandaged_in_two_clicks_and_rests(open_window):
    gm = CardUser(open_window(party(round=12)))
    gm.window.action("fight.end").trigger()
    QApplication.processEvents()
    page = gm.window.dock("figure").content.page
    assert page.owed.text() == "A fight of over 10 rounds costs FP: Mage\xa0−1, Knight\xa0−1."
    click(page.charge)
    assert [f.fatigue for f in gm.session.battle.figures] == [1, 1, 0, 0] and not page.charge.isVisible()

    assert page.medic.currentText() == "Mage · 15"
    click(page.rows["Knight"].aid)
    gm.next()
    assert gm.hp("Knight") != 4 and not page.rows["Knight"].aid.isEnabled()

    hp = gm.hp("Knight")
    place = page.rest.mapTo(page, page.rest.pos())
    click(page.rest.usual[60])
    assert page.rest.mapTo(page, page.rest.pos()) == place
    assert [f.fatigue for f in gm.session.battle.figures] == [0] * 4
    click(page.rest.usual[3 * 24 * 60])
    gm.fill(gm.card.dice.field("recovery"), 5)
    gm.next()
    gm.next()
    assert hp < gm.hp("Knight") <= hp + 3


def test_a_spell_list_goes_into_the_library_and_a_spell_of_it_to_a_figure(gm, tmp_path):
    path = tmp_path / "water.spl"
    path.write_text(json.dumps({"version": 5, "rows": [FIREBALL]}), encoding="utf-8")
    gm.window.action("figures.add").trigger()
    changes_of(gm.window).import_files([path])
    QApplication.processEvents()
    click(gm.window.dock("library").content.use)
    assert gm.figure("Mage").character.spell("Ball of Ice").level == 15 + 2 - 2


def seen(spell, target="Hero", **rolls):
    """All that the players get of a foe's casting."""
    before = battle(
        figure("Witch", [3, 6], "foes", {"speed": 9, "spells": [{"name": "Secret", "level": 14} | spell]}),
        figure("Hero", [2, 6]),
        figure("Orc", [4, 6], "foes"),
    )
    change = witnessed(before, Cast("Witch", target, spell="Secret").perform(before, dice(**rolls)).change)
    events = [event.seen for event in change.events if event.seen]
    assert "Secret" not in repr(events)
    return player_view(change.battle), [(headline(event), *details(event)) for event in events], change.blast


def test_of_a_foes_spell_the_players_see_only_that_it_concentrates():
    plain = seen({}, skill=9)
    assert plain[1] == [("Witch: Concentrate",)]
    ward = {"duration": 9, "cost": 5, "effect": {"dr": 3}}
    assert seen({"time": 3}) == plain
    assert seen({"cost": 4}, skill=18) == plain
    assert seen(ward, "Orc", skill=9) == plain
    assert seen(ward | {"resist": "HT"}, "Orc", skill=9, resist=3) == plain
    assert seen({"kind": "area", "duration": 9}, skill=9) == plain
    assert seen({"kind": "missile", "damage": "1d burn"}, skill=9) == plain


def test_the_players_see_what_a_foes_spell_does_to_them_and_not_its_name():
    lines = seen({"resist": "HT", "effect": "stunned", "damage": "1d burn"}, skill=9, resist=16, damage=4)[1]
    assert lines[1] == ("Hero: a spell — −2", "16 vs 13: failure by 3", "HP 13 → 11, stunned")


def test_the_editor_adds_a_ready_spell_and_names_the_limit_of_a_cost(gm):
    gm.session.select(["Knight"])
    gm.window.action("edit.character").trigger()
    editor = editing.editor_of(gm.window)
    editing.turn_to(editor, 4)
    editing.pick(editor, "Add a spell", "Stoneskin")
    for name, text in {
        "Level": "16",
        "Energy": "2–5",
        "To maintain": "Same",
        "Resisted by": "will-1",
        "DR": "4",
    }.items():
        editing.type_into(editor, name, text)
    (spell,) = gm.figure("Knight").character.spells
    assert (spell.level, str(spell.cost), spell.maintain, str(spell.resist), spell.effect.dr) == (
        16,
        "2-5",
        "same",
        "Will-1",
        4,
    )
    editing.type_into(editor, "Energy", "5000")
    assert editor.message.text() == "Energy: a spell costs at most 1000"
    editing.type_into(editor, "Energy", "")
    assert gm.figure("Knight").character.spells[0].asks == ("cost",)
    editing.click(editor, "Remove the spell")
    assert gm.figure("Knight").character.spells == ()
    editor.close()


def test_between_fights_the_list_has_a_casters_spells_and_a_rest_outlasts_them(gm):
    gm.window.action("fight.end").trigger()
    gm.session.select(["Mage"])
    assert {type(line.action) for line in gm.card.listing.shown} == {Cast}
    for title in ("Minor Healing: Knight", "Light: Mage"):
        gm.choose_action(title)
        cast(gm)
    assert (gm.hp("Knight"), len(gm.figure("Mage").spells_on)) == (5, 1)
    gm.session.commit(care.rest(gm.session.battle, ["Mage"], 10, dice()))
    assert (gm.figure("Mage").spells_on, gm.figure("Mage").effects) == ((), ())


def test_an_explosive_fireball_is_thrown_at_a_hex_and_is_then_gone(gm):
    gm.choose_action("Explosive Fireball")
    cast(gm)
    for _ in range(4):
        gm.card.end_turn()
    gm.choose_action("Explosive Fireball: ")
    gm.mouse.click(Hex(8, 6))
    gm.type_dice(attack=9)
    gm.card.roll_one()
    gm.next()
    assert gm.session.document.log[-1].target.name in ("Orc", "Goblin")
    assert (gm.figure("Mage").missile, gm.figure("Mage").fatigue, gm.session.battle.dropped) == (None, 2, ())


def test_an_area_is_drawn_for_the_gm_while_its_spell_is_on(open_window):
    gm = CardUser(open_window(party()))
    view = gm.window.view

    def color_at(place):
        QApplication.processEvents()
        image = view.viewport().grab().toImage()
        return image.pixelColor(view.position_of_hex(place) * image.devicePixelRatio())

    inside, outside = Hex(12, 3), Hex(14, 3)
    plain = color_at(inside), color_at(outside)
    glare = SpellOn(id="s1", name="Blinding Glare", at=(11, 3), radius=2, turns=2)
    state = gm.session.battle
    gm.session.commit(Change(Msg("Cast"), state.with_figures(state.figure("Orc").but(spells_on=(glare,)))))
    (area,) = view.map_scene.board.spells
    assert set(area.hexes) == set(Hex(11, 3).within(1))
    assert color_at(inside).blue() > plain[0].blue() + 20 and color_at(outside) == plain[1]
    assert player_view(gm.session.battle).board.spells == ()
    state = gm.session.battle
    gm.session.commit(end_spell(state, state.figure("Orc"), glare))
    assert color_at(inside) == plain[0]
