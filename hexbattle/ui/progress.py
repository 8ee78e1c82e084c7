"""A card over the map that shows how far long work has got."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, column

R = TypeVar("R")

_PATIENCE = 0.15  # seconds before the progress shows


class ProgressCard(QFrame):
    def __init__(self, view: QWidget, title: str) -> None:
        super().__init__(view.parentWidget())
        theme.mark(self, "card")
        self.bar = QProgressBar()
        self.bar.setAccessibleName(title)
        self.setLayout(column(PlainLabel(title), self.bar, margin=14))
        self.resize(300, self.sizeHint().height())
        self.move(view.geometry().center() - self.rect().center())


def with_progress(view: QWidget, title: str, work: Callable[[Callable[[int], object]], R]) -> R:
    """Runs `work` in a thread. No input is taken meanwhile, so the battle cannot change under it."""
    reported, window = [0], view.window()
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work, reported.append)
        if wait([job], _PATIENCE).done:
            return job.result()
        card, shown = ProgressCard(view, title), 0.0
        try:
            while not job.done():
                # Some work, such as Qt's decoding, tells nothing for long, so between reports the bar creeps.
                shown = max(shown + (99 - shown) * 0.01, reported[-1])
                card.bar.setValue(round(shown))
                card.show()
                card.repaint()
                window.backingStore().flush(window.rect())  # wipes what a file chooser left on the screen
                wait([job], 0.04)
        finally:
            card.hide()
            card.deleteLater()
    return job.result()
