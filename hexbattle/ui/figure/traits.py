"""The line of the figure's panel that names the traits that are played for it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.rules.traits import parse_trait
from hexbattle.text import tr
from hexbattle.text.traits import trait_meaning, trait_name
from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, tip


class Traits(PlainLabel):
    def __init__(self) -> None:
        super().__init__(tone="muted", size=theme.SMALL, wrap=True)

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        traits = [parse_trait(text) for text in figure.character.traits]
        self.setText(" · ".join(map(trait_name, traits)))
        meanings = (f"{trait_name(trait)}: {trait_meaning(trait)}" for trait in traits)
        tip(self, "\n".join(meanings), name=tr("Traits"))
        self.setVisible(bool(traits))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A line that the panel's foot would cut through is left out until it is scrolled to."""
        line, shown = self.fontMetrics().height(), self.visibleRegion().boundingRect()
        with QPainter(self) as painter:
            if shown.bottom() < self.rect().bottom():
                painter.setClipRect(0, 0, self.width(), (shown.bottom() + 1) // line * line)
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, self.text())
