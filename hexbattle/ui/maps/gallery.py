"""The Open screen: recent and sample maps as thumbnails."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QWidget

from hexbattle import __version__
from hexbattle.battle.board import Board
from hexbattle.battle.ground.things import without_secrets
from hexbattle.battle.sight.light import gm_light
from hexbattle.battle.starting import blank_battle, with_party
from hexbattle.document.opening import open_battle
from hexbattle.files import readable, write_safely
from hexbattle.folders import SAMPLES, data_folder
from hexbattle.messages import Problem
from hexbattle.text import say, term, tr, trn
from hexbattle.ui import icons, theme
from hexbattle.ui.files.recent import recent_files
from hexbattle.ui.maps.fields import check
from hexbattle.ui.maps.sheet import draw_sheet
from hexbattle.ui.scene.layer import SMOOTH
from hexbattle.ui.scene.pictures import encoded
from hexbattle.ui.widgets import STRETCH, FlowLayout, Heading, button, column, holder, row, scrolled, tip
from hexbattle.ui.widgets.keyboard import ENTERS
from hexbattle.ui.window import MainWindow

THUMBNAIL = QSize(212, 140)
_ACROSS = 5
_KEPT_THUMBNAILS = 60


class Thumbnail(NamedTuple):
    image: QImage
    name: str
    width: int
    height: int
    figures: int


def thumbnail(path: Path) -> Thumbnail:
    """From the cache, which keeps the battle's name and sizes as text inside the PNG."""
    cached = _cache_file(path)
    image = QImage()
    with suppress(OSError, ValueError):
        image.loadFromData(cached.read_bytes())
        width, height, figures = map(int, image.text("sizes").split())
        return Thumbnail(image, image.text("name"), width, height, figures)
    battle = open_battle(path).battle
    ground = without_secrets(battle.map).but(labels=())
    scale = max(2 * THUMBNAIL.width() / ground.width, 2 * THUMBNAIL.height() / ground.height)
    width_shown, height_shown = 2 * THUMBNAIL.width() / scale, 2 * THUMBNAIL.height() / scale
    area = QRectF(
        (ground.width - width_shown) / 2, (ground.height - height_shown) / 2, width_shown, height_shown
    )
    image = draw_sheet(Board(ground, light=gm_light(battle.but(figures=()))), scale, grid=False, area=area)
    found = Thumbnail(image, battle.name, round(ground.width), round(ground.height), len(battle.figures))
    image.setText("name", found.name)
    image.setText("sizes", f"{found.width} {found.height} {found.figures}")
    with suppress(OSError, Problem):  # without a cache the screen is only slower
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_safely(cached, encoded(image))
        for old in sorted(cached.parent.glob("*.png"), key=lambda file: -file.stat().st_mtime)[
            _KEPT_THUMBNAILS:
        ]:
            old.unlink()
    return found


def _cache_file(path: Path) -> Path:
    stamp = None
    with suppress(OSError):
        stamp = path.stat().st_mtime_ns, path.stat().st_size
    digest = hashlib.sha256(ascii((str(path), stamp, __version__)).encode()).hexdigest()
    return data_folder() / "thumbnails" / f"{digest[:24]}.png"


