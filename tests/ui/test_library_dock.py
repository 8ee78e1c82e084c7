import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDrag, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexbattle.battle.fight.placing import duplicate
from hexbattle.battle.fight.readying import drop as drop_weapon
from hexbattle.battle.party import Party
from hexbattle.battle.starting import with_party
from hexbattle.rules.character import Character
from hexbattle.storage.library import Library
from hexbattle.text import term
from tests.support.battles import battle, duel
from tests.support.dialogs import choose
from tests.support.editing import click, drop, editor_of, press_notice, type_into
from tests.support.looks import clipped, nameless

CTRL, PLAIN, LEFT = (
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.NoModifier,
    Qt.MouseButton.LeftButton,
)


def library(window, query=""):
    window.action("figures.add").trigger()
    panel = window.dock("library").content
    type_into(panel, panel.search.accessibleName(), query, enter=False)
    return panel


def listed(panel):
    return [term(entry.name) for entry in panel.listing.entries if entry]


def names(window):
    return [figure.name for figure in window.session.battle.figures]


@pytest.fixture
def drag(monkeypatch):
    """Drags the chosen entry with the mouse. Only the system's own carrying is played by the test."""

    def run(window, panel, to):
        def carry(self, *_):
            drop(window, self.mimeData(), to)

        monkeypatch.setattr(QDrag, "exec", carry)
        viewport, start = (
            panel.listing.viewport(),
            panel.listing.visualItemRect(panel.listing.currentItem()).center(),
        )
        QTest.mousePress(viewport, LEFT, pos=start)
        for step in (5, 30, 60):
            QTest.mouseMove(viewport, start - type(start)(step, 0))
        QTest.mouseRelease(viewport, LEFT, pos=start)

    return run


def test_a_large_library_is_read_while_the_window_goes_on_answering(window, qtbot, monkeypatch):
    monkeypatch.setattr("hexbattle.ui.library.changes.PATIENCE", 0)
    for name in ("Zed 1", "Zed 2"):
        Library().keep(Character(name=name))
    (Library().folder / "character-damaged.hexlibrary").write_text("{")
    window.action("figures.add").trigger()
    panel = window.dock("library").content
    panel.search.setText("zed")
    assert (listed(panel), panel.reading.isHidden(), panel.nothing.isHidden()) == ([], False, True)
    qtbot.waitUntil(panel.reading.isHidden)
    assert listed(panel) == ["Zed 1", "Zed 2"]
    assert "cannot be read" in window.notices.texts()[0]


def test_its_key_starts_a_new_search_also_when_the_library_is_open(window):
    for query in ("wolf", "ogre"):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_L, CTRL)
        QTest.keyClicks(QApplication.focusWidget(), query)
    panel = window.dock("library").content
    assert (panel.isVisible(), listed(panel)) == (True, ["Ogre"])


def test_a_bandit_is_found_dragged_out_copied_and_armed(window, drag):
    QTest.keyClick(window.view, Qt.Key.Key_L, CTRL)
    panel = window.dock("library").content
    QTest.keyClicks(QApplication.focusWidget(), "bandit")
    assert listed(panel) == ["Bandit", "Bandit archer", "Bandit chief"]
    drag(window, panel, window.view.position_of_hex((4, 7)))
    bandit = window.session.battle.figures[-1]
    assert (bandit.name, bandit.hex, bandit.side) == ("Bandit", (4, 7), "foes")
    for _ in range(4):
        QTest.keyClick(window.view, Qt.Key.Key_D, CTRL)
    assert names(window)[2:] == [f"Bandit {n}" for n in range(1, 6)]

    drag(window, library(window, "crossbow"), window.view.position_of_figure(bandit.id))
    QTest.keyClick(library(window, "mail shirt").search, Qt.Key.Key_Return)
    assert window.session.battle.figure(bandit.id).character.weapons[-1].name == "Crossbow"
    assert "Bandit 1: Mail shirt. Move 5 → 4, Dodge 5 → 4." in window.notices.texts()


@pytest.mark.parametrize(
    ("query", "found"),
    [("волк", ["Wolf", "Werewolf"]), ("WOLF", ["Wolf", "Werewolf"]), ("вол", ["Wolf", "Revolver"])],
)
def test_search_takes_either_language(window, query, found):
    assert listed(library(window, query)) == found


@pytest.mark.parametrize("query", ["undead", "нежить"])
def test_search_finds_a_kind_of_monster(window, query):
    assert listed(library(window, query)) == ["Skeleton", "Grave mist"]


