from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit

from hexbattle.battle.events import Change
from hexbattle.messages import Msg
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Weapon
from hexbattle.storage import starter
from hexbattle.storage.library import Library
from hexbattle.text import set_language
from hexbattle.ui.editor.windows import edit_character
from tests.support.battles import BOW, duel, twin
from tests.support.dialogs import choose
from tests.support.editing import click, control, editor_of, pick, settle, total, turn_to, type_into
from tests.support.looks import clipped, nameless
from tests.support.user import reactivate

SKILLS, WEAPONS, ARMOR, LOOK = 1, 2, 3, 5
CTRL = Qt.KeyboardModifier.ControlModifier


def open_editor(window, page=0):
    window.session.select(["A"])
    QTest.keyClick(window.view, Qt.Key.Key_E, CTRL)
    editor = editor_of(window)
    turn_to(editor, page)
    return editor


def sheet(window):
    return window.session.battle.figure("A").character


def test_totals_follow_the_typing_and_a_field_is_one_step_of_undo(window):
    editor = open_editor(window)
    field = type_into(editor, "DX", "15", enter=False)
    assert (total(editor, "Speed"), total(editor, "Move"), sheet(window).dx) == ("7", "7", 9)
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert sheet(window).dx == 15
    QTest.keyClick(field, Qt.Key.Key_Z, CTRL)
    assert (sheet(window).dx, field.text(), window.session.document.undo_label) == (9, "9", None)
    assert not editor.isModal()


def test_a_mistake_is_marked_and_loses_nothing(window):
    editor = open_editor(window)
    wrong = type_into(editor, "ST", "14x")
    type_into(editor, "Speed", "6,25")
    assert (wrong.text(), wrong.property("invalid")) == ("14x", True)
    assert editor.message.text().startswith("ST: type a whole number")
    assert (sheet(window).st, sheet(window).speed) == (12, 6.25)
    type_into(editor, "ST", "14", enter=False)
    assert (editor.message.text(), wrong.property("invalid")) == ("", False)
    click(editor, "Done")
    assert sheet(window).st == 14


@pytest.mark.parametrize("typed", [" SW - 1  Cut", "амп-1 реж"])
def test_damage_is_typed_in_either_language(window, typed):
    type_into(open_editor(window, WEAPONS), "Damage", typed)
    assert str(sheet(window).weapons[0].modes[0].damage) == "sw-1 cut"


def test_a_crossbow_and_a_mail_shirt_slow_a_bandit(open_window):
    window = open_window(duel(a=starter.character("Bandit"), edition="4e"))
    editor = open_editor(window, WEAPONS)
    assert (total(editor, "Move"), total(editor, "Dodge")) == ("5", "8")
    pick(editor, "Add a weapon", "Crossbow")
    assert control(editor, "Range").text() == "x20/x25"
    turn_to(editor, ARMOR)
    pick(editor, "Add armor", "Mail shirt")
    assert (total(editor, "Move"), total(editor, "Dodge"), total(editor, "Load")) == ("4", "7", "44 lb")
    assert [piece.name for piece in sheet(window).armor] == ["Heavy leather", "Mail shirt"]


def test_the_editor_follows_the_edition(window):
    editor = open_editor(window, ARMOR)
    assert (control(editor, "PD", QLineEdit).text(), total(editor, "HP"), total(editor, "Parry")) == (
        "2",
        "13",
        "7+2",
    )
    battle = window.session.battle
    window.session.commit(Change(Msg("Switch to 4e"), battle.but(rules=battle.rules.but(edition="4e"))))
    assert (total(editor, "HP"), total(editor, "Parry")) == ("12", "10")
    with pytest.raises(IndexError):
        control(editor, "PD", QLineEdit)


