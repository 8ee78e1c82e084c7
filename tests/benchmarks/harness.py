"""What a benchmark module is given, and what it gives back.

A module `bench_*.py` in this folder has `rows(bench)`, which yields a Row for each thing that it measures.
"""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from hexbattle.battle.battle import Battle
from hexbattle.document.document import Document
from hexbattle.ui.session import Session
from tests.benchmarks.comparing import WITH_PANELS

SCREEN = (1920, 1080)
_sessions: list[Session] = []  # of the open windows


@dataclass(frozen=True)
class Row:
    work: str
    samples: list[float]
    baseline: float  # in the samples' unit
    goal: float | None  # the greatest ratio allowed
    against: str = "blit"
    unit: str = "ms"
    later: list[float] = field(default_factory=list)  # what the panels took after each sample

    def with_panels(self) -> "Row":
        """All the work of a change, with what follows a moment after the maps are painted."""
        samples = [first + rest for first, rest in zip(self.samples, self.later, strict=True)]
        return Row(self.work + WITH_PANELS, samples, self.baseline, None)

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def p95(self) -> float:
        return sorted(self.samples)[int(0.95 * len(self.samples))]

    @property
    def ratio(self) -> float:
        return self.median / self.baseline


def processor_time() -> float:
    """Of this process and those it has waited for. Other programs' load hardly shows in it."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


clock = time.perf_counter


def milliseconds(action: Callable[[], object]) -> float:
    start = clock()
    action()
    return (clock() - start) * 1000


def draw() -> None:
    """Lets every window paint what has changed: the scene asks its views, and then they paint."""
    QApplication.processEvents()
    QApplication.processEvents()


def settle() -> None:
    """Lets the panels catch up with the maps, as they do a moment after a change, and paints them."""
    for session in _sessions:
        if session.settling.is_on:
            session.settling.end()
            draw()


class Bench:
    def __init__(self, name: str, battle: Battle, effort: float = 1) -> None:
        self.name = name  # "usual" or "tenfold"
        self.battle = battle
        self.effort = effort
        self._source, self._target = QPixmap(*SCREEN), QPixmap(*SCREEN)
        self._source.fill(QColor("green"))
        self._target.fill(QColor("black"))

    def blit(self) -> float:
        """One unscaled copy of an opaque full-screen picture, in ms."""
        with QPainter(self._target) as painter:
            return statistics.median(
                milliseconds(lambda: painter.drawPixmap(0, 0, self._source)) for _ in range(21)
            )

    def repeats(self, count: int) -> int:
        return max(1, round(count * self.effort))

    def time(
        self,
        work: str,
        action: Callable[[int], object],
        goal: float | None,
        repeats: int = 60,
        prepare: Callable[[int], object] | None = None,
    ) -> Row:
        """Times `action(n)` and the painting that follows it, in blits. `prepare(n)` is not timed."""
        samples, later, before = [], [], self.blit()
        draw()
        settle()
        for number in range(self.repeats(repeats)):
            if prepare:
                prepare(number)
                draw()
                settle()
            samples.append(milliseconds(lambda: (action(number), draw())))  # noqa: B023
            later.append(milliseconds(settle))
        return Row(work, samples, min(before, self.blit()), goal, later=later)

    @contextmanager
    def window(self, battle: Battle | None = None) -> Iterator:
        """The GM's real window, shown at 1920x1080."""
        from hexbattle.ui.window import MainWindow

        window = MainWindow(Session(Document(battle or self.battle)))
        _sessions.append(window.session)
        window.resize(*SCREEN)
        window.show()
        draw()
        try:
            yield window
        finally:
            _sessions.remove(window.session)
            window.retire()
            window.deleteLater()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
