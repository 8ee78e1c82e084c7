"""Exporting the map as a PNG picture."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Board
from hexbattle.files import readable, write_safely
from hexbattle.text import tr
from hexbattle.ui.files.battle_files import battle_name
from hexbattle.ui.files.saving import busy
from hexbattle.ui.maps.fields import amount, check, ok_cancel, titled
from hexbattle.ui.maps.sheet import draw_sheet, sheet_board, sheet_size
from hexbattle.ui.scene.layer import map_rect
from hexbattle.ui.scene.pictures import LONGEST_SIDE, MOST_PIXELS, encoded
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import STRETCH, PlainLabel, choosers, column, row
from hexbattle.ui.window import MainWindow

_PREVIEW = 420, 300
_USUAL_SIDE = 3000  # pixels


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, battle: Battle) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export a picture"))
        self._battle = battle
        area = map_rect(Board(battle.map))
        self._longest = max(area.width(), area.height())
        most = min(300, math.sqrt(MOST_PIXELS / area.width() / area.height()), LONGEST_SIDE / self._longest)
        self.scale = amount(min(100, max(20, _USUAL_SIDE // self._longest // 10 * 10)), 2, int(most), 10)
        self.figures = check(tr("With figures"), on=True)
        self.grid = check(tr("With the hex grid"), on=True)
        self.secrets = check(tr("With notes and hidden things"), tr("Also secret doors and unseen foes."))
        self.pixels = PlainLabel(tone="muted")
        self.preview = QLabel()
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for box in (self.figures, self.grid, self.secrets):
            box.toggled.connect(self._show_preview)
        self.scale.valueChanged.connect(self._show_size)
        resolution = row(titled(tr("Pixels a yard"), self.scale), STRETCH)
        options = column(
            self.figures, self.grid, self.secrets, 8, resolution, self.pixels, STRETCH, spacing=8
        )
        self.buttons = ok_cancel(self, tr("Export…"))
        self.setLayout(column(row(self.preview, options, spacing=18), self.buttons, spacing=14, margin=18))
        self._show_size()
        self._show_preview()

    def picture(self, pixels_a_yard: float) -> QImage:
        board = sheet_board(self._battle, self.figures.isChecked(), self.secrets.isChecked())
        return draw_sheet(board, pixels_a_yard, self.grid.isChecked())

    def _show_size(self) -> None:
        size = sheet_size(Board(self._battle.map), self.scale.value())
        self.pixels.setText(tr("{width} × {height} pixels", width=size.width(), height=size.height()))

    def _show_preview(self) -> None:
        room = self.preview.size() * self.devicePixelRatioF()
        image = self.picture(min(60, 900 / self._longest)).scaled(
            room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.preview.setPixmap(QPixmap.fromImage(image))


def export_picture(window: MainWindow) -> None:
    dialog = ExportDialog(window, window.session.battle)
    try:
        if dialog.exec():
            _write(window, dialog)
    finally:
        dialog.deleteLater()


def _write(window: MainWindow, dialog: ExportDialog) -> None:
    name = battle_name(window.session.document)
    path = choosers.choose_save(window, tr("Export a picture"), name, (tr("Pictures"), [".png"]))
    if path is None:
        return
    with busy():
        write_safely(path, encoded(dialog.picture(dialog.scale.value()), quality=80))
    window.session.notify(Notice(tr("The picture is saved as {file}.", file=readable(path.name))))
