"""The library's dock and its commands."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from hexbattle.battle.figure import PARTY
from hexbattle.document.document import Update
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.window import MainWindow

if TYPE_CHECKING:
    from hexbattle.ui.library.changes import LibraryChanges

_TRAITS = "traits of figures"  # the key of that notice


def install(window: MainWindow) -> None:
    session = window.session

    def changes() -> "LibraryChanges":
        from hexbattle.ui.library.changes import changes_of

        return changes_of(window)

    def panel() -> QWidget:
        from hexbattle.ui.library.panel import LibraryPanel

        return LibraryPanel(window, changes())

    def show() -> None:
        dock.reveal()
        dock.content.clearFocus()  # so that the last search is selected, and typing replaces it
        dock.content.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def take(paths: list[Path], _at: object) -> None:
        show()
        changes().import_files(paths)

    def command(name: str, text: str, run: Callable[[], object], order: int, **more: Any) -> Command:
        return Command(f"library.{name}", text, "edit", run, order, submenu=tr("Library"), **more)

    def offers(spot: ContextSpot) -> list[str]:
        return ["library.keep_figures"] if spot.figure else ["figures.add"]

    def follow(update: Update) -> None:
        if update.cause == "load":
            session.notice_withdrawn.emit(_TRAITS)
            offer_traits(0)
        elif update.cause == "commit":
            offer_traits(len(update.before.figures))

    def offer_traits(first: int) -> None:
        """To the figures from that place on, which are the newcomers."""
        if reminded := [figure for figure in session.battle.figures[first:] if figure.character.reminders]:
            from hexbattle.ui.library.offers import offer_to_figures

            offer_to_figures(session, reminded, _TRAITS)

    dock = window.add_dock("library", tr("Library"), panel, "right", False, icon="library")
    window.add_commands(
        [
            Command(
                "figures.add",
                tr("Add figures…"),
                "battle",
                show,
                400,
                shortcut="Ctrl+L",  # never shuts it: a name typed next would run as shortcuts
                icon="library",
                tip=tr("From the library: drag them to the map."),
                toolbar=True,
            ),
            Command(
                "library.keep_figures",
                tr("Save to the library"),
                "edit",
                lambda: changes().keep_selected(),
                320,
                enabled=lambda: bool(session.selection),
            ),
            Command(
                "library.keep_party",
                tr("Save the party to the library"),
                "edit",
                lambda: changes().keep_party(),
                330,
                icon="party",
                tip=tr("With its wounds, for the next battle."),
                enabled=lambda: any(figure.side == PARTY for figure in session.battle.figures),
            ),
            command(
                "new_character", tr("New character…"), lambda: changes().create(Character), 340, icon="add"
            ),
            command("new_weapon", tr("New weapon…"), lambda: changes().create(Weapon), 341),
            command("new_armor", tr("New armor…"), lambda: changes().create(Armor), 342),
            command(
                "import",
                tr("Import a library or a GCS list…"),
                lambda: changes().choose_import(),
                400,
                icon="import",
            ),
            command("export", tr("Export all your own…"), lambda: changes().export(), 410, icon="export"),
        ]
    )
    window.action("figures.add").setIconText(tr("Figures"))  # the top row has little room
    window.add_opener([".hexlibrary", ".eqp", ".spl"], take, tr("Library files"))
    window.add_context(offers, 610)
    session.changed.connect(follow)
    QTimer.singleShot(0, window, lambda: offer_traits(0))