def test_skills_are_learned_from_their_defaults_and_follow_their_attribute(window):
    editor = open_editor(window, ARMOR)
    QTest.keyClick(control(editor, "Shield", QComboBox), Qt.Key.Key_Down)
    assert total(editor, "Block") == "2+3"
    turn_to(editor, SKILLS)
    click(editor, "Learn")
    type_into(editor, "Level", "12", nth=1)
    type_into(editor, "New skill", "скрытность")
    assert type_into(editor, "Skill", "щит", nth=2).property("invalid")
    turn_to(editor, 0)
    type_into(editor, "DX", "11")
    skills = [(skill.name, skill.level, skill.difficulty) for skill in sheet(window).skills]
    assert skills == [("Broadsword", 14, None), ("Shield", 14, "easy"), ("Stealth", 11, "average")]


def test_a_long_list_of_skills_is_searched(open_window):
    window = open_window(duel(a={"skills": {f"Spell {n}": 12 for n in range(150)}}))
    editor = open_editor(window, SKILLS)
    assert control(editor, "Show more (130 left)")
    type_into(editor, "New skill", "spell 149", enter=False)
    type_into(editor, "Level", "15")
    assert sheet(window).level("Spell 149") == 15
    type_into(editor, "New skill", "Cooking")
    settle()
    QTest.keyClicks(editor.focusWidget(), "13\r")
    assert sheet(window).level("Cooking") == 13


def test_quitting_saves_an_open_draft(window):
    window.action("library.new_character").trigger()
    type_into(editor_of(window), "ST", "15", enter=False)
    window.close()
    assert [character.st for character in Library().things(Character)] == [15]


def test_a_beast_is_made_from_nothing(window):
    saved = []
    edit_character(window, Character(name="Boar"), window.session.battle.rules, saved.append)
    editor = editor_of(window)
    QTest.keyClick(control(editor, "Body", QComboBox), Qt.Key.Key_Down)
    type_into(editor, "Dodge", "9")
    type_into(editor, "New trait", "high pain")
    reactivate(editor)
    reminders = control(editor, "Reminders", QPlainTextEdit)
    reminders.setFocus()
    QTest.keyClicks(reminders, "Bad Temper")
    turn_to(editor, WEAPONS)
    pick(editor, "Add a weapon", "A blank one")
    type_into(editor, "Name", "Tusks")
    click(editor, "Natural")
    click(editor, "Add a mode")
    QTest.keyClick(control(editor, "Kind", QComboBox, 1), Qt.Key.Key_End)
    type_into(editor, "Range", "10/20")
    click(editor, "Remove the mode")
    click(editor, "Save the weapon to the library")
    click(editor, "Save")
    (boar,) = saved
    assert (boar.body, boar.dodge, boar.traits, boar.reminders) == (
        "beast",
        9,
        ("high_pain_threshold",),
        ("Bad Temper",),
    )
    (tusks,) = boar.weapons
    assert (tusks.name, tusks.natural, [str(mode.range) for mode in tusks.modes]) == (
        "Tusks",
        True,
        ["10/20"],
    )
    assert Library().things(Weapon) == [tusks.but(id="")]


def test_a_gun_with_a_venom_is_typed_in_and_what_is_beyond_reason_is_refused(window):
    editor = open_editor(window, WEAPONS)
    QTest.keyClick(control(editor, "Kind", QComboBox), Qt.Key.Key_End)
    typed = {"Damage": "2d cr ex [1d]", "RoF": "3x9", "Recoil": "2", "Area": "2", "Follow-up": "2d tox"}
    for name, text in (typed | {"Resisted by": "ht-2"}).items():
        type_into(editor, name, text)
    click(editor, "Loads one by one")
    QTest.keyClick(control(editor, "Its effect", QComboBox), Qt.Key.Key_End)
    type_into(editor, "To attack", "-2")
    assert "at most 300" in type_into(editor, "RoF", "999").fault
    assert "not both" in type_into(editor, "Cone, yd", "3").fault
    (mode,) = sheet(window).weapons[0].modes
    assert (str(mode.damage), str(mode.rof), mode.rcl, mode.area, mode.cone, mode.reload_each) == (
        "2d cr ex [1d]", "3x9", 2, 2, 0, True,
    )  # fmt: skip
    assert (str(mode.follow_up.resist), mode.follow_up.effect.attack) == ("HT-2", -2)
    QTest.keyClick(control(editor, "Its effect", QComboBox), Qt.Key.Key_Home)
    for name in ("Follow-up", "Resisted by"):
        type_into(editor, name, "")
    assert sheet(window).weapons[0].modes[0].follow_up is None


