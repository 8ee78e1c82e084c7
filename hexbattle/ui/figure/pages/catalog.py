"""The pages by name."""

from collections.abc import Callable

from hexbattle.ui.figure.pages.aftermath import AftermathPage
from hexbattle.ui.figure.pages.conditions import ConditionsPage
from hexbattle.ui.figure.pages.effects import EffectPage
from hexbattle.ui.figure.pages.naming import RenamePage, SidePage
from hexbattle.ui.figure.pages.page import Page
from hexbattle.ui.figure.pages.rolls import ContestPage, RollPage
from hexbattle.ui.figure.pages.wounds import DamagePage, HealPage
from hexbattle.ui.figure.rulings import Rulings
from hexbattle.ui.window import MainWindow


def build(name: str, window: MainWindow, commands: Rulings) -> Page:
    session = window.session
    builders: dict[str, Callable[[], Page]] = {
        "roll": lambda: RollPage(session),
        "contest": lambda: ContestPage(session),
        "damage": lambda: DamagePage(session),
        "heal": lambda: HealPage(session),
        "conditions": lambda: ConditionsPage(window, commands),
        "effect": lambda: EffectPage(session),
        "rename": lambda: RenamePage(session),
        "side": lambda: SidePage(session, commands),
        "aftermath": lambda: AftermathPage(session),
    }
    return builders[name]()
