"""What every field and drop-down list does with keys and with too much text."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QPlainTextEdit, QSpinBox

from hexbattle.rules.character import Character
from hexbattle.ui.editor.skill_lists import read_skills
from tests.support.editing import control, editor_of, settle, turn_to, type_into
from tests.support.user import reactivate

SKILLS, LOOK = 1, 5


def open_editor(window, page=0):
    window.session.select(["A"])
    window.action("edit.character").trigger()
    editor = editor_of(window)
    turn_to(editor, page)
    return editor


def sheet(window):
    return window.session.battle.figure("A").character


def paste(field, text):
    field.setFocus()
    QGuiApplication.clipboard().setText(text)
    QTest.keyClick(field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QGuiApplication.clipboard().clear()


def words_in(window):
    return " ".join(label.text() for label in window.findChildren(QLabel) if label.isVisible())


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Enter])
def test_enter_chooses_in_an_open_drop_down(window, key):
    box = control(open_editor(window), "Body", QComboBox)
    box.showPopup()
    settle()
    QTest.keyClick(box.view(), Qt.Key.Key_Down)
    QTest.keyClick(box.view(), key)
    is_open = box.view().isVisible()
    box.hidePopup()
    assert (is_open, sheet(window).body) == (False, "beast")


def test_too_long_a_paste_into_a_figures_notes_names_the_limit_and_spares_the_old_text(window):
    window.session.select(["A"])
    notes = control(window, "GM's notes", QPlainTextEdit)
    paste(notes, "The end.")
    QTest.keyClick(notes, Qt.Key.Key_Home)
    paste(notes, "я" * 24_000)
    assert "at most 20000 characters" in words_in(window)
    assert "4008" in words_in(window)
    window.view.setFocus()
    assert window.session.battle.figure("A").notes == "я" * 19_992 + "The end."


def test_the_editors_notes_show_what_is_kept(window):
    editor = open_editor(window, LOOK)
    notes = control(editor, "Notes", QPlainTextEdit)
    paste(notes, "🗡" * 24_000)
    assert "at most 20000 characters" in words_in(editor)
    assert notes.toPlainText() == editor.form.character.notes == "🗡" * 20_000


def test_a_line_names_its_limit(window):
    editor = open_editor(window)
    paste(control(editor, "Character's name", QLineEdit), "x" * 300)
    assert "at most 200 characters" in words_in(editor)


def test_too_long_a_reminder_is_a_marked_mistake(window):
    editor = open_editor(window)
    reminders = control(editor, "Reminders", QPlainTextEdit)
    paste(reminders, "x" * 300)
    control(editor, "ST", QLineEdit).setFocus()
    assert editor.message.text() == "Reminders: a line holds at most 200 characters"
    assert (reminders.toPlainText(), sheet(window).reminders) == ("x" * 300, ())


def levels(window):
    return {skill.name: skill.level for skill in sheet(window).skills}


def test_a_skill_is_typed_with_its_level(window):
    editor = open_editor(window, SKILLS)
    entry = type_into(editor, "New skill", "Первая помощь 12")
    settle()
    assert levels(window) == {"Broadsword": 14, "First Aid": 12}
    assert (QApplication.focusWidget(), entry.text()) == (entry, "")


def test_after_a_level_the_keys_go_to_the_next_skill(window):
    editor = open_editor(window, SKILLS)
    control(editor, "New skill", QLineEdit).setFocus()
    for line in ("Whittling", "13", "Juggling", "11"):
        QTest.keyClicks(editor.focusWidget(), line)
        reactivate(editor)  # the list of completions took the keyboard
        QTest.keyClick(editor.focusWidget(), Qt.Key.Key_Return)
        settle()
    assert levels(window) == {"Broadsword": 14, "Whittling": 13, "Juggling": 11}


def test_a_pasted_list_of_skills_is_one_step_of_undo(window):
    editor = open_editor(window, SKILLS)
    entry = control(editor, "New skill", QLineEdit)
    spells = {f"Spell of ward {letter}": 15 for letter in "abcdefghijklmnop"}
    paste(entry, "Broadsword-16; Скрытность\t11\r\n" + "\n".join(f"{name} 15" for name in spells))
    QTest.keyClick(entry, Qt.Key.Key_Return)
    settle()
    assert levels(window) == {"Broadsword": 16, "Stealth": 11} | spells
    window.session.document.undo()
    assert levels(window) == {"Broadsword": 14}


def test_a_level_out_of_range_is_explained_and_stays_as_typed(window):
    editor = open_editor(window, SKILLS)
    entry = type_into(editor, "New skill", "Cooking 12, Juggling 1200")
    settle()
    assert "Juggling" in editor.message.text() and "1000" in editor.message.text()
    assert (entry.text(), levels(window)) == ("Cooking 12, Juggling 1200", {"Broadsword": 14})


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Stealth–11 [2].", [("Stealth", 11, 2)]),
        ("Лук ЛВ+2, Bow DX-1", [("Лук", 12, None), ("Bow", 9, None)]),
        (
            "Guns/TL8; Fast-Draw (Knife, small): 9",
            [("Guns/TL8", None, None), ("Fast-Draw (Knife, small)", 9, None)],
        ),
        ("• Плавание\u00a010 [0,5]\n\n", [("Плавание", 10, 0.5)]),
        ("area 51", [("area 51", None, None)]),
        ("Area 51 14", [("Area 51", 14, None)]),
    ],
)
def test_skills_are_read_as_people_write_them(text, read):
    assert read_skills(text, Character(skills={"Area 51": 9})) == read


def test_a_key_typed_into_full_notes_is_refused_with_the_limit(window):
    editor = open_editor(window, LOOK)
    notes = control(editor, "Notes", QPlainTextEdit)
    paste(notes, "a" * 20_000)
    QTest.keyClick(notes, Qt.Key.Key_Home, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(notes, "b")
    assert "Left out: 1." in words_in(editor)
    assert editor.form.character.notes == "a" * 20_000


def test_a_number_field_names_its_range_when_it_refuses_a_digit(window):
    window.action("figures.add").trigger()
    copies = control(window, "Copies", QSpinBox)
    copies.setFocus()
    copies.selectAll()
    QTest.keyClicks(copies, "75")
    assert "from 1 to 50" in words_in(window)
