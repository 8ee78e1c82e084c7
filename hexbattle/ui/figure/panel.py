"""The figure panel: one figure, several or none, or a page that is open in their place."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from hexbattle.document.document import Update
from hexbattle.ui.figure.group import GroupView
from hexbattle.ui.figure.maneuvers import Maneuvers
from hexbattle.ui.figure.rulings import Rulings
from hexbattle.ui.figure.sides import SidesView
from hexbattle.ui.figure.single import FigureView
from hexbattle.ui.window import MainWindow

if TYPE_CHECKING:
    from hexbattle.ui.figure.pages.page import Page


class FigurePanel(QStackedWidget):
    """Each view is built when it is first shown, and in place: a new parent restyles all of its widgets."""

    def __init__(self, window: MainWindow, maneuvers: Maneuvers, commands: Rulings) -> None:
        super().__init__()
        self._window, self._session = window, window.session
        self._maneuvers, self._commands = maneuvers, commands
        self._pages: dict[str, Page] = {}
        self.page: Page | None = None
        self._session.changed.connect(self._follow)
        self._session.selection_changed.connect(self._give_way)
        for signal in (
            self._session.settling.ended,
            self._session.selection_changed,
            self._session.intention_shown_changed,
        ):
            signal.connect(self._show)

    @cached_property
    def single(self) -> FigureView:
        view = FigureView(self, self._window, self._maneuvers, self._commands)
        view.page_wanted.connect(self.open_page)
        self.addWidget(view)
        return view

    @cached_property
    def group(self) -> GroupView:
        self.addWidget(view := GroupView(self._window, self._commands))
        return view

    @cached_property
    def sides(self) -> SidesView:
        self.addWidget(view := SidesView(self._window))
        return view

    def open_page(self, name: str, start: object = None) -> None:
        """A page keeps what was last typed into it, since the same roll or trap often comes again."""
        from hexbattle.ui.figure.pages.catalog import build

        if name not in self._pages:
            self._pages[name] = build(name, self._window, self._commands)
            self._pages[name].closed.connect(self.close_page)
            self._pages[name].left.connect(self._window.view.setFocus)
            self.addWidget(self._pages[name])
        self._window.dock("figure").reveal()
        self.page = self._pages[name]
        self.setCurrentWidget(self.page)
        self.page.begin(start)

    def close_page(self) -> None:
        if self.page and self.page.isAncestorOf(self._window.focusWidget() or self):
            self._window.view.setFocus()
        self.page = None
        self._show()

    def minimumSizeHint(self) -> QSize:
        return QSize(220, 150)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._session.settling.is_on:
            self._show()

    def _follow(self, update: Update) -> None:
        has_begun = update.before.setup and not self._session.battle.setup
        if update.cause == "load":
            self._forget_typing()
        elif self.page and has_begun:
            self.close_page()

    def _give_way(self) -> None:
        """A figure is clicked to be looked at, and a page that is not about it would hide it."""
        if self.page and not self.page.is_for_selection and self._session.selection:
            self.close_page()

    def _forget_typing(self) -> None:
        """In another battle the same id is someone else."""
        if "single" in self.__dict__:
            self.single.notes.forget()
        self.close_page()
        while self._pages:
            _, page = self._pages.popitem()
            self.removeWidget(page)
            page.deleteLater()

    def _show(self) -> None:
        if not self.isVisible():
            self.page = None
            return
        battle, selected = self._session.battle, self._session.selected
        if self.page and self.page.is_for_selection and not selected:
            self.close_page()
        elif self.page:
            self.page.follow()
        elif len(selected) == 1:
            self.single.show_figure(battle, selected[0])
            self.setCurrentWidget(self.single)
        elif selected:
            self.group.show_figures(battle, selected)
            self.setCurrentWidget(self.group)
        else:
            self.sides.show_battle(battle)
            self.setCurrentWidget(self.sides)
