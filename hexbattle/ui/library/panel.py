"""The library's dock: search, the list, and what can be done with the chosen entries."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMenu, QSpinBox, QToolButton, QWidget

from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY
from hexbattle.battle.party import Party
from hexbattle.hexes import Hex
from hexbattle.rules.character import Character
from hexbattle.storage.library import Thing, key_of
from hexbattle.text import tr
from hexbattle.text.labels import side_name
from hexbattle.ui import icons, theme
from hexbattle.ui.library import adding
from hexbattle.ui.library.changes import LibraryChanges
from hexbattle.ui.library.entries import Entry, groups
from hexbattle.ui.library.listing import Listing, picture_of
from hexbattle.ui.widgets import STRETCH, PlainLabel, button, column, icon_button, row, tip
from hexbattle.ui.widgets.keyboard import overrides
from hexbattle.ui.window import MainWindow

_MENU = (
    "library.new_character",
    "library.new_weapon",
    "library.new_armor",
    None,
    "library.keep_figures",
    "library.keep_party",
    None,
    "sheets.import",
    "sheets.import_folder",
    "library.import",
    "library.export",
)


class Search(QLineEdit):
    """The arrows go to the list, so that a hand on the keyboard can stay in this field."""

    def __init__(self, listing: Listing, leave: Callable[[], object]) -> None:
        super().__init__(clearButtonEnabled=True, placeholderText=tr("Search: bandit, wolf, crossbow…"))
        self.setAccessibleName(tr("Search the library"))
        self.addAction(icons.icon("search", theme.MUTED), self.ActionPosition.LeadingPosition)
        self._listing, self._leave = listing, leave

    def event(self, event: QEvent) -> bool:
        if overrides(event, Qt.Key.Key_Escape):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self._listing, event)
        elif event.key() == Qt.Key.Key_Escape:
            (self.clear if self.text() else self._leave)()
        else:
            super().keyPressEvent(event)


class LibraryPanel(QWidget):
    def __init__(self, window: MainWindow, changes: LibraryChanges) -> None:
        super().__init__()
        self._window, self._session, self._changes = window, window.session, changes
        self._groups: dict[str, list[Entry]] = {}
        self._rules = self._session.battle.rules
        self.side = tip(QComboBox(), tr("The side that new figures join"), name=tr("Side"))
        self.side.addItem(tr("Its usual side"), None)
        for side in (PARTY, FOES, BYSTANDERS):
            self.side.addItem(side_name(side), side)
        self.times = tip(
            QSpinBox(minimum=1, maximum=50, prefix="×"), tr("How many numbered copies"), name=tr("Copies")
        )
        self.listing = Listing(lambda: self._rules, self.side.currentData)
        self.search = Search(self.listing, window.view.setFocus)
        self.nothing = PlainLabel(tr("Nothing in the library has that name."), tone="muted", wrap=True)
        self.reading = PlainLabel(tr("Reading your entries…"), tone="muted")
        self.use = button("", self._use, primary=True)
        self.heal = button(
            tr("Heal"), self._heal, icon="heal", tooltip=tr("Heal the party's wounds in the library")
        )
        self.edit = icon_button("edit", tr("Edit it. A ready-made one is saved as your own copy"), self._edit)
        self.export = icon_button("export", tr("Export the chosen to a file"), self._export)
        self.remove = icon_button("remove", tr("Remove from the library"), self._remove)
        self._lay_out()

        self.search.textChanged.connect(self._show_matches)
        self.search.returnPressed.connect(self._use)
        self.side.currentIndexChanged.connect(lambda: self.listing.viewport().update())
        self.listing.used.connect(self._use)
        self.listing.dragged.connect(self._drag)
        self.listing.removal_asked.connect(self._remove)
        self.listing.itemSelectionChanged.connect(self._refresh)
        self.listing.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.listing.customContextMenuRequested.connect(self._offer)
        self._session.selection_changed.connect(self._refresh)
        self._session.changed.connect(self._follow_rules)
        changes.changed.connect(self._reload)
        self._reload()

    def _lay_out(self) -> None:
        more = icon_button("more", tr("New, import and export"))
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setMenu(menu := QMenu(more))
        for command in _MENU:
            menu.addAction(self._window.action(command)) if command else menu.addSeparator()
        new = icon_button("add", tr("New character…"), self._window.action("library.new_character").trigger)
        tools = row(self.edit, self.export, self.remove, STRETCH, self.heal, spacing=2)
        foot = row(self.side, self.times, self.use)
        foot.setStretchFactor(self.use, 1)
        layout = column(
            row(self.search, new, more, spacing=2),
            self.reading,
            self.nothing,
            self.listing,
            tools,
            foot,
            margin=6,
            spacing=5,
        )
        self.setLayout(layout)
        self.setFocusProxy(self.search)

    def _reload(self, show: Thing | None = None) -> None:
        was = [_identity(entry) for entry in self.listing.chosen[:1]]
        wanted = [(key_of(show), True)] if show else was
        scroll = self.listing.verticalScrollBar().value()
        self._groups = groups(self._changes.things())
        if show:
            self.search.clear()
        self._show_matches()
        self.listing.doItemsLayout()
        self.listing.verticalScrollBar().setValue(scroll)
        for entry in filter(None, self.listing.entries):
            if _identity(entry) in wanted:
                self.listing.choose(entry)

    def _follow_rules(self) -> None:
        if self._rules != self._session.battle.rules:
            self._rules = self._session.battle.rules
            self._reload()

    def _show_matches(self) -> None:
        query = self.search.text()
        ranks = {
            e: rank
            for entries in self._groups.values()
            for e in entries
            if (rank := e.rank(query)) is not None
        }
        found = {
            title: sorted(filter(ranks.__contains__, entries), key=ranks.__getitem__)
            for title, entries in self._groups.items()
        }
        # The group with the best match comes first, so that Enter takes what was asked for.
        self.listing.fill(
            dict(sorted(found.items(), key=lambda group: ranks[group[1][0]] if group[1] else 0))
        )
        is_reading = bool(self._changes.library.unread)
        self.reading.setVisible(is_reading)
        self.nothing.setVisible(not ranks and not is_reading)
        if ranks:
            self.listing.setCurrentRow(1)
            self.listing.scrollToTop()
        self._refresh()

    def _refresh(self) -> None:
        chosen = self.listing.chosen
        is_gift = bool(chosen) and all(entry.is_equipment for entry in chosen)
        self.use.setText(tr("Give to the selected") if is_gift else tr("Add to the map"))
        self.use.setEnabled(bool(self._session.selection if is_gift else chosen))
        for control in (self.side, self.times):
            control.setVisible(not is_gift)
        self.edit.setEnabled(len(chosen) == 1 and bool(self._things()))
        self.export.setEnabled(bool(self._things()))
        self.remove.setEnabled(bool(self._things(own=True)))
        self.heal.setVisible(bool(self._hurt()))

    def _things(self, own: bool = False) -> list[Thing]:
        """The chosen, without shields, which are only sizes."""
        return [
            e.thing for e in self.listing.chosen if not isinstance(e.thing, str) and (e.is_own or not own)
        ]

    def _hurt(self) -> list[Party]:
        return [thing for thing in self._things() if isinstance(thing, Party) and thing.is_hurt]

    def _use(self) -> None:
        self._place(None)

    def _place(self, at: Hex | None) -> None:
        with self._session.reporting():
            adding.use(self._window, self.listing.chosen, self.side.currentData(), self.times.value(), at)
            self.times.setValue(1)

    def _drag(self) -> None:
        chosen = self.listing.chosen
        picture = picture_of(chosen[0], self.side.currentData(), self.devicePixelRatioF())
        if at := adding.Carry(self._window, all(entry.is_equipment for entry in chosen)).run(
            self.listing, picture
        ):
            self._place(at)
            self._window.view.setFocus()

    def _edit(self) -> None:
        entry, thing = self.listing.chosen[0], self._things()[0]
        if isinstance(thing, Character) and not entry.is_own:
            thing = thing.but(side=entry.side)
        self._changes.edit(thing, entry.is_own)

    def _heal(self) -> None:
        with self._session.reporting():
            hurt = self._hurt()
            self._changes.keep([party.healed() for party in hurt], hurt)

    def _export(self) -> None:
        with self._session.reporting():
            self._changes.export(self._things())

    def _remove(self) -> None:
        if things := self._things(own=True):
            with self._session.reporting():
                self._changes.remove(things)

    def _offer(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        titles = {
            self.use: self.use.text(),
            self.heal: tr("Heal"),
            self.edit: tr("Edit…"),
            self.export: tr("Export…"),
            self.remove: tr("Remove from the library"),
        }
        for control, title in titles.items():
            if control.isEnabled() and control.isVisible():
                menu.addAction(control.icon(), title, control.click)
        menu.popup(self.listing.viewport().mapToGlobal(position))


def _identity(entry: Entry) -> tuple[str, bool]:
    return entry.thing if isinstance(entry.thing, str) else key_of(entry.thing), entry.is_own
