"""Keeps an unexpected error in a method that Qt calls from ending the whole program.

Python 3.11 makes the object of an error such as an IndexError only when something catches it. PySide 6.12
reads that object too soon and crashes, where the GM should have had a notice and played on.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType

from shiboken6 import Shiboken

# With all that end in "Event". None may be a slot, whose arguments PySide counts.
_CALLED_BY_QT = {
    "event",
    "eventFilter",
    "paint",
    "drawBackground",
    "drawForeground",
    "boundingRect",
    "sizeHint",
    "minimumSizeHint",
    "heightForWidth",
    "data",
}


def guard_overrides() -> None:
    """In every class of Qt's that is subclassed from now on."""
    if sys.version_info < (3, 12):
        setattr(Shiboken.Object, "__init_subclass__", classmethod(_guard))  # noqa: B010


def _guard(subclass: type) -> None:
    for name, method in list(vars(subclass).items()):
        if isinstance(method, FunctionType) and (name.endswith("Event") or name in _CALLED_BY_QT):
            setattr(subclass, name, _catching(method))


def _catching(method: Callable[..., object]) -> Callable[..., object]:
    @wraps(method)
    def caught(*arguments: object, **named: object) -> object:
        try:
            return method(*arguments, **named)
        except Exception:
            raise  # Catching it has made its object.

    return caught
