"""The GM's panel for setting the projector up."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QScreen, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QRadioButton, QWidget

from hexbattle.text import tr
from hexbattle.ui.projector.control import Projector
from hexbattle.ui.projector.ruler_card import CM_PER_INCH
from hexbattle.ui.projector.screens import chosen_screen, other_screens
from hexbattle.ui.projector.settings import (
    CAMERA,
    CAMERAS,
    MIRRORED,
    PANELS,
    SCREEN,
    SPAN_LIMITS,
    SPANS,
    TEXT_SIZE,
    TEXT_SIZES,
    TURN,
    TURNS,
    WINDOWED,
    calibrate,
    inch_on,
    longer_side,
)
from hexbattle.ui.widgets import (
    STRETCH,
    Heading,
    PlainLabel,
    Segmented,
    button,
    column,
    holder,
    row,
    scrolled,
    tip,
)
from hexbattle.ui.window import MainWindow


class ProjectorPanel(QWidget):
    def __init__(self, window: MainWindow, projector: Projector) -> None:
        super().__init__()
        self._window = window
        self.screens = QComboBox()
        self.screens.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        tip(
            self.screens,
            tr("Where the players' view opens. A window suits screen sharing."),
            name=tr("Screen"),
        )
        self.screens.activated.connect(self._choose_screen)
        self.cameras = {mode: QRadioButton(tr(title)) for mode, title in CAMERAS.items()}
        for mode, choice in self.cameras.items():
            choice.clicked.connect(lambda _=False, mode=mode: CAMERA.set(mode))
        self.turns = Segmented(TURNS.items(), name=tr("Turn the picture"))
        self.turns.chosen.connect(TURN.set)
        self.mirrored = QCheckBox(tr("Mirror the picture"))
        self.mirrored.clicked.connect(lambda: MIRRORED.set(self.mirrored.isChecked()))
        self.panels = QCheckBox(tr("Turn order and last result"))
        self.panels.clicked.connect(lambda: PANELS.set(self.panels.isChecked()))
        self.text_sizes = Segmented(TEXT_SIZES.items(), name=tr("Size of the text"))
        self.text_sizes.chosen.connect(TEXT_SIZE.set)
        self.calibration = Calibration(projector)
        dragging = tr("Drag the outline's tab on the map to aim it, and its corner to zoom.")
        content = holder(
            column(
                Heading(tr("Screen")),
                self.screens,
                self.panels,
                8,
                Heading(tr("Size of the text")),
                self.text_sizes,
                8,
                Heading(tr("Camera")),
                *self.cameras.values(),
                PlainLabel(dragging, tone="muted", wrap=True),
                8,
                Heading(tr("Over the table")),
                self.turns,
                self.mirrored,
                self.calibration,
                STRETCH,
                margin=10,
            )
        )
        self.setLayout(column(scrolled(content)))
        for setting in (SCREEN, WINDOWED, CAMERA, TURN, MIRRORED, PANELS, TEXT_SIZE):
            setting.watch(self, self._refresh)
        projector.changed.connect(self._refresh)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.screens.clear()
        for screen in other_screens(self._window):
            self.screens.addItem(_screen_title(screen), screen.name())
        self.screens.addItem(tr("An ordinary window"), None)
        chosen = chosen_screen(self._window)
        self.screens.setCurrentIndex(
            self.screens.findData(chosen.name()) if chosen else self.screens.count() - 1
        )
        self.cameras[CAMERA.get()].setChecked(True)
        self.turns.set_value(TURN.get())
        self.text_sizes.set_value(TEXT_SIZE.get())
        self.panels.setChecked(PANELS.get())
        self.mirrored.setChecked(MIRRORED.get())

    def _choose_screen(self) -> None:
        name = self.screens.currentData()
        if name is not None:
            SCREEN.set(name)
        WINDOWED.set(name is None)


def _screen_title(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    return f"{screen.model() or screen.name()} · {size.width()}×{size.height()}"


class Calibration(QWidget):
    """The projector shows a bar, and the GM types how long it is on the table."""

    def __init__(self, projector: Projector) -> None:
        super().__init__()
        self._projector = projector
        self.state = PlainLabel("", tone="muted", wrap=True)
        self.start = button(tr("Calibrate with a ruler"), self.begin, icon="ruler")
        self.forget = button(tr("Forget the calibration"), self._forget)
        self.length = QDoubleSpinBox(singleStep=0.1)
        self.length.setKeyboardTracking(False)
        tip(self.length, tr("The length of the bar on the table"), name=tr("Length of the bar"))
        self.length.valueChanged.connect(self._measure)
        self.units = Segmented([(CM_PER_INCH, tr("cm")), (1.0, tr("in"))], name=tr("Unit"))
        self.units.set_value(CM_PER_INCH)
        self.units.chosen.connect(self._refresh)
        self.done = button(tr("Done"), self._finish, primary=True)
        self._measuring = holder(column(row(self.length, self.units), self.done))
        self.setLayout(column(self.state, self.start, self.forget, self._measuring))
        projector.changed.connect(self._refresh)
        SPANS.watch(self, self._refresh)
        self._refresh()

    def begin(self) -> None:
        self._projector.set_blank(False)
        self._projector.open().window.ruler_card.show()
        self._refresh()
        self.length.setFocus()
        self.length.selectAll()

    def hideEvent(self, event: QHideEvent) -> None:
        self._finish()

    def _finish(self) -> None:
        if show := self._projector.show:
            show.window.ruler_card.hide()
        self._refresh()

    def _forget(self) -> None:
        calibrate(self._screen(), None)

    def _screen(self) -> QScreen:
        show = self._projector.show
        return show.window.screen() if show else chosen_screen(self.window()) or self.screen()

    def _per_inch(self) -> float:
        return CM_PER_INCH if self.units.value() == CM_PER_INCH else 1

    def _measure(self, length: float) -> None:
        if show := self._projector.show:
            calibrate(self._screen(), show.window.ruler_card.bar / length * self._per_inch())

    def _refresh(self) -> None:
        show, screen = self._projector.show, self._screen()
        card = show.window.ruler_card if show and not show.window.ruler_card.isHidden() else None
        inch = inch_on(screen)
        self._measuring.setVisible(card is not None)
        self.start.setVisible(card is None)
        self.forget.setVisible(card is None and inch is not None)
        if card is None:
            calibrated = tr("A large hex is one inch on this screen.")
            self.state.setText(calibrated if inch else tr("Calibrate once, and a large hex is one inch."))
            return
        self.state.setText(tr("Measure the yellow bar on the projector, and type its length."))
        card.show_inch(inch)
        share = card.bar / longer_side(screen) * self._per_inch()
        with QSignalBlocker(self.length):
            self.length.setRange(SPAN_LIMITS[0] * share + 0.01, SPAN_LIMITS[1] * share - 0.01)
            self.length.setValue(card.bar / (inch or screen.physicalDotsPerInch()) * self._per_inch())
