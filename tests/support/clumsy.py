"""A hurried GM who clicks, types and drags at random in the real windows."""

import random
from collections import Counter
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QWidget,
)

from hexbattle.document.recorder import Recorder
from hexbattle.folders import SAMPLES
from hexbattle.text import tr
from hexbattle.ui.app import LANGUAGE, speak_chosen_language
from hexbattle.ui.campaign.feature import Campaigns
from hexbattle.ui.launcher import Launcher
from hexbattle.ui.recovery.errors import ErrorReporter
from hexbattle.ui.tactics.autoplay import PAUSE
from tests.support.dialogs import choose
from tests.support.downloads import downloads, make_pictures_slow
from tests.support.faults import crash
from tests.support.forecasts import make_forecasts_instant
from tests.support.mouse import ALT, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, Mouse
from tests.support.user import as_dragged, drop

SCREEN = (1366, 768)
Key = Qt.Key
KEYS = [Key.Key_Return] * 6 + [Key.Key_Escape] * 2
KEYS += [getattr(Key, f"Key_{name}") for name in ("Backspace", "Tab", "Up", "Down", "Left", "Right", "Space")]
KEYS += [getattr(Key, f"Key_{name}") for name in "134689TTRRNAQEGDIJ"]
NUMBERS = ["0", "1", "3", "4", "9", "12", "17", "18", "40", "-1", "-999", "999", "99999999999", "2.5", "-"]
WORDS = ["", " ", "2d", "3d+", "999d+999", "1d-9 cut", "sw+900 imp", "Ёж <b>&", "{name} %s", "a\u00a0 b"]
WORDS += ["я" * 199, "W" * 400, "x" * 21_000, "W" * 198 + " 9"]
NEVER = ("file.quit", "help.errors")  # they end the program, or start another
# The commands that begin a task, and the panel or window where it is done.
TASKS = [
    *[("tool.", "map")] * 2,
    (("tool.picture", "tool.arrange", "map.resize", "map.square", "map.picture", "edit.paste"), "map"),
    (("tool.play", "select.", "move.", "map.fog", "projector.show", "view.grid", "battle.setup"), "map"),
    (("attack.target", "attack.options"), "card"),
    (("maneuver.", "attack.target", "turn.end", "rules."), "card"),
    (("figure.", "select."), "figure"),
    (tuple(f"figure.{page}" for page in ("roll", "contest", "heal", "damage", "effect", "rename")), "figure"),
    (("fight.", "figure.conditions", "figure.new_side", "edit.duplicate"), "figure"),
    ("edit.character", "FigureEditor"),
    ("library.new", "DraftEditor"),
    (("library.keep", "figures.add", "sheets."), "library"),
    ("projector.", "projector"),
    (("file.save", "file.recover", "file.versions"), "history"),
    ("campaign.", "CampaignWindow"),
    ("rules.edit", "RulesEditor"),
]


