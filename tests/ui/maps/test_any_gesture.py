import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.ui.maps.typing_box import TypingBox
from tests.support.mouse import ALT, PLAIN, SHIFT

TOOLS = "brush room wall door window prop label note draw arrange fill ruler arrange erase prop room"
KEYS = Qt.Key.Key_Q, Qt.Key.Key_H, Qt.Key.Key_Delete, Qt.Key.Key_Escape


def test_careless_work_with_every_tool_leaves_a_map_that_saves_and_undoes(window, hand, tmp_path):
    chance, start, port = random.Random(0), window.session.battle, window.view.viewport()

    def somewhere():
        return QPoint(chance.randrange(-20, port.width() + 20, 40), chance.randrange(0, port.height(), 40))

    for name in TOOLS.split():
        tool = hand.take(name)
        for _ in range(5):
            keys, options = chance.choice([PLAIN, PLAIN, SHIFT, ALT]), window.stage.options
            buttons = options.findChildren(QAbstractButton) if options else []
            if usable := [button for button in buttons if button.isVisible() and button.isEnabled()]:
                hand.push(chance.choice(usable))
            place = somewhere()
            hand.drag(place, chance.choice([place, somewhere(), somewhere()]), keys=keys)
            if any(box.isVisible() for box in window.findChildren(TypingBox)):
                hand.type(chance.choice(["", "Брод"]))
            elif tool.id == window.view.tool.id == "arrange":
                hand.key(chance.choice(KEYS))
            hand.move(somewhere())
            QApplication.processEvents()
    assert hand.map.walls and hand.map.props
    save_battle(tmp_path / "map.json", Saved(window.session.battle))
    assert load_battle(tmp_path / "map.json").battle.map == hand.map
    while window.session.document.undo_label:
        hand.undo()
    assert window.session.battle == start
