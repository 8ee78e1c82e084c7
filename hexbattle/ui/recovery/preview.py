"""A look at an earlier state before it is opened."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import hp_fraction
from hexbattle.text import tr, trn
from hexbattle.text.isolation import isolated
from hexbattle.ui import theme
from hexbattle.ui.scene.still import gm_picture
from hexbattle.ui.widgets import PlainLabel, row

_WOUNDED_NAMED = 4
_PICTURE = QSize(160, 100)
_SHRUNK = 4  # drawn this much larger first, or names would cover the map


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words = PlainLabel(size=theme.SMALL, wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.picture = QLabel()
        self.picture.setFixedSize(_PICTURE)
        self.setFixedHeight(_PICTURE.height())
        self.setLayout(row(self.picture, self.words, spacing=8))

    def show_battle(self, battle: Battle | None) -> None:
        self.show_text(_summary(battle) if battle else "")
        if battle:
            picture = gm_picture(battle, _PICTURE * _SHRUNK, large=False)
            ratio = self.devicePixelRatioF()
            picture = picture.scaled(_PICTURE * ratio, mode=Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            self.picture.setPixmap(QPixmap.fromImage(picture))
            self.picture.show()

    def show_text(self, text: str) -> None:
        self.words.setText(text)
        self.picture.hide()


def _summary(battle: Battle) -> str:
    figures = trn("{n} figure", "{n} figures", len(battle.figures))
    lines = [tr("Round {number}", number=battle.round) + f" · {figures}"]
    if battle.current:
        lines.append(tr("To act: {name}", name=battle.current.name))
    wounded = [figure for figure in battle.figures if figure.lost > 0]
    lines += [
        f"{isolated(f.name)} {hp_fraction(battle.hp(f), battle.full_hp(f))}" for f in wounded[:_WOUNDED_NAMED]
    ]
    if len(wounded) > _WOUNDED_NAMED:
        lines[-1] += "…"
    return "\n".join(lines)
