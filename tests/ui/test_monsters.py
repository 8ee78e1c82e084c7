"""Traits and big figures in the window, with real mouse and key events."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QTabWidget

from hexbattle.battle.fitting import fits
from hexbattle.battle.moving import movement
from hexbattle.folders import SAMPLES
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.rules.traits import TRAITS, TraitKind
from hexbattle.storage import starter
from hexbattle.storage.battles import load_battle
from hexbattle.text import say, set_language, term, tr
from hexbattle.text.samples import in_language
from hexbattle.text.traits import traits_matching
from tests.support import editing
from tests.support.battles import battle, duel, figure, twin
from tests.support.card import CardUser, click
from tests.support.editing import control, editor_of, type_into
from tests.support.mouse import ALT, Mouse
from tests.support.user import reactivate


def notices(window):
    return " ".join(label.text() for card in window.notices.cards for label in card.findChildren(QLabel))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_walk_through_the_dragons_lair(open_window, qtbot, language):
    set_language(language)
    gm = CardUser(open_window(in_language(load_battle(SAMPLES / "lair.json").battle)))
    dragon, aldo, bran = map(term, ("Dragon", "Aldo", "Bran"))

    gm.aim_at(f"{term('Skeleton')} 1")
    assert say(TRAITS["unliving"].title) in gm.card.form.odds.damage.text()
    assert float(gm.card.form.odds.numbers.values[2].text().replace(",", ".")) < 1.5
    click(gm.card.best)
    qtbot.waitUntil(lambda: not gm.card.ranking.is_working, timeout=120_000)
    assert gm.card.ranking.shown[0].orders.first.weapon.name == "Mace"
    gm.press("Escape", "Escape", "N", "N", "N", "N")

    assert gm.session.battle.current.name == dragon
    gm.mouse.drag(gm.figure(dragon).hex.neighbor(5), gm.figure(aldo).hex)
    gm.aim_at(aldo)
    gm.pick(gm.card.form.mode, term("Claws"))
    click(gm.card.form.which_blow.button(1))
    gm.pick(gm.card.form.mode, term("Fangs"))
    gm.aim_at(bran)
    gm.type_dice(attack=15)
    gm.next()
    gm.type_dice(blow=1, attack=15)
    gm.next()
    gm.next()
    blows = [(event.headline.weapon, event.target.name) for event in gm.session.document.log[-2:]]
    assert blows == [("Claws", aldo), ("Fangs", bran)]

    heroes = [one.id for one in gm.session.battle.figures if one.side == "party"]
    hall = Hex(-1, 12)
    gm.session.commit(movement.place(gm.session.battle, dict(zip(heroes, hall.ring(1), strict=False))))
    gm.press(*"N" * len(gm.session.battle.figures))
    gm.session.set_grid("small")
    gm.mouse.drag(gm.figure(dragon).id, Hex(1, 12))
    assert min(place.q + place.r / 2 for place in gm.figure(dragon).hexes) >= 10
    assert tr("{name} is too big to get through", name=dragon) in notices(gm.window)


@pytest.mark.parametrize("footprint", [2, 3, 7, 19])
def test_any_hex_picks_it_and_a_drag_keeps_hold_of_that_hex(open_window, footprint):
    window = open_window(battle(figure("A", [6, 8], character=twin(footprint=footprint)), setup=True))
    mouse, hexes = Mouse(window.view), window.session.battle.figure("A").hexes
    for place in hexes:
        window.session.select([])
        mouse.click(place)
        assert window.session.selection == ("A",)
    mouse.drag(hexes[-1], hexes[-1].neighbor(0))
    assert window.session.battle.figure("A").hex == (7, 8)


def test_one_who_stands_in_its_hexes_is_picked_before_it(open_window):
    window = open_window(
        battle(figure("A", [7, 8]), figure("B", [6, 8], "foes", {"footprint": 7}), setup=True)
    )
    Mouse(window.view).click(Hex(7, 8))
    assert window.session.selection == ("A",)


def test_placing_it_in_a_wall_is_refused_and_can_be_overruled(open_window):
    walls = {"walls": [{"from": [12.25, 0], "to": [12.25, 20]}]}
    window = open_window(battle(figure("A", [6, 8], character=twin(footprint=7)), map=walls))
    Mouse(window.view).drag("A", Hex(8, 8), keys=ALT)
    assert window.session.battle.figure("A").hex == (6, 8) and "does not fit there" in notices(window)
    editing.press_notice(window, "Do it anyway")
    assert window.session.battle.figure("A").hex == (8, 8)


def test_a_line_is_turned_by_its_handle_even_without_facing(open_window):
    window = open_window(battle(figure("A", [6, 8], character=twin(footprint=3))))
    mouse = Mouse(window.view)
    mouse.click("A")
    mouse.drag(window.view.mapFromScene(window.view.map_scene.pieces.handle), Hex(6, 6))
    assert window.view.map_scene.board.token("A").hexes == ((6, 8), (6, 9), (6, 10))


class TraitEditor:
    def __init__(self, window):
        self.session = window.session
        window.session.select(["A"])
        window.action("edit.character").trigger()
        self.editor = editor_of(window)

    @property
    def sheet(self):
        return self.session.battle.figure("A").character

    def add(self, text):
        self._enter(tr("New trait"), text)

    def answer(self, text):
        """Into whichever field has the keyboard."""
        self._enter(QApplication.focusWidget().accessibleName(), text)

    def _enter(self, name, text):
        field = type_into(self.editor, name, text, enter=False)
        editing.settle()
        QTest.keyClick(QApplication.activePopupWidget() or field, Qt.Key.Key_Return)
        reactivate(self.editor)


def test_traits_are_added_with_level_and_subject_from_the_keyboard(russian, window):
    gm = TraitEditor(window)
    gm.add("ночное 5")
    gm.add("vulner")
    gm.answer("Серебро")
    gm.answer("4")
    assert QApplication.focusWidget() is control(gm.editor, tr("New trait"), QLineEdit)
    gm.add("night vision 7")
    assert gm.sheet.traits == ("vulnerability silver 4", "night_vision 7")
    panel = control(window, tr("Traits"), QLabel)
    assert panel.text() == "Уязвимость (серебро) 4 · Ночное зрение 7"
    editing.click(gm.editor, "Убрать: Уязвимость")
    assert gm.sheet.traits == ("night_vision 7",)


def test_mistakes_are_named_and_change_nothing(open_window):
    traits = ("immune burn", "immune tox", "fit 1")
    gm = TraitEditor(open_window(duel(twin(traits=traits))))
    gm.add("Bad Temper")
    assert "Write it among the reminders" in gm.editor.message.text()
    gm.add("extra attack 99")
    assert "from 1 to 20" in gm.editor.message.text()
    assert type_into(gm.editor, "Fit: level", "0").fault
    assert "listed already" in type_into(gm.editor, "Immunity: against", "toxic").fault
    assert gm.sheet.traits == traits


def test_a_new_row_of_the_table_needs_no_code_in_the_editor(window, monkeypatch):
    monkeypatch.setitem(TRAITS, "stony", TraitKind(Msg("Stony"), Msg("Hard by {level}."), range(3, 9)))
    gm = TraitEditor(window)
    gm.add("stony")
    gm.answer("8")
    assert gm.sheet.traits == ("stony 8",)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_trait_is_found_first_by_its_name_in_either_language(language):
    set_language(language)
    for key, kind in TRAITS.items():
        assert traits_matching(say(kind.title))[0] == traits_matching(kind.title.template)[0] == key


def test_a_sheet_is_given_a_tactic_in_the_editor(window):
    gm = TraitEditor(window)
    QTest.keyClick(control(gm.editor, "Tactic", QComboBox), Qt.Key.Key_Down)
    assert (gm.sheet.tactic, gm.session.battle.figure("A").plays_by) == ("plain", "plain")


def test_size_footprint_and_flexible_armor_are_edited(window):
    gm = TraitEditor(window)
    type_into(gm.editor, "Size", "3")
    QTest.keyClick(control(gm.editor, "On the map", QComboBox), Qt.Key.Key_End)
    tabs = gm.editor.findChild(QTabWidget)
    editing.turn_to(gm.editor, [tabs.tabText(n) for n in range(tabs.count())].index("Armor and load"))
    editing.click(gm.editor, "Flexible")
    assert (gm.sheet.size, gm.sheet.footprint, gm.sheet.armor[0].flexible) == (3, 19, True)
    grown = gm.session.battle.figure("A")
    assert fits(gm.session.battle, grown, grown.hex)


def test_a_ready_made_round_monster_can_strike_from_its_edge():
    round_ones = [sheet for sheet in starter.characters("opponents").values() if sheet.footprint >= 7]
    modes = [mode for sheet in round_ones for weapon in sheet.weapons for mode in weapon.modes]
    assert modes and all(mode.range or mode.reach.yards[-1] >= 1 for mode in modes)