def test_a_draft_has_its_own_undo_and_cancel_saves_nothing(window):
    saved = []
    edit_character(window, Character(name="Boar"), window.session.battle.rules, saved.append)
    editor = editor_of(window)
    type_into(editor, "ST", "15")
    click(editor, "Undo")
    assert control(editor, "ST").text() == "10"
    click(editor, "Redo")
    assert control(editor, "ST").text() == "15"
    click(editor, "Cancel")
    assert saved == []


def test_armor_by_part_and_type(window):
    editor = open_editor(window, ARMOR)
    click(editor, "arms")
    pick(editor, "Other values against…", "imp")
    type_into(editor, "DR against imp", "1")
    (leather,) = sheet(window).armor
    assert (leather.covers, leather.dr_against("imp"), leather.dr_against("cut")) == (("torso", "arms"), 1, 2)
    click(editor, "Remove the armor")
    assert sheet(window).armor == ()


def test_name_portrait_emblem_and_color(window, modals, tmp_path):
    photo = QImage(2000, 1000, QImage.Format.Format_RGB32)
    photo.fill("red")
    photo.save(str(tmp_path / "photo.png"))
    editor = open_editor(window, LOOK)
    type_into(editor, "Character's name", "<b>Ёж</b> №2")
    click(editor, "Emblem: Wolf")
    click(editor, "Green")
    modals.expect(choose(tmp_path / "photo.png"))
    click(editor, "Choose a picture…")
    assert (window.session.battle.figure("A").name, sheet(window).emblem, sheet(window).color) == (
        "<b>Ёж</b> №2",
        "wolf",
        "#3f8f5c",
    )
    assert QImage.fromData(sheet(window).portrait.data).width() == 512


def test_tab_goes_through_the_fields_as_they_are_laid_out(window):
    editor = open_editor(window)
    control(editor, "Character's name").setFocus()
    visited = []
    for _ in range(6):
        QTest.keyClick(editor.focusWidget(), Qt.Key.Key_Tab)
        visited.append(editor.focusWidget().accessibleName())
    assert visited[1:] == ["ST", "DX", "IQ", "HT", "HP"]


def test_the_editor_closes_with_its_figure(window):
    editor = open_editor(window)
    type_into(editor, "ST", "15", enter=False)
    battle = window.session.battle
    window.session.commit(Change(Msg("Remove"), battle.but(figures=battle.figures[1:], turn="B")))
    assert not editor.isVisible()


@pytest.mark.parametrize(("language", "edition"), [("en", "4e"), ("ru", "3e")])
def test_every_page_fits_and_names_its_controls(open_window, language, edition):
    set_language(language)
    archer = starter.character("Bran").but(weapons=starter.character("Mira").weapons)
    editor = open_editor(open_window(duel(a=archer, edition=edition)))
    for page in range(6):
        turn_to(editor, page)
        settle()
        assert (clipped(editor), nameless(editor)) == ([], [])
        assert editor.width() <= 1366 and editor.height() <= 700


@pytest.mark.parametrize("width", [760, 820])
def test_a_bows_wrapped_fields_lie_over_nothing(russian, open_window, width):
    editor = open_editor(open_window(duel(twin(BOW))), WEAPONS)
    editor.resize(width, editor.height())
    settle()
    fields = [field for field in editor.findChildren(QLineEdit) if field.isVisible()]
    boxes = [box for box in editor.findChildren(QCheckBox) if box.isVisible()]
    areas = [QRect(part.mapTo(editor, QPoint(0, 0)), part.size()) for part in (*fields, *boxes)]
    assert not any(one.intersects(other) for one, other in combinations(areas, 2))