class Card(QAbstractButton):
    """One file's picture, with its name under it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.title, self.detail = readable(path.stem), ""
        self.image: QImage | None = None
        self.is_broken = False
        self.setAccessibleName(self.title)
        self.setFixedSize(THUMBNAIL + QSize(12, 54))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return self.size()

    def load(self) -> None:
        try:
            found = thumbnail(self.path)
        except Problem as problem:
            self.is_broken, self.detail = True, tr("Cannot be opened")
            tip(self, say(problem.message))
        else:
            self.image, self.title = found.image, term(found.name) or self.title
            size = tr("{width} × {height} yd", width=found.width, height=found.height)
            figures = trn("{n} figure", "{n} figures", found.figures) if found.figures else tr("no figures")
            is_sample, stem = self.path.parent == SAMPLES, readable(self.path.stem)
            # Several saves of one battle differ only in the names of their files.
            self.detail = f"{size} · {figures}" if is_sample or stem == self.title else stem
            tip(self, self.title if is_sample else readable(self.path), name=self.title)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(6, 6, THUMBNAIL.width(), THUMBNAIL.height())
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            if self.underMouse() or self.hasFocus():
                painter.setPen(QColor(theme.ACCENT if self.hasFocus() else theme.HOVER))
                painter.setBrush(QColor(theme.RAISED))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
            lines = (
                (self.title, theme.font(bold=True), theme.TEXT),
                (self.detail, theme.font(12), theme.MUTED),
            )
            for line, (text, font, color) in enumerate(lines):
                painter.setFont(font)
                painter.setPen(QColor(color))
                shown = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, THUMBNAIL.width() - 4
                )
                painter.drawText(8, THUMBNAIL.height() + 25 + 18 * line, shown)
            rounded = QPainterPath()
            rounded.addRoundedRect(box, 6, 6)
            painter.fillPath(rounded, QColor(theme.FIELD))
            if self.image:
                painter.setClipPath(rounded)
                painter.drawImage(box, self.image)
            else:
                sign = icons.pixmap(
                    "warning" if self.is_broken else "map", 40, theme.FAINT, self.devicePixelRatioF()
                )
                painter.drawPixmap(round(box.center().x()) - 20, round(box.center().y()) - 20, sign)


class Gallery(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Recent and sample maps"))
        self._window = window
        self.cards: list[Card] = []
        shelves = column(spacing=8)
        for title, paths in ((tr("Recent"), recent_files()), (tr("Samples"), sorted(SAMPLES.glob("*.json")))):
            if paths:
                shelves.addWidget(Heading(title))
                shelves.addWidget(self._shelf(paths))
        shelves.addStretch()
        content = holder(shelves)
        self.map_only = check(tr("Take only the map, and bring my party onto it"))
        foot = row(
            button(tr("New map…"), lambda: self._run("file.new"), icon="new"),
            button(tr("Another file…"), lambda: self._run("file.open"), icon="open"),
            10,
            self.map_only,
            STRETCH,
            button(tr("Cancel"), self.reject),
        )
        self.setLayout(column(scrolled(content), foot, spacing=12, margin=18))
        shelf_width = _ACROSS * (THUMBNAIL.width() + 16)
        height = shelves.heightForWidth(shelf_width) + foot.sizeHint().height() + 56  # with the margins
        room = window.screen().availableGeometry().height() - 40  # less the title bar
        self.resize(shelf_width + 50, min(height, room))
        # One picture at a time, so that the screen answers while they are drawn.
        self.waiting = list(self.cards)
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._load_next)
        self._timer.start()
        self.finished.connect(self._timer.stop)

    def _shelf(self, paths: list[Path]) -> QWidget:
        shelf = QWidget()
        layout = FlowLayout(shelf)
        for path in paths:
            card = Card(path)
            card.clicked.connect(lambda _=False, path=path: self._open(path))
            layout.addWidget(card)
            self.cards.append(card)
        return shelf

    def keyPressEvent(self, event: QKeyEvent) -> None:
        card = self.focusWidget()
        if event.key() in ENTERS and isinstance(card, Card):
            card.click()
        else:
            super().keyPressEvent(event)

    def _load_next(self) -> None:
        if self.waiting:
            self.waiting.pop(0).load()
        else:
            self._timer.stop()

    def _run(self, command: str) -> None:
        self.accept()
        self._window.action(command).trigger()

    def _open(self, path: Path) -> None:
        self.accept()
        if not self.map_only.isChecked():
            self._window.open_path(path)
            return
        now = self._window.session.battle
        with self._window.session.reporting():
            source = open_battle(path).battle
            self._window.load(with_party(blank_battle(source.name, source.map, now), now))
