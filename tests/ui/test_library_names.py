"""No entry of the library is overwritten unasked, and a character keeps its side."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from hexbattle.battle.fight.rulings import set_tactic
from hexbattle.rules.character import Character
from hexbattle.storage.library import Library, write_things
from hexbattle.ui.library.report import Report
from tests.support.editing import click, control, editor_of, press_notice, type_into
from tests.ui.test_library_dock import library
from tests.ui.test_sheet_import import drop_files, swordsman, write


def strengths():
    return {sheet.name: sheet.st for sheet in Library().things(Character)}


def edit_entry(window, name):
    QTest.mouseClick(library(window, name).edit, Qt.MouseButton.LeftButton)
    return editor_of(window)


def side_on_the_map(window, name):
    click(library(window, name), "Add to the map")
    return window.session.battle.figures[-1].side


def test_renaming_to_a_name_in_use_keeps_both_until_the_gm_replaces_the_other(window):
    Library().keep(Character(name="Ann", st=11))
    Library().keep(Character(name="Zed", st=12))
    editor = edit_entry(window, "Zed")
    type_into(editor, "Character's name", "ann")
    click(editor, "Save")
    assert strengths() == {"Ann": 11, "ann (2)": 12}
    press_notice(window, "Replace the other")
    assert strengths() == {"ann": 12}
    press_notice(window, "Take it back")
    assert strengths() == {"Ann": 11, "ann (2)": 12}


def test_two_new_characters_are_both_kept(window):
    for strength in ("13", "14"):
        window.action("library.new_character").trigger()
        editor = editor_of(window)
        type_into(editor, "ST", strength)
        click(editor, "Save")
    assert strengths() == {"New character": 13, "New character (2)": 14}
    assert not any("updated" in text for text in window.notices.texts())


@pytest.mark.parametrize(("name", "kept_as"), [("Zed", "Zed (2)"), ("Zora", "Zora")])
def test_what_another_copy_changed_meanwhile_is_kept(window, name, kept_as):
    Library().keep(Character(name="Zed", st=12))
    editor = edit_entry(window, "Zed")
    type_into(editor, "Character's name", name)
    type_into(editor, "ST", "13")
    Library().keep(Character(name="Zed", st=18))
    click(editor, "Save")
    assert strengths() == {"Zed": 18, kept_as: 13}


def test_an_edit_replaces_its_entry_and_taking_it_back_spares_a_later_change(window):
    Library().keep(Character(name="Zed", st=12))
    editor = edit_entry(window, "Zed")
    type_into(editor, "ST", "13")
    click(editor, "Save")
    assert strengths() == {"Zed": 13}
    Library().keep(Character(name="Zed", st=18))
    press_notice(window, "Take it back")
    assert strengths() == {"Zed": 18, "Zed (2)": 12}


def test_an_import_keeps_both_and_a_second_import_adds_nothing(window, tmp_path):
    Library().keep(Character(name="Zed", st=12))
    write_things(tmp_path / "gift.hexlibrary", [Character(name="Zed", st=9), Character(name="Ann")])
    for _ in range(2):
        window.open_path(tmp_path / "gift.hexlibrary")
        assert strengths() == {"Zed": 12, "Zed (2)": 9, "Ann": 10}


def test_a_figure_saved_from_its_editor_spares_its_namesake(window):
    Library().keep(Character(name="A", st=7))
    window.session.select(["A"])
    window.action("edit.character").trigger()
    editor = editor_of(window)
    click(editor, "Save to the library")
    assert strengths() == {"A": 7, "A (2)": 12}
    click(editor, "Replace the other")
    assert [(sheet.st, sheet.side) for sheet in Library().things(Character)] == [(12, "party")]


def test_a_name_pasted_with_a_no_break_space_is_listed(window):
    window.action("library.new_character").trigger()
    editor = editor_of(window)
    type_into(editor, "Character's name", "Sir\u00a0Kay")
    click(editor, "Save")
    assert strengths() == {"Sir Kay": 10}


@pytest.mark.parametrize(("steps", "side"), [(0, "party"), (1, "foes"), (2, "bystanders")])
def test_a_new_character_joins_the_side_that_the_editor_shows(window, steps, side):
    window.action("library.new_character").trigger()
    editor = editor_of(window)
    type_into(editor, "Character's name", "Zed")
    for _ in range(steps):
        QTest.keyClick(control(editor, "Side", QComboBox), Qt.Key.Key_Down)
    click(editor, "Save")
    assert side_on_the_map(window, "Zed") == side


@pytest.mark.parametrize(("figure", "side"), [("A", "party"), ("B", "foes")])
def test_a_saved_figure_keeps_its_side(window, figure, side):
    window.session.select([figure])
    window.action("library.keep_figures").trigger()
    assert side_on_the_map(window, figure) == side


def test_an_entry_saved_with_no_side_is_a_foe_in_the_editor_too(window):
    Library().keep(Character(name="Zed"))
    editor = edit_entry(window, "Zed")
    assert control(editor, "Side", QComboBox).currentText() == "Foes"
    click(editor, "Cancel")
    assert side_on_the_map(window, "Zed") == "foes"


def test_a_folder_of_sheets_is_heroes_unless_the_gm_says_otherwise(window, qtbot, tmp_path):
    def import_folder():
        drop_files(window, [tmp_path / "sheets"], (3, 6))
        (report,) = [report for report in window.findChildren(Report) if report.isVisible()]
        qtbot.waitUntil(lambda: not report.progress.isVisible())
        return report

    def sides():
        return [sheet.side for sheet in Library().things(Character)]

    (tmp_path / "sheets").mkdir()
    write(tmp_path / "sheets" / "zed.gcs", swordsman("Zed"))
    report = import_folder()
    assert side_on_the_map(window, "Zed") == "party"
    click(report, "Foes")
    assert sides() == ["foes"]
    click(report, "Close")
    click(import_folder(), "Close")
    assert sides() == ["foes"]


def test_a_saved_figure_keeps_its_tactic(window):
    window.session.commit(set_tactic(window.session.battle, ["B"], "guard"))
    window.session.select(["B"])
    window.action("library.keep_figures").trigger()
    assert [sheet.tactic for sheet in Library().things(Character)] == ["guard"]