def test_in_russian_figures_get_russian_names(russian, window):
    panel = library(window, "бандит")
    panel.times.setValue(2)
    panel.side.setCurrentIndex(1)
    QTest.keyClick(panel.search, Qt.Key.Key_Return)
    assert [(f.name, f.side) for f in window.session.selected] == [
        ("Разбойник 1", "party"),
        ("Разбойник 2", "party"),
    ]
    assert (clipped(panel), nameless(panel)) == ([], [])
    window.session.document.undo()
    assert names(window) == ["A", "B"]


def test_the_party_goes_into_next_weeks_battle_with_its_wounds_or_healed(open_window):
    open_window(duel(a_state={"hp": 4})).action("library.keep_party").trigger()
    window = open_window(battle())
    panel = library(window)
    click(panel, "Add to the map")
    (hero,) = window.session.battle.figures
    assert (hero.name, hero.side, window.session.battle.hp(hero)) == ("A", "party", 4)
    window.action("party.heal").trigger()
    assert window.session.battle.figures[0].lost == 0
    click(panel, "Heal")
    assert [member.lost for member in Library().everything()[0].members] == [0]


def test_a_dropped_weapon_stays_on_the_sheet_of_every_copy(open_window):
    start = duel()
    weapons = start.figure("A").character.weapons
    disarmed = drop_weapon(start, "A", weapons[0]).battle
    window = open_window(disarmed)
    window.session.select(["A"])
    window.action("library.keep_figures").trigger()
    window.action("library.keep_party").trigger()
    sheets = [
        *Library().things(Character),
        Library().things(Party)[0].members[0].character,
        duplicate(disarmed, ["A"]).battle.figures[-1].character,
        with_party(battle(), disarmed).figures[0].character,
    ]
    assert [sheet.weapons for sheet in sheets] == [weapons] * 4


def test_a_ready_character_is_edited_into_an_own_one_removed_and_taken_back(window):
    panel = library(window, "ogre")
    QTest.mouseClick(panel.edit, LEFT)
    editor = editor_of(window)
    type_into(editor, "Character's name", "Grum")
    click(editor, "Save")
    assert [(entry.name, entry.is_own) for entry in panel.listing.chosen] == [("Grum", True)]
    assert "Ogre" in listed(panel)
    panel.listing.setFocus()
    QTest.keyClick(panel.listing, Qt.Key.Key_Delete)
    assert (Library().everything(), names(window)) == ([], ["A", "B"])
    press_notice(window, "Take it back")
    assert [(sheet.name, sheet.st) for sheet in Library().things(Character)] == [("Grum", 20)]


@pytest.mark.parametrize("kind", ["weapon", "armor"])
def test_own_equipment(window, kind):
    window.action(f"library.new_{kind}").trigger()
    editor = editor_of(window)
    type_into(editor, "Name", "Heirloom")
    type_into(editor, "Weight, lb", "2,5", enter=False)
    assert (clipped(editor), nameless(editor)) == ([], [])
    click(editor, "Save")
    assert [(thing.name, thing.weight) for thing in Library().everything()] == [("Heirloom", 2.5)]


def test_export_and_import(window, modals, tmp_path):
    Library().keep(Character(name="Ёж"))
    modals.expect(choose(tmp_path / "mine.hexlibrary"))
    window.action("library.export").trigger()
    Library().remove(Character(name="Ёж"))
    window.open_path(tmp_path / "mine.hexlibrary")
    assert listed(window.dock("library").content)[0] == "Ёж"


def test_what_another_copy_saves_appears(window, qtbot):
    panel = library(window)
    Library().keep(Character(name="Stranger"))
    qtbot.waitUntil(lambda: "Stranger" in listed(panel))


def test_copy_and_paste_between_battles(open_window):
    first = open_window()
    first.session.select(["A", "B"])
    QTest.keyClick(first.view, Qt.Key.Key_C, CTRL)
    second = open_window(battle())
    QTest.mouseMove(
        second.windowHandle(), second.view.viewport().mapTo(second, second.view.position_of_hex((8, 8)))
    )
    QTest.keyClick(second.view, Qt.Key.Key_V, CTRL)
    assert [(f.name, f.hex) for f in second.session.selected] == [("A", (8, 8)), ("B", (9, 8))]
    QGuiApplication.clipboard().clear()


def test_a_pasted_picture_becomes_the_background_and_text_is_explained(window, qtbot):
    QGuiApplication.clipboard().setText("words")
    QTest.keyClick(window.view, Qt.Key.Key_V, CTRL)
    assert "The clipboard holds no figures and no picture." in window.notices.texts()
    picture = QImage(64, 64, QImage.Format.Format_RGB32)
    picture.fill("green")
    QGuiApplication.clipboard().setImage(picture)
    QTest.keyClick(window.view, Qt.Key.Key_V, CTRL)
    qtbot.waitUntil(lambda: window.session.battle.map.background is not None)
    QGuiApplication.clipboard().clear()
