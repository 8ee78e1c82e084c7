"""The strip on the card that says what the current figure means to do, with the buttons that let it."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from hexbattle.battle.battle import Battle
from hexbattle.battle.sight.knowledge import has_foes
from hexbattle.battle.tactics.listing import TACTICS
from hexbattle.battle.tactics.outlook import is_players
from hexbattle.text import say, tr
from hexbattle.ui import icons, theme
from hexbattle.ui.command import Command
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.figure.parts import WideButton, compact
from hexbattle.ui.figure.single import Link
from hexbattle.ui.tactics.autoplay import Autoplay
from hexbattle.ui.tactics.wording import intention
from hexbattle.ui.widgets import PlainLabel, column, row, tip
from hexbattle.ui.window import MainWindow

THINKING_MS = 60  # The frame after End turn is drawn first.


class IntentionStrip(QFrame):
    def __init__(self, window: MainWindow, autoplay: Autoplay, choices: list[Command]) -> None:
        super().__init__()
        self._session, self._autoplay, self._choices = window.session, autoplay, choices
        self._told_of: Battle | None = None
        theme.mark(self, "card")
        self.tactic = Link(tone="accent", size=theme.SMALL + 1)
        self.tactic.setCursor(Qt.CursorShape.PointingHandCursor)
        self.tactic.clicked.connect(self._offer_tactics)
        self.deeds = PlainLabel(bold=True, wrap=True, size=12)
        self.why = PlainLabel(tone="muted", size=theme.SMALL + 1, wrap=True)
        self.play_turn, self.play_on, self.stop = faces = [
            compact(WideButton(text, window.action(f"tactics.{name}")))
            for name, text in (
                ("turn", tr("Play (I)")),
                ("on", tr("Play on (J)")),
                ("stop", tr("Stop (Esc)")),
            )
        ]
        self.setLayout(
            column(self.tactic, self.deeds, self.why, 2, row(*faces, spacing=4), spacing=1, margin=6)
        )
        self._thinking = QTimer(self, singleShot=True, interval=THINKING_MS)
        self._thinking.timeout.connect(self._think)
        for signal in (
            self._session.changed,
            self._session.selection_changed,
            self._session.card_busy_changed,
            autoplay.changed,
        ):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        battle, is_running = self._session.battle, self._autoplay.is_running
        self.setVisible(is_running or self._is_wanted())
        if self.isHidden() or battle.current is None:
            return
        tactic = TACTICS[battle.current.plays_by]
        self.tactic.setText(tr("Tactic: {name}", name=say(tactic.title)) + " ▾")
        tip(self.tactic, say(tactic.meaning))
        self.stop.setVisible(is_running)
        for face in (self.play_turn, self.play_on):
            face.setVisible(not is_running)
        # One gold button at a time: once the figure has acted, End turn has it.
        is_obvious = not battle.current.has_acted
        theme.mark(self.play_on, "primary", is_obvious)
        self.play_on.setIcon(icons.icon("play-on", theme.ON_ACCENT if is_obvious else theme.TEXT))
        if battle is not self._told_of:
            self._told_of = None
            self._tell("", "")
            self._thinking.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._session.set_intention_shown(True)
        self._thinking.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.set_intention_shown(False)

    def _is_wanted(self) -> bool:
        session, figure = self._session, self._session.battle.current
        if figure is None or session.battle.setup or session.is_card_busy or is_players(figure):
            return False
        return session.actor is figure and has_foes(session.battle, figure)

    def _think(self) -> None:
        battle = self._session.battle
        if self.isVisible() and battle.current and battle is not self._told_of:
            self._told_of = battle
            self._tell(*intention(battle))

    def _tell(self, deeds: str, why: str) -> None:
        # An empty line keeps its room, so that the list above does not jump.
        self.deeds.setText(deeds or " ")
        self.why.setText(why or " ")

    def _offer_tactics(self) -> None:
        self._session.select_current()
        drop_down(self.tactic, self._session, [*self._choices])
