"""Settings that outlast the program, kept in the user's data folder.

A feature declares each of its own once, at module level:

    PROMPT = Setting("grid/prompt", 10, title=later("Offer large hexes within"), limits=(0, 100))

One with a `title` is shown in Preferences. Titles, sections, units and choices are marked with `later`.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QSettings, Signal

from hexbattle.files import readable
from hexbattle.folders import data_folder
from hexbattle.frozen import frozen
from hexbattle.text import later

Value = TypeVar("Value")  # anything that JSON holds

DECLARED: dict[str, "Setting[Any]"] = {}


class _Changes(QObject):
    changed = Signal(str)


_changes = _Changes()


@lru_cache(maxsize=1)
def _store(folder: Path) -> QSettings:
    # QSettings writes atomically, and merges with what another running copy has written.
    return QSettings(readable(folder / "settings.ini"), QSettings.Format.IniFormat)


@frozen(eq=False)
class Setting(Generic[Value]):
    """A stored value. One that is damaged, of another type or out of bounds reads as the default."""

    key: str
    default: Value
    _: KW_ONLY
    title: str = ""
    section: str = later("General")
    tip: str = ""
    unit: str = ""
    choices: Mapping[Value, str] | None = None
    limits: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        DECLARED[self.key] = self

    def get(self) -> Value:
        with suppress(ValueError, TypeError, RecursionError):
            value: Value = json.loads(_store(data_folder()).value(self.key))
            if self._allows(value):
                return value
        return self.default

    def set(self, value: Value) -> None:
        if value != self.get():
            store = _store(data_folder())
            store.setValue(self.key, json.dumps(value))
            store.sync()
            _changes.changed.emit(self.key)

    def watch(self, owner: QObject, react: Callable[[], object]) -> None:
        """Call `react` after each change, for as long as `owner` lives."""
        _changes.changed.connect(_Watcher(owner, self.key, react).hear)

    def _allows(self, value: Any) -> bool:
        kinds = (int, float) if isinstance(self.default, float) else (type(self.default),)
        if type(value) not in kinds or (self.choices is not None and value not in self.choices):
            return False
        return self.limits is None or bool(self.limits[0] <= value <= self.limits[1])


class _Watcher(QObject):
    def __init__(self, owner: QObject, key: str, react: Callable[[], object]) -> None:
        super().__init__(owner)
        self._key = key
        self._react = react

    def hear(self, key: str) -> None:
        if key == self._key:
            self._react()
