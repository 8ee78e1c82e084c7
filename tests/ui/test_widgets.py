import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QEnterEvent, QIcon, QTextDocument, QWheelEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from hexbattle.folders import ASSETS
from hexbattle.messages import Problem
from hexbattle.ui import icons, theme
from hexbattle.ui.widgets import (
    DiceField,
    ElidedLabel,
    FlowLayout,
    ModifierSpin,
    PlainLabel,
    Segmented,
    as_tooltip,
    button,
    icon_button,
    row,
)
from hexbattle.ui.widgets.choosers import choose_save, file_name
from tests.support.dialogs import choose
from tests.support.looks import clipped, nameless

MARKUP = '<b>Ёж</b> & <img src="x">'


@pytest.fixture
def shown(qtbot):
    def show(layout, width):
        widget = QWidget()
        qtbot.addWidget(widget)
        widget.setLayout(layout)
        widget.setFixedWidth(width)
        widget.show()
        return widget

    return show


@pytest.mark.parametrize(
    ("typed", "total"), [("", None), ("3", 3), ("18", 18), ("3 4 4", 11), ("6+6+1", 13), ("1x2", 12)]
)
def test_a_dice_field_takes_a_total_or_each_die(qtbot, typed, total):
    field = DiceField(3)
    qtbot.keyClicks(field, typed)
    assert (field.value(), field.fault()) == (total, "")


@pytest.mark.parametrize("typed", ["2", "19", "0", "3 4", "7 1 1", "1 1 1 1", "12 3"])
def test_a_dice_field_refuses_what_three_dice_cannot_show(qtbot, typed):
    field = DiceField(3)
    qtbot.keyClicks(field, typed)
    with pytest.raises(Problem):
        field.value()
    assert field.property("invalid")
    assert "3d" in field.fault()


def test_a_dice_field_is_judged_anew_for_other_dice():
    field = DiceField(3)
    field.set_value(2)
    field.set_dice(1)
    assert field.value() == 2
    assert not field.property("invalid")


def test_markup_stays_text_in_a_tooltip_and_a_label():
    document = QTextDocument()
    document.setHtml(as_tooltip(MARKUP))
    assert document.toPlainText() == MARKUP
    label = PlainLabel(MARKUP)
    assert label.sizeHint().width() >= label.fontMetrics().horizontalAdvance(MARKUP) - 1


def test_an_ampersand_in_a_button_is_no_shortcut():
    assert button("Sword &Board").shortcut().isEmpty()


@pytest.mark.parametrize(("width", "is_elided"), [(60, True), (400, False)])
def test_a_label_is_elided_only_when_short_of_room(shown, width, is_elided):
    label = ElidedLabel("Разбойник Ёж №2")
    holder = shown(row(label), width)
    assert label.is_elided() is is_elided
    assert clipped(holder) == []
    QApplication.sendEvent(label, QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert (label.text() in label.toolTip()) is is_elided
    QApplication.sendEvent(label, QEvent(QEvent.Type.Leave))
    assert label.toolTip() == ""


def test_segments_tell_only_the_users_choice(qtbot):
    segments, heard = Segmented([(1, "One"), (2, "Two")]), []
    segments.chosen.connect(heard.append)
    segments.set_value(2)
    qtbot.mouseClick(segments.button(1), Qt.MouseButton.LeftButton)
    assert (heard, segments.value()) == ([1], 1)
    segments.set_options([(3, "Three")])
    assert segments.value() is None


def test_the_wheel_scrolls_past_a_number_that_was_not_clicked():
    spin, nowhere = ModifierSpin("Light"), QPointF()
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(spin, QWheelEvent(nowhere, nowhere, QPoint(), QPoint(0, 120), *plain))
    assert spin.value() == 0
    spin.stepUp()
    assert spin.text() == "+1"


def test_a_flow_layout_wraps_and_clips_nothing(shown):
    flow, buttons = FlowLayout(), [button(f"Button {n}") for n in range(5)]
    for each in buttons:
        flow.addWidget(each)
    holder = shown(flow, 200)
    assert len({each.y() for each in buttons}) == 3
    assert clipped(holder) == []


def test_the_checks_of_looks_find_their_faults(shown):
    holder = shown(
        row(PlainLabel("A label far too long for it"), QLineEdit(), icon_button("add", "Add")), 120
    )
    assert clipped(holder) == ["PlainLabel 'A label far too long for it' is too small"]
    assert nameless(holder) == ["QLineEdit in QWidget"]


@pytest.mark.parametrize(
    ("text", "name"), [("../a/b: c?", "a b c"), ("Брод\n№2", "Брод №2"), ("...", "hexbattle")]
)
def test_any_text_makes_a_file_name(text, name):
    assert file_name(text) == name


@pytest.mark.parametrize(
    ("typed", "name"), [("a", "a.png"), ("a.PNG", "a.PNG"), ("Part 1.2", "Part 1.2.png")]
)
def test_a_saved_file_gets_its_suffix(modals, tmp_path, typed, name):
    modals.expect(choose(tmp_path / typed))
    assert choose_save(None, "Export", "map", ("Pictures", [".png"])) == tmp_path / name


def test_every_icon_is_valid_and_takes_the_themes_color():
    for file in (ASSETS / "icons").glob("*.svg"):
        assert QSvgRenderer(str(file)).isValid(), file.name
        assert file.stem == "hexbattle" or "currentColor" in file.read_text(encoding="utf-8"), file.name


def test_an_icon_is_drawn_anew_for_double_scaling():
    picture = icons.icon("add").pixmap(QSize(16, 16), 2.0, QIcon.Mode.Disabled)
    assert (picture.width(), picture.devicePixelRatio()) == (32, 2)
    assert picture.toImage().pixelColor(16, 16).name() == theme.FAINT


def test_the_bundled_font_is_used_and_has_cyrillic():
    label = PlainLabel("Ёж")
    assert label.fontInfo().family() == theme.FAMILY
    assert all(label.fontMetrics().inFontUcs4(ord(letter)) for letter in "Ёж№−→×")
