"""The players' view as a still picture."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event
from hexbattle.battle.players.view import player_view
from hexbattle.ui.projector.results import recent_result
from hexbattle.ui.projector.window import PlayersWindow


def players_picture(battle: Battle, log: Sequence[Event], grid: str, size: QSize) -> QImage:
    """What a projector of this size shows when it opens, following the action."""
    window = PlayersWindow(player_view(battle), animated=False)
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.resize(size)
    window.set_large(grid == "large")
    window.show_result(recent_result(log, window.view.round))
    window.show()
    shot = window.action_shot()
    window.camera.look_at(shot.center, shot.zoom)
    window.look_from(shot.center, shot.zoom)
    image = window.grab().toImage()
    window.close()
    window.deleteLater()
    return image
