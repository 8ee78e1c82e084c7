from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from hexbattle.battle.ground.cover import cover_penalty
from hexbattle.battle.moving.movement import destinations
from hexbattle.hexes import POINTY
from hexbattle.storage.battles import load_battle
from tests.support.battles import BOW, duel, twin
from tests.support.dialogs import choose, press
from tests.support.map_tools import Hand


def test_a_tavern_is_built_and_entered_by_mouse(window, hand, modals, tmp_path):
    session = window.session

    def new_map(dialog):
        QTest.keyClicks(dialog.focusWidget(), "Tavern")
        press("Create")(dialog)

    modals.expect(new_map)
    window.action("file.new").trigger()
    assert (session.battle.name, [figure.name for figure in session.battle.figures]) == ("Tavern", ["A"])

    assert window.view.tool.id == "room"
    hand.drag((6.1, 4.9), (16.1, 13.1))
    hand.drag((16.1, 7), (22, 12.9))
    hand.take("door")
    hand.click((11, 13.2))
    assert [(wall.start[1], wall.end[1]) for wall in hand.map.walls if wall.kind == "door"] == [(13, 13)]

    hand.push(hand.take("fill").looks.buttons["stone"])
    hand.click((19, 10))
    assert [floor.ground for floor in hand.map.floors] == ["wood", "stone"]
    hand.push(hand.take("brush").looks.buttons["water"])
    hand.drag((26, 1), (25, 20))
    assert POINTY.hex_at(25.5, 10) in hand.map.terrain.water

    props = hand.take("prop")
    hand.click((3, 3))
    hand.click((20, 17))
    hand.push(props.groups.button(1))
    hand.push(props.palettes[1].buttons["table"])
    hand.click((9, 8))
    hand.click((13, 8))
    assert [prop.kind for prop in hand.map.props] == ["oak", "oak", "table", "table"]
    assert cover_penalty(hand.map, POINTY.hex_at(9, 12), POINTY.hex_at(9, 7)) == -2

    hand.take("play")
    hero = session.battle.figures[0].id
    hand.drag(hero, (11.5, 14.7))
    window.action("turn.end").trigger()
    inside = POINTY.hex_at(11.5, 11.3)
    assert inside not in destinations(session.battle, session.battle.current)
    hand.click((11, 13))
    hand.drag(hero, (11.5, 11.3))
    assert session.battle.figure(hero).hex == inside

    modals.expect(choose(tmp_path / "Таверна"))
    window.action("file.save").trigger()
    assert load_battle(tmp_path / "Таверна.hexbattle").battle == session.battle
    while session.document.undo_label:
        hand.undo()
    assert not any((hand.map.walls, hand.map.floors, hand.map.looks, hand.map.props))


def test_a_bush_shows_on_the_card_as_cover_that_the_gm_can_change(open_window):
    window = open_window(duel(twin(BOW), yards=8, map={"props": [{"kind": "bush", "at": [12, 5.2]}]}))
    hand = Hand(window)
    hand.click("B")
    buttons = window.dock("card").content.findChildren(QAbstractButton)
    hand.push(next(button for button in buttons if "modifiers to skill" in button.toolTip()))
    popup = QApplication.activePopupWidget()
    assert popup.boxes["cover"].value() == -2
    QTest.keyClick(popup.boxes["cover"], Qt.Key.Key_Down)
    assert popup.boxes["cover"].value() == -3
    assert any(
        "cover\N{NO-BREAK SPACE}−3" in label.text()
        for label in window.dock("card").content.findChildren(QLabel)
    )
    popup.close()
