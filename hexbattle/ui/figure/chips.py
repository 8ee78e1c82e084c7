"""The figure's posture, conditions and effects, as chips that can be taken off."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from hexbattle.battle.actions.maneuvers import POSTURE_ICONS
from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.rules.fighter import Effect
from hexbattle.text import tr
from hexbattle.text.labels import condition_meaning, condition_name, status_name
from hexbattle.ui import icons, theme
from hexbattle.ui.figure.light import light_button, show_light
from hexbattle.ui.figure.maneuvers import Maneuvers
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.figure.states import State, states
from hexbattle.ui.scene.badges import BADGES, INTENT, MAGIC, TROUBLE
from hexbattle.ui.scene.inks import HARM
from hexbattle.ui.widgets import ElidedLabel, FlowLayout, button, icon_button, row, tip
from hexbattle.ui.window import MainWindow

_COLORS = {HARM: theme.DANGER, TROUBLE: theme.WARNING, INTENT: theme.INFO, MAGIC: theme.ACCENT_BRIGHT}


class Chip(QFrame):
    clicked = Signal()

    def __init__(self, state: State, end: Callable[[], object] | None, ratio: float) -> None:
        super().__init__()
        theme.mark(self, "card")
        name, kind = BADGES[state.badge]
        sign = QLabel()
        sign.setPixmap(icons.pixmap(name, 14, _COLORS.get(kind, theme.TEXT), ratio))
        self.label = ElidedLabel(state.text, size=12)
        self.cross = icon_button("close", tr("End: {state}", state=state.text), end, size=9)
        self.cross.setFixedSize(18, 18)
        layout = row(sign, self.label, self.cross, spacing=3)
        layout.setContentsMargins(5, 1, 1 if end else 6, 1)
        self.setLayout(layout)
        self.setFixedHeight(22)
        self.cross.setVisible(end is not None)
        tip(self, f"{state.text}\n{state.why}", name=state.text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()


class Chips(QWidget):
    effect_chosen = Signal(object)  # a named Effect, to be changed

    def __init__(self, window: MainWindow, maneuvers: Maneuvers, tail: QWidget) -> None:
        """`tail` takes the room that the chips leave."""
        super().__init__()
        self._window, self._tail = window, tail
        self._shown: tuple[str, list[State]] = "", []
        self.chips: list[Chip] = []
        self.posture = button("", self._choose_posture)
        self.posture.setFont(theme.font(12))
        theme.mark(self.posture, "compact")
        self._flow = FlowLayout(self, spacing=3)
        self._flow.addWidget(self.posture)
        self.light = light_button(window.session, maneuvers)
        self._flow.addWidget(self.light)
        self._flow.addWidget(tail)

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        self.posture.setText(condition_name(figure.posture))
        icons.show_on(self.posture, icons.icon(POSTURE_ICONS[figure.posture]))
        tip(
            self.posture,
            condition_meaning(figure.posture) + "\n" + tr("Click to set the posture, taking no turn."),
        )
        show_light(self.light, battle, figure)
        found = list(states(battle, figure))
        if figure.status != "active":
            found.insert(0, State(figure.status, status_name(figure.status), tr("Its turns are skipped")))
        if (figure.id, found) == self._shown:
            return
        self._shown = figure.id, found
        for chip in self.chips:
            self._flow.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        self.chips = [self._chip(state, figure) for state in found]
        self._flow.removeWidget(self._tail)
        for widget in (*self.chips, self._tail):
            self._flow.addWidget(widget)
            widget.show()
        self._flow.invalidate()
        self.updateGeometry()

    def _chip(self, state: State, figure: Figure) -> Chip:
        end: Callable[[], object] | None = partial(self._end, state) if state.end else None
        if state.badge == figure.status:
            end = self._window.action("figure.active").trigger
        chip = Chip(state, end, self.devicePixelRatioF())
        effect: Effect | None = state.effect
        if effect and effect.kind == "named":
            chip.setCursor(Qt.CursorShape.PointingHandCursor)
            chip.clicked.connect(partial(self.effect_chosen.emit, effect))
        return chip

    def _end(self, state: State) -> None:
        if state.end:
            self._window.session.roll(tr("Rolls between turns"), state.end)

    def _choose_posture(self) -> None:
        actions = (self._window.action(f"figure.{posture}") for posture in POSTURE_ICONS)
        drop_down(self.posture, self._window.session, actions)
