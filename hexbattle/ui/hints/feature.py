"""First-start hints. Each teaches one thing, and gives way to the next when the GM has done it."""

from PySide6.QtCore import QObject

from hexbattle.battle.headlines import Attacked
from hexbattle.document.document import Update
from hexbattle.text import later, tr
from hexbattle.ui.command import Command
from hexbattle.ui.notices import HINT
from hexbattle.ui.preferences import Setting
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

LESSONS = {
    "move": later("Drag the figure in the gold ring toward its foes. It can reach any tinted hex."),
    "turn": later("End turn (N) passes the turn to the next figure. Ctrl+Z undoes anything."),
    "attack": later("Click a foe to attack it, then Roll and Apply. Real dice can be typed in."),
    "projector": later("Projector (F5) shows the players their view. F1 lists every key."),
}
LEARNED: Setting[list[str]] = Setting("hints/learned", [])


class Hints(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._lesson: str | None = None
        window.started.connect(self.show)
        window.rebuilt.connect(self.show)
        window.session.changed.connect(self._watch)
        window.notices.closed.connect(self._give_up)
        window.commands.ran.connect(self._watch_command)

    def show(self) -> None:
        session = self._window.session
        left = [lesson for lesson in LESSONS if lesson not in LEARNED.get()]
        self._lesson = left[0] if left and session.battle.figures else None
        if lesson := self._lesson:
            skip = (tr("Next hint") if left[1:] else tr("Got it"), lambda: self._learn(lesson))
            session.notify(Notice(tr(LESSONS[lesson]), buttons=(skip,), key=HINT, stays=True))
        else:
            session.notice_withdrawn.emit(HINT)

    def start_over(self) -> None:
        LEARNED.set([])
        self.show()

    def _learn(self, lesson: str) -> None:
        if self._lesson and lesson not in LEARNED.get():
            LEARNED.set([*LEARNED.get(), lesson])
            self.show()

    def _watch(self, update: Update) -> None:
        if self._lesson and update.cause == "load":
            self.show()
        if self._lesson and (change := update.change):
            if change.paths:
                self._learn("move")
            if change.battle.turn != update.before.turn:
                self._learn("turn")
            if any(isinstance(event.headline, Attacked) for event in change.events):
                self._learn("attack")

    def _watch_command(self, command_id: str) -> None:
        if command_id.startswith("projector."):
            self._learn("projector")

    def _give_up(self, notice: Notice) -> None:
        if notice.key == HINT:
            self._lesson = None
            LEARNED.set(list(LESSONS))


def install(window: MainWindow) -> None:
    hints = Hints(window)
    again = Command(
        "help.hints",
        tr("Show the hints again"),
        "help",
        hints.start_over,
        order=110,
        icon="hint",
        enabled=lambda: bool(window.session.battle.figures),
    )
    window.add_commands([again])
