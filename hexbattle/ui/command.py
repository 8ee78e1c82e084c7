"""A menu action, declared as data."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import Literal

from hexbattle.frozen import frozen

Menu = Literal["file", "edit", "map", "battle", "view", "help"]


@frozen
class Command:
    """`enabled` and `checked` are asked again whenever the session changes."""

    id: str  # such as "turn.end"
    text: str  # translated
    menu: Menu
    run: Callable[[], object]
    order: int = 500  # within the menu; each hundred is a group between separators
    _: KW_ONLY
    submenu: str = ""  # its translated title
    is_prominent: bool = False  # a right click shows it outside its submenu
    shortcut: str = ""  # in Qt's portable form; several are parted by "; "
    icon: str = ""
    tip: str = ""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    toolbar: bool = False  # also a button in the top row
