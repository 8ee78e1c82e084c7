"""Commands about the program itself: its preferences, its layout and its help."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.widgets.windows import bring_to_front
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    def preferences() -> QDialog:
        from hexbattle.ui.program.preferences import PreferencesDialog

        return PreferencesDialog(window)

    def shortcuts() -> QDialog:
        from hexbattle.ui.program.shortcuts import ShortcutsSheet

        return ShortcutsSheet(window, window.commands)

    def show_manual() -> None:
        from hexbattle.ui.manual.window import ManualWindow

        (window.findChild(ManualWindow) or ManualWindow(window)).bring_up()

    def about() -> QDialog:
        from hexbattle.ui.program.about import AboutDialog

        return AboutDialog(window)

    window.add_commands(
        [
            Command(
                "edit.accept_offer",
                tr("Accept what is offered"),
                "edit",
                lambda: _accept_offer(window),
                order=120,
                shortcut="Ctrl+Return",
                icon="check",
            ),
            Command(
                "edit.preferences",
                tr("Preferences…"),
                "edit",
                lambda: _show_once(window, "preferences", preferences),
                order=900,
                shortcut="Ctrl+,",
                icon="settings",
            ),
            Command(
                "view.next_panel",
                tr("Go to the next panel"),
                "view",
                lambda: _focus_next_panel(window),
                order=900,
                shortcut="F6",
            ),
            Command(
                "view.full_screen",
                tr("Fill the screen"),
                "view",
                lambda: window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen),
                order=910,
                shortcut="F11",
                checked=window.isFullScreen,
            ),
            Command("view.reset_layout", tr("Reset layout"), "view", window.docks.reset, 920, icon="layout"),
            Command(
                "help.manual",
                tr("Manual"),
                "help",
                show_manual,
                order=100,
                shortcut="Shift+F1",
                icon="library",
            ),
            Command(
                "help.shortcuts",
                tr("Keys and gestures"),
                "help",
                lambda: _show_once(window, "shortcuts", shortcuts),
                order=105,
                shortcut="F1",
                icon="keyboard",
            ),
            Command(
                "help.about",
                tr("About hexbattle"),
                "help",
                lambda: _show_once(window, "about", about),
                order=900,
                icon="info",
            ),
        ]
    )


def _show_once(window: MainWindow, name: str, build: Callable[[], QDialog]) -> None:
    """Show a dialog that blocks nothing, or bring it forward if it is open."""
    dialog = next((found for found in window.findChildren(QDialog, name) if found.isVisible()), None)
    if dialog is None:
        dialog = build()
        dialog.setObjectName(name)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    bring_to_front(dialog)


def _accept_offer(window: MainWindow) -> None:
    """Press a notice's first button, or else a panel's button that has the property `offer`."""
    card = window.notices.offer()
    in_panels = (b for b in window.findChildren(QPushButton) if b.property("offer") and b.isVisible())
    if offer := card.buttons[0] if card else next(in_panels, None):
        offer.click()


def _focus_next_panel(window: MainWindow) -> None:
    """Step from the map through the panels and back."""
    docks = sorted((d for d in window.docks.by_id.values() if d.is_in_front), key=lambda d: (d.x(), d.y()))
    stops = [window.view, *filter(None, (_first_control(dock.content) for dock in docks))]
    focus = window.focusWidget()
    inside = next((dock for dock in docks if focus and dock.isAncestorOf(focus)), None)
    place = next((i for i, stop in enumerate(stops) if inside and inside.isAncestorOf(stop)), 0)
    stops[(place + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)


def _first_control(panel: QWidget) -> QWidget | None:
    controls = (
        widget
        for widget in (panel, *panel.findChildren(QWidget))
        if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    )
    return min(controls, key=lambda widget: widget.mapTo(panel, widget.rect().topLeft()).y(), default=None)