@contextmanager
def at_the_table(battle_file, folder, seed, promises=(), kind=None):
    """The program started on this file, with a `Clumsy` GM (or one of another `kind`) in front of it."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        # The program would report an exception and play on; the test must see it.
        monkeypatch.setattr(ErrorReporter, "_arm", lambda self: None)
        make_pictures_slow(monkeypatch)
        make_forecasts_instant(monkeypatch)
        pointer = QCursor.pos()
        gm = (kind or Clumsy)(battle_file, folder, seed)
        try:
            gm.promises += [promise(gm, monkeypatch) for promise in promises]
            yield gm
        finally:
            print(*gm.trail[-40:], sep="\n")
            gm.stop()
            QCursor.setPos(pointer)
            QApplication.clipboard().clear()
            LANGUAGE.set("")
            speak_chosen_language()


class Clumsy:
    """Each `step` is one thing that a hand can do, drawn by the weights in `moves`. `trail` lists them."""

    def __init__(self, battle_file, folder, seed):
        self.folder, self.dice = folder, random.Random(seed)
        self.files = downloads(folder / "downloads") + sorted(SAMPLES.glob("*.json"))
        kind = type(self)
        self.moves = {kind.work: 60, kind.command: 8, kind.key: 8, kind.gesture: 8, kind.hover: 8}
        self.moves |= {kind.fiddle: 6, kind.undo: 3, kind.fight: 3, kind.answer_notice: 3, kind.open_file: 2}
        self.moves |= {kind.take_up_task: 2, kind.kill_and_restart: 0.3, kind.change_language: 0.1}
        self.moves |= {kind.let_them_play: 3}
        PAUSE.set(PAUSE.limits[1])  # The next step falls into the pause, however fast the machine is.
        self.promises = []
        self.trail, self.last_step = [], []
        self.steps = self.commits = 0
        self._watched = self._wanted_file = None
        self._launch(battle_file, seed)
        self._uses = Counter()
        self._task = self.dice.choice(TASKS)
        self._mouse = None
        self._answering = []
        self._timer = QTimer(interval=1)
        self._timer.timeout.connect(lambda: QTimer.singleShot(0, self._answer_dialog))
        self._timer.start()

    @property
    def window(self):
        return self.launcher.window

    @property
    def mouse(self):
        if self._mouse is None or self._mouse.view is not self.window.view:
            self._mouse = Mouse(self.window.view)
        return self._mouse

    def stop(self):
        self._timer.stop()
        self._let_go()
        self._kill()

    def step(self, move=None):
        """Does this move, or one at random, and checks the promises."""
        self._watch_window()
        for promise in self.promises:
            promise.before_step()
        begun = len(self.trail)
        if move:
            move(self)
        elif popup := QApplication.activePopupWidget():
            self._use_popup(popup)
        else:
            self.dice.choices(list(self.moves), list(self.moves.values()))[0](self)
        QApplication.processEvents()
        self.window.session.settling.end()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.steps, self.last_step = self.steps + 1, self.trail[begun:]
        self._watch_window()
        for promise in self.promises:
            promise.after_step()

    def figures(self):
        """Those that the pointer goes for."""
        return [*self.window.session.battle.figures, *self.window.session.selected * 3]

    def command(self, prefix=""):
        commands = self.window.commands
        commands.refresh()
        names = [n for n, a in commands.by_id.items() if n.startswith(prefix) and a.isEnabled()]
        if names := [name for name in names if name not in NEVER]:
            self._run(self._fresh(names, str))

    def take_up_task(self):
        self._task = self._fresh(TASKS, str)
        self.command(self._task[0])

    def work(self):
        """Staying with one task reaches deeper than flitting about."""
        prefix, where = self._task
        dock = self.window.docks.by_id.get(where)
        places = [dock] if dock else [w for w in self._windows() if where in type(w).__name__]
        if self.dice.random() < 0.12 or (where != "map" and not places):
            if not self.window.session.selection:
                self.command("select.")
            self.command(prefix)
        elif where == "map":
            self.gesture() if self.dice.random() < 0.75 else self.fiddle(self.window.stage)
        else:
            if dock and not dock.is_in_front:
                dock.reveal()
            self.fiddle(places[0])

    def undo(self):
        for _ in range(self.dice.randint(1, 3)):
            self._run(self.dice.choice(["edit.undo", "edit.undo", "edit.redo"]))

    def fight(self):
        """Some sense among the noise, so that blows land."""
        for name in ("tool.play", "attack.repeat", *["attack.next_step"] * self.dice.randrange(4)):
            self._run(name)

    def let_them_play(self):
        """A second press cuts a pause short, and Enter answers what a player is asked."""
        self._run(self.dice.choice(["tactics.turn", "tactics.on"]))
        for _ in range(self.dice.randrange(5)):
            self._run(self.dice.choice(["tactics.on", "tactics.on", "attack.next_step", "tactics.stop"]))

    def key(self):
        if QApplication.activeWindow() is None:
            self.window.activateWindow()
            QApplication.processEvents()
        self._press(QApplication.focusWidget() or self.window, self.dice.choice(KEYS))

    def gesture(self):
        """It may leave the button down, so that the next step comes in the middle of a drag."""
        mouse, dice = self.mouse, self.dice
        start, end, keys = self._pixel(), self._pixel(), dice.choice([PLAIN] * 4 + [SHIFT, ALT])
        kind = dice.choice(["click"] * 3 + ["drag", "drag", "hold", "hold", "double", "menu", "wheel", "pan"])
        self.trail.append(
            f"{'release' if mouse.held else kind} {start.toTuple()} {end.toTuple()} {keys.name}"
        )
        self.window.activateWindow()
        self.window.view.setFocus()
        mouse.move(start, keys)
        if mouse.held:
            mouse.release(start, LEFT, keys)
        elif kind == "hold":
            mouse.press(start, LEFT, keys)
            mouse.move(end, keys)
        elif kind in ("drag", "pan"):
            mouse.drag(start, end, LEFT if kind == "drag" else MIDDLE, keys)
        elif kind == "double":
            mouse.double_click(start)
        elif kind == "wheel":
            mouse.wheel(start, dice.choice([-2, -1, 1, 2]))
        else:
            mouse.click(start, LEFT if kind == "click" else RIGHT, keys)

    def fiddle(self, place=None):
        """A few controls of one panel or window."""
        self._let_go()
        docks = [dock for dock in self.window.docks.by_id.values() if dock.isVisible()]
        is_passing = place is None
        place = place or self.dice.choice([*docks, self.window.stage, *self._windows()])
        place.activateWindow()
        QApplication.processEvents()
        for _ in range(self.dice.randint(1, 4)):
            if place.isVisible() and not QApplication.activePopupWidget():
                self._use_control(place)
        if is_passing and place.isWindow() and self.dice.random() < 0.5:
            self.trail.append(f"close {type(place).__name__}")
            place.close()

    def hover(self):
        """The pointer wanders over the map, and stays there through whatever comes next."""
        self._let_go()
        pixels = [self._pixel() for _ in range(self.dice.randint(1, 3))]
        if self.dice.random() < 0.5:
            pixels.append(self.window.view.viewport().rect().center())  # where cards appear
        self.trail.append(f"hover {pixels[-1].toTuple()}")
        for pixel in pixels:
            self.mouse.rest_at(pixel)

    def answer_notice(self):
        self._let_go()
        if buttons := [button for card in self.window.notices.cards for button in card.buttons]:
            button = self.dice.choice(buttons)
            self.trail.append(f"notice {button.text()}")
            QTest.mouseClick(button, LEFT)

    def open_file(self):
        """By a drop or by Open, with the pointer left over the map."""
        self.hover()
        path = self._fresh(self.files, lambda file: file.name)
        self.trail.append(f"open {path.name}")
        if self.dice.random() < 0.5:
            drop(self.window, as_dragged([path]), self.window.view.mapTo(self.window, self._pixel()))
        else:
            self._wanted_file = path
            self._run("file.open")

    def kill_and_restart(self):
        """The battle that was unsaved must be offered, and come back as it was."""
        self._let_go()
        self.trail.append("kill and restart")
        document = self._kill()
        self._launch(None, self.dice.random())
        self._watch_window()
        self.hover()
        if document.is_modified:
            offers = [button for card in self.window.notices.cards for button in card.buttons]
            (recover,) = [button for button in offers if button.text() == tr("Recover")]
            self.trail.append("Recover")
            QTest.mouseClick(recover, LEFT)
            again = self.window.session.document
            assert (again.battle, again.log) == (document.battle, document.log)

    def change_language(self):
        self._let_go()
        self.trail.append("change the language")
        LANGUAGE.set("en" if LANGUAGE.get() == "ru" else "ru")

    def _launch(self, battle_file, seed):
        self.launcher = Launcher(battle_file)
        self.window.showNormal()
        self.window.resize(*SCREEN)
        self.window.session.document.dice.seed(seed)
        for _ in range(3):  # the start, then its offers, then their layout
            QApplication.processEvents()

    def _kill(self):
        """Ends the program with no question asked and nothing tidied. Returns its document."""
        document, campaign = self.window.session.document, self.window.findChild(Campaigns)._opened
        for window in self._windows():
            window.hide()
        self.launcher.dispose()
        if Recorder.of(document)._journal:
            crash(document)
        if campaign:
            campaign.desk.document.close(discard=False)
        self._mouse = None
        return document

    def _watch_window(self):
        if self._watched is not self.window:
            self._watched = self.window
            self.window.session.changed.connect(self._count)
            for promise in self.promises:
                promise.watch(self.window)

    def _count(self, update):
        self.commits += update.cause == "commit"

    def _windows(self):
        others = (w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not self.window)
        return sorted(others, key=lambda window: (type(window).__name__, window.windowTitle()))

    def _fresh(self, choices, name):
        """What has been used least is likeliest."""
        choice = self.dice.choices(choices, [1 / (1 + self._uses[name(c)]) ** 2 for c in choices])[0]
        self._uses[name(choice)] += 1
        return choice

    def _run(self, name):
        self.trail.append(name)
        self.window.action(name).trigger()

    def _press(self, widget, key):
        self.trail.append(f"{key.name} in {type(widget).__name__}")
        QTest.keyClick(widget, key)

    def _let_go(self):
        if self.mouse.held:
            self.trail.append("release")
            self.mouse.release(self._pixel())

    def _pixel(self):
        view, dice = self.window.view, self.dice
        if (figures := self.figures()) and dice.random() < 0.6:
            figure = dice.choice(figures)
            return view.position_of_hex(dice.choice([figure.hex] * 9 + [*figure.hex.neighbors()]))
        return QPoint(dice.randrange(view.width()), dice.randrange(view.height()))

    def _use_popup(self, popup):
        if isinstance(popup, QMenu):
            entries = [a for menu in (popup, *popup.findChildren(QMenu)) for a in menu.actions()]
            entries = [a for a in entries if a.isEnabled() and a.text() and a.objectName() not in NEVER]
            popup.close()
            if entries:
                entry = self.dice.choice(entries)
                self.trail.append(f"menu {entry.text()[:40]}")
                entry.trigger()
        elif self.dice.random() < 0.3:
            popup.close()
        else:
            self._use_control(popup)

    def _use_control(self, place):
        dice = self.dice
        if not (controls := [w for w in place.findChildren(QWidget) if _is_control(w)]):
            return
        control = self._fresh(controls, _name)
        self.trail.append(f"{type(place).__name__}: {_name(control)}")
        if control.focusPolicy() & Qt.FocusPolicy.ClickFocus:
            control.setFocus()
        if isinstance(control, QAbstractButton):
            control.click()
        elif isinstance(control, QComboBox) and not control.isEditable():
            for _ in range(dice.randint(1, 4)):
                QTest.keyClick(control, dice.choice([Key.Key_Down, Key.Key_Down, Key.Key_Up]))
        elif isinstance(control, QTabBar):
            control.setCurrentIndex(dice.randrange(control.count()))
        elif isinstance(control, QAbstractSpinBox) and dice.random() < 0.4:
            control.stepBy(dice.choice([-(10**8), -1, 1, 3, 10**8]))
        elif isinstance(control, QAbstractSpinBox | QLineEdit | QPlainTextEdit | QTextEdit):
            self._type(control)
        else:
            port = control.viewport() if isinstance(control, QAbstractItemView) else control
            spot = QPoint(dice.randrange(port.width()), dice.randrange(min(port.height(), 300)))
            QTest.mouseClick(port, LEFT, pos=spot)
            if dice.random() < 0.3 and port.isVisible():
                QTest.mouseDClick(port, LEFT, pos=spot)

    def _type(self, field):
        text = self.dice.choice(NUMBERS if isinstance(field, QAbstractSpinBox) else NUMBERS + WORDS * 2)
        self.trail.append(f"type {text[:20]!r} ({len(text)})")
        field.selectAll()
        QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, text))
        if self.dice.random() < 0.6:
            self._press(field, self.dice.choice([Key.Key_Return, Key.Key_Return, Key.Key_Tab]))

    def _answer_dialog(self):
        dialog = QApplication.activeModalWidget()
        is_nested = QApplication.instance().thread().loopLevel() > 0
        if is_nested and isinstance(popup := QApplication.activePopupWidget(), QMenu):
            self._use_popup(popup)  # a button's menu waits in a loop of its own
        elif isinstance(dialog, QDialog) and dialog not in self._answering:
            self._answering.append(dialog)
            self.trail.append(f"dialog {dialog.windowTitle()}")
            self._mouse = None  # the dialog gets the release
            try:
                self._answer(dialog)
            finally:
                self._answering.remove(dialog)
                if dialog.isVisible():
                    dialog.reject()

    def _answer(self, dialog):
        if isinstance(dialog, QFileDialog):
            if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
                choose(self.folder / f"file {len(self.trail)}")(dialog)
            elif dialog.fileMode() != QFileDialog.FileMode.Directory:
                path, self._wanted_file = self._wanted_file or self.dice.choice(self.files), None
                self.trail.append(f"choose {path.name}")
                choose(path)(dialog)
            return
        for _ in range(self.dice.randint(1, 5)):
            if dialog.isVisible():
                self._use_control(dialog)
        boxes = dialog.findChildren(QDialogButtonBox)
        if dialog.isVisible() and boxes and (ok := boxes[0].button(QDialogButtonBox.StandardButton.Ok)):
            ok.click()


def _name(control):
    text = control.text() if isinstance(control, QAbstractButton) else ""
    return f"{type(control).__name__} {(control.accessibleName() or text)[:40]}"


def _is_control(widget):
    if not (widget.isVisible() and widget.isEnabled()) or widget.size().isEmpty():
        return False
    if isinstance(widget, QScrollBar | QMenuBar) or isinstance(widget.parentWidget(), QAbstractSpinBox):
        return False
    if isinstance(widget, QAbstractButton):
        return not widget.objectName().startswith("qt_dockwidget")
    is_ours = type(widget).__module__.startswith("hexbattle") and "mousePressEvent" in vars(type(widget))
    is_map = type(widget).__module__.startswith("hexbattle.ui.scene")
    return not is_map and (is_ours or bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus))
