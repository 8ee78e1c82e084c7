"""A tool of the GM's map."""

from PySide6.QtWidgets import QWidget

from hexbattle.ui.scene.pointer import Pointer, PointerHandler
from hexbattle.ui.scene.view import MapView

__all__ = ["Pointer", "Tool"]


class Tool(PointerHandler):
    """It previews with `scene.sketch`, and changes the battle only when its gesture ends."""

    title = ""  # translated
    icon = ""
    shortcut = ""
    order = 500  # in the strip; each hundred is a group

    def __init__(self, view: MapView) -> None:
        self.view = view
        self.session = view.session
        self.scene = view.map_scene

    def options(self) -> QWidget | None:
        """Its bar of options. Asked for once."""
        return None
