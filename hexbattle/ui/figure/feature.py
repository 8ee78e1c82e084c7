"""The figure panel, the maneuvers, and the GM's rulings on whoever is selected."""

from collections.abc import Callable
from functools import partial

from hexbattle.text import tr
from hexbattle.ui.command import Command, Menu
from hexbattle.ui.figure.light import light_entries
from hexbattle.ui.figure.maneuvers import Maneuvers
from hexbattle.ui.figure.menus import fill
from hexbattle.ui.figure.panel import FigurePanel
from hexbattle.ui.figure.rulings import Rulings
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    maneuvers = Maneuvers(window)
    rulings = Rulings(window.session, lambda page: panel.open_page(page))
    window.add_commands([*maneuvers.commands(), *rulings.commands()])
    _add_choices(window, "battle", 410, tr("Weapon"), maneuvers.weapon_choices)
    _add_choices(window, "edit", 410, tr("Side"), rulings.side_choices)
    window.add_context(maneuvers.context, order=200)
    window.add_context(partial(light_entries, window.session, maneuvers), order=210)
    window.add_context(rulings.context, order=400)
    panel: FigurePanel = FigurePanel(window, maneuvers, rulings)
    window.add_dock("figure", tr("Selected figure"), panel, "left", order=10)


def _add_choices(
    window: MainWindow, name: Menu, order: int, title: str, choices: Callable[[], list[Command | None]]
) -> None:
    """A submenu whose entries depend on the figure and the fight."""
    menu = window.commands.add_submenu(name, order, title)

    def refill() -> None:
        fill(menu, window.session, choices())
        menu.setEnabled(any(action.isEnabled() and not action.isSeparator() for action in menu.actions()))

    window.commands.menus[name].aboutToShow.connect(refill)
