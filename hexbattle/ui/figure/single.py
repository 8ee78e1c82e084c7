"""The panel's view of one figure."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QSizePolicy, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import token_of
from hexbattle.battle.fight import rulings
from hexbattle.battle.figure import Figure
from hexbattle.text import tr
from hexbattle.text.labels import side_name
from hexbattle.ui import theme
from hexbattle.ui.figure.action_bar import ActionBar
from hexbattle.ui.figure.chips import Chips
from hexbattle.ui.figure.fields import NotesField
from hexbattle.ui.figure.maneuvers import Maneuvers
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.figure.numbers import Scores, Vitals
from hexbattle.ui.figure.parts import action_button, more_button
from hexbattle.ui.figure.rulings import PAGES, Rulings
from hexbattle.ui.figure.traits import Traits
from hexbattle.ui.figure.weapons import Weapons
from hexbattle.ui.likeness import face
from hexbattle.ui.scene.sides import side_styles
from hexbattle.ui.slips import Slip
from hexbattle.ui.widgets import STRETCH, ElidedLabel, PlainLabel, column, icon_button, row, scrolled, tip
from hexbattle.ui.window import MainWindow

MARGIN = 7
_TOKEN = 34


class Link(ElidedLabel):
    """A line of the heading that is clicked to change it. The same is in the menu for the keyboard."""

    clicked = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()


class Header(QWidget):
    def __init__(self, window: MainWindow, commands: Rulings) -> None:
        super().__init__()
        self.token = QLabel()
        self.token.setFixedSize(_TOKEN, _TOKEN)
        self.name, self.side = Link(size=theme.LARGE, bold=True), Link(tone="muted", size=theme.SMALL)
        self.name.clicked.connect(window.action("figure.rename").trigger)
        self.side.clicked.connect(lambda: drop_down(self.side, window.session, commands.side_choices()))
        for link, meaning in ((self.name, tr("Click to rename")), (self.side, tr("Click to change sides"))):
            tip(link, meaning).setCursor(Qt.CursorShape.PointingHandCursor)
        self.edit = icon_button(
            "edit", tr("Edit the character"), lambda: window.action("edit.character").trigger()
        )
        self.more = more_button(window)
        self.unseen = PlainLabel(f" · {tr('hidden')}", tone="muted", size=theme.SMALL)
        tip(self.unseen, tr("Hidden from the players"))
        # They share the side's line, which leaves the whole width to the name.
        for tool in (self.edit, self.more):
            tool.setFixedSize(28, 16)
            theme.mark(tool, "low")
        second_line = row(self.side, self.unseen, STRETCH, self.edit, self.more, spacing=0)
        words = column(self.name, second_line, spacing=0)
        layout = row(self.token, 6, words, spacing=0)
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        self.name.setText(figure.name)
        self.side.setText(side_name(figure.side))
        self.unseen.setVisible(figure.hidden)
        style = side_styles(f.side for f in battle.figures)[figure.side]
        self.token.setPixmap(face(token_of(figure, battle.rules), _TOKEN, self.devicePixelRatioF(), style))


class FigureView(QWidget):
    """Its maneuvers stay at the foot, under the hand, however long the rest grows."""

    page_wanted = Signal(str, object)  # a page's name, and what to start it with

    def __init__(self, parent: QWidget, window: MainWindow, maneuvers: Maneuvers, commands: Rulings) -> None:
        super().__init__(parent)
        session = self._session = window.session
        self._shown: tuple[Battle | None, Figure | None] = None, None
        self.header = Header(window, commands)
        self.vitals = Vitals(session)
        self.scores = Scores(lambda attribute: self.page_wanted.emit("roll", attribute))
        self.weapons = Weapons(session)
        self.tools = {page: action_button(window, f"figure.{page}") for page in PAGES}
        self.notes = NotesField(self._keep_notes)
        self.notes.typed.connect(self._hold_notes)
        self._slip = Slip(self, session.report)
        own_dice = window.action("figure.own_dice")
        self.own_dice = tip(QCheckBox(tr("Own dice")), own_dice.command.tip)
        self.own_dice.setFont(theme.font(12))
        self.own_dice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.own_dice.clicked.connect(lambda: own_dice.trigger())
        self.chips = Chips(window, maneuvers, self.own_dice)
        self.chips.effect_chosen.connect(lambda effect: self.page_wanted.emit("effect", effect))
        self.traits = Traits()
        self.bar = ActionBar(window, maneuvers)
        for field in (self.vitals.hp, self.vitals.fp, self.weapons, self.notes):
            field.left.connect(window.view.setFocus)
        for tool in self.tools.values():
            tool.setAutoRaise(True)
        for part in (self.header, self.vitals, self.scores, self.weapons):
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

        self.area = scrolled(body := QWidget())
        self.area.verticalScrollBar().valueChanged.connect(lambda: self.traits.update())
        self.bar.setContentsMargins(MARGIN, 0, MARGIN, 6)
        layout = column(self.area, self.bar, spacing=2)
        layout.setStretchFactor(self.area, 1)
        self.setLayout(layout)
        tools = row(*self.tools.values(), spacing=1)
        parts = self.header, self.vitals, self.scores, self.weapons, self.chips
        inner = column(*parts, tools, self.traits, self.notes, STRETCH, spacing=4)
        inner.setStretchFactor(self.notes, 100)
        inner.setContentsMargins(MARGIN, 4, MARGIN, 0)
        body.setLayout(inner)

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        self.bar.show_figure(battle, figure)
        if battle is self._shown[0] and figure is self._shown[1]:
            return  # Only the bar follows the card.
        self._shown = battle, figure
        for part in (self.header, self.vitals, self.scores, self.weapons, self.chips, self.traits):
            part.show_figure(battle, figure)
        self.notes.show_notes(figure.id, figure.notes)
        self.own_dice.setChecked(figure.own_dice)

    def _hold_notes(self, figure_id: str, notes: str) -> None:
        from hexbattle.storage.unfinished import FigureAddress, FigureNotes

        battle = self._session.battle
        if figure := battle.find(figure_id):
            self._slip.hold(FigureNotes(figure=FigureAddress.of(battle, figure), text=notes))

    def _keep_notes(self, figure_id: str, notes: str) -> None:
        if self._session.battle.find(figure_id):
            self._session.commit(rulings.set_notes(self._session.battle, figure_id, notes))
            self._slip.hold(None)
        else:
            self._slip.leave_behind()
