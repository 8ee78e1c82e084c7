"""The page of the token's look, and of notes."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QLayout, QToolButton, QWidget

from hexbattle.files import naming, read_bytes
from hexbattle.files.pictures import SUFFIXES, check_pixels, is_cut_short
from hexbattle.messages import Msg, Problem
from hexbattle.model import Picture
from hexbattle.text import later, say, term, tr
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.form import SHEET, Lens
from hexbattle.ui.editor.panel import Panel
from hexbattle.ui.likeness import emblem_picture
from hexbattle.ui.scene.pictures import cut_short, decoded, encoded
from hexbattle.ui.scene.text import canvas
from hexbattle.ui.scene.tokens import emblem_names
from hexbattle.ui.widgets import STRETCH, Heading, button, choosers, column, flow, row, tip

PORTRAIT_SIDE = 512
_ICON = 30
_COLORS = {
    "#b23b34": later("Red"),
    "#a8672e": later("Brown"),
    "#d9a630": later("Yellow"),
    "#3f8f5c": later("Green"),
    "#2f8f9d": later("Teal"),
    "#3f74b8": later("Blue"),
    "#8a56b0": later("Violet"),
    "#5f6f86": later("Gray"),
    "#e6e0d2": later("White"),
    "#24262b": later("Black"),
}


def as_portrait(image: QImage) -> Picture:
    """Small enough to travel in every battle file."""
    if image.isNull():
        raise Problem(Msg("There is no picture here that can be read."))
    if max(image.width(), image.height()) > PORTRAIT_SIDE:
        keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(PORTRAIT_SIDE, PORTRAIT_SIDE, keep, smooth)
    return Picture(encoded(image) if image.hasAlphaChannel() else encoded(image, "JPG", 92))


def _one_of(lens: Lens, value: str, nothing: object) -> Lens:
    return Lens(
        lambda sheet: lens.get(sheet) == value,
        lambda sheet, is_on: lens.put(sheet, value if is_on else nothing),
    )


class LookPage(Panel):
    def build(self) -> QLayout:
        remove = button(
            tr("Remove the portrait"),
            partial(self.form.apply, SHEET["portrait"].setting(None)),
            icon="remove",
        )
        self.follow(lambda: remove.setEnabled(self.form.character.portrait is not None))
        portrait = (
            button(tr("Choose a picture…"), self._choose, icon="open"),
            button(tr("Paste"), self._paste, icon="paste"),
            remove,
        )
        left = column(
            Heading(tr("Portrait")),
            flow(*portrait, spacing=6),
            8,
            Heading(tr("Emblem, when there is no portrait")),
            flow(*map(self._emblem, emblem_names()), spacing=3),
            8,
            Heading(tr("Color")),
            flow(*map(self._swatch, _COLORS), button(tr("Other color…"), self._pick_color), spacing=3),
            STRETCH,
        )
        notes = self.lines(tr("Notes"), SHEET["notes"], codecs.NOTE)
        page = row(left, column(Heading(tr("Notes")), notes), spacing=24, margin=14)
        page.setStretch(0, 3)
        page.setStretch(1, 2)
        return page

    def _emblem(self, name: str) -> QWidget:
        picture = emblem_picture(name, _ICON, self.devicePixelRatioF())
        return self._tile(
            picture, tr("Emblem: {name}", name=term(name.title())), _one_of(SHEET["emblem"], name, "")
        )

    def _swatch(self, color: str) -> QWidget:
        picture = canvas(_ICON, _ICON, self.devicePixelRatioF())
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.FAINT))
            painter.setBrush(QColor(color))
            painter.drawEllipse(QRectF(4, 4, _ICON - 8, _ICON - 8))
        return self._tile(picture, tr(_COLORS[color]), _one_of(SHEET["color"], color, None))

    def _tile(self, picture: QPixmap, name: str, lens: Lens) -> QWidget:
        tile = QToolButton()
        tile.setIcon(QIcon(picture))
        tile.setIconSize(QSize(_ICON, _ICON))
        tile.setAutoRaise(True)
        return self.switch(tip(tile, name, name=name), lens)

    def _pick_color(self) -> None:
        color = QColorDialog.getColor(QColor(self.form.character.color or theme.ACCENT), self, tr("Color"))
        if color.isValid():
            self.form.apply(SHEET["color"].setting(color.name()))

    def _choose(self) -> None:
        path = choosers.choose_file(self, tr("Portrait"), (tr("Pictures"), SUFFIXES))
        if path is None:
            return
        try:
            with naming(path):
                data = read_bytes(path)
                check_pixels(data)
                self.form.apply(SHEET["portrait"].setting(as_portrait(decoded(data))))
            if is_cut_short(data):
                self.form.said.emit(say(cut_short()))
        except Problem as problem:
            self.form.refused.emit(say(problem.message))

    def _paste(self) -> None:
        try:
            self.form.apply(SHEET["portrait"].setting(as_portrait(QGuiApplication.clipboard().image())))
        except Problem as problem:
            self.form.refused.emit(say(problem.message))
