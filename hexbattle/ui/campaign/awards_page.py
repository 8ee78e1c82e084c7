"""The page of modules and sessions, where an evening is scored and a module closed."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from hexbattle.campaign import scoring
from hexbattle.campaign.module import Module
from hexbattle.text import signed, tr
from hexbattle.text.awards import ABSENT, module_title, session_title
from hexbattle.ui import icons, theme
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.parts import Field, Table, day, tint
from hexbattle.ui.campaign.score_sheet import CharacterScores, PartyScores
from hexbattle.ui.widgets import (
    STRETCH,
    ActionButton,
    Heading,
    PlainLabel,
    as_tooltip,
    column,
    holder,
    row,
    scrolled,
)

SIDE_WIDTH = 236


class AwardsPage(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk = desk
        self._places: list[tuple[int, ...]] = []
        self.outline = Table(tr("Modules and sessions"))
        self.outline.set_heads(["", ""], numbers=[1])
        self.outline.setHeaderHidden(True)
        self.outline.setIconSize(QSize(16, 16))
        self.outline.on_choice(lambda line: desk.go_to(*self._places[line]))
        self.add_session = ActionButton(actions["session.add"])
        self.add_module = ActionButton(actions["module.add"])
        side = holder(column(Heading(tr("Modules")), self.outline, self.add_session, self.add_module))
        side.setFixedWidth(SIDE_WIDTH)

        self.name = Field(tr("Name of the module"), self._rename, size=theme.LARGE)
        self.state = PlainLabel(tone="muted")
        self.close_module = ActionButton(actions["module.close"], primary=True)
        self.reopen = ActionButton(actions["module.reopen"])
        self.party = PartyScores(desk)
        self.characters = CharacterScores(desk)
        self.totals = Table(tr("Running totals"))
        self.totals.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.totals.setAlternatingRowColors(True)
        self.totals.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        sheets = column(
            self.party, self.characters, 2, Heading(tr("Running totals")), self.totals, STRETCH, spacing=8
        )
        top = row(self.name, self.state, self.close_module, self.reopen, spacing=12)
        self._module = holder(column(top, scrolled(holder(sheets)), spacing=8))
        self._nothing = PlainLabel(
            tr("A module is one adventure. Add one to score its sessions."), tone="muted"
        )
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(row(side, self._module, self._nothing, spacing=14))

    def refresh(self) -> None:
        module, session = self._desk.module, self._desk.game_session
        self._show_outline()
        self._module.setVisible(module is not None)
        self._nothing.setVisible(module is None)
        if module is None:
            return
        self.name.show_text(module.name)
        self.close_module.setVisible(not module.finished)
        self.reopen.setVisible(module.finished)
        self.state.setText(self._state(module))
        for sheet in (self.party, self.characters):
            sheet.setVisible(session is not None)
        if session is not None:
            self.party.show_session(module, session)
            self.characters.show_session(module, session)
        self._show_totals(module)

    def _gives_points(self, module: Module) -> bool:
        return module.gives_points if module.finished else self._desk.campaign.training.free_points

    def _state(self, module: Module) -> str:
        if not self._gives_points(module):
            return (
                tr("Closed with no points given") if module.finished else tr("This campaign gives no points")
            )
        return tr("Closed: the points are given") if module.finished else tr("Points come when it is closed")

    def _rename(self, name: str) -> None:
        index = self._desk.place.module
        self._desk.apply(lambda campaign: scoring.rename_module(campaign, index, name), ("module", index))

    def _show_outline(self) -> None:
        modules, place = self._desk.campaign.modules, self._desk.place
        self._places, rows = [], []
        for index, module in enumerate(modules):
            self._places.append((index,))
            rows.append((module_title(module), ""))
            for number, session in enumerate(module.sessions if index == place.module else ()):
                self._places.append((index, number))
                rows.append((session_title(number), day(session.date)))
        # The keyboard may rest on a module's own line, on its way to the module before.
        line = self.outline.current()
        rests = self.outline.hasFocus() and self._places[line : line + 1] == [(place.module,)]
        wanted = (place.module,) if place.session < 0 or rests else tuple(place)
        items = self.outline.fill(rows, self._places.index(wanted) if modules else -1)
        blank = icons.pixmap("flag", 16, "none")
        for item, (index, *sessions) in zip(items, self._places, strict=True):
            sign = (
                icons.icon("lock", theme.MUTED)
                if modules[index].finished
                else icons.icon("flag", theme.ACCENT)
            )
            item.setIcon(0, QIcon(blank) if sessions else sign)
            item.setFont(0, theme.font(bold=not sessions))
            item.setFont(1, theme.font(theme.SMALL))
            item.setFirstColumnSpanned(not sessions)
            tint(item, 1, theme.MUTED)
        # Later, when the rows have their heights and a new window its size.
        QTimer.singleShot(0, self, lambda: self.outline.scrollTo(self.outline.currentIndex()))

    def _show_totals(self, module: Module) -> None:
        last = tr("Gained") if module.finished else tr("Would gain")
        heads = [tr("Character"), tr("Sum"), last]
        heads[1:1] = map(session_title, range(len(module.sessions)))
        self.totals.set_heads(heads, numbers=range(1, len(heads)))
        self.totals.header().setMinimumSectionSize(96)
        self.totals.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        why = tr("The sum of the module's sessions, or 0 if it is negative. Earlier points are never lost.")
        self.totals.headerItem().setToolTip(len(heads) - 1, as_tooltip(why))
        names = [member.name for member in self._desk.campaign.party if module.totals(member.name)]
        scores = [[*(s.total(name) for s in module.sessions), sum(module.totals(name))] for name in names]
        gains = [module.gain(name) if self._gives_points(module) else 0 for name in names]
        items = self.totals.fill(
            [name, *(ABSENT if score is None else signed(score) for score in line), str(gain)]
            for name, line, gain in zip(names, scores, gains, strict=True)
        )
        for item, line in zip(items, scores, strict=True):
            for place, score in enumerate(line, start=1):
                item.setFont(place, theme.font(bold=place == len(line)))
                tint(item, place, theme.DANGER if score and score < 0 else theme.TEXT)
            item.setFont(len(heads) - 1, theme.font(bold=True))
            item.setToolTip(len(heads) - 1, as_tooltip(why))
            tint(item, len(heads) - 1, theme.ACCENT_BRIGHT)
        self.totals.fit_height()
