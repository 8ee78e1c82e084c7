"""Opening and saving from the window. Nothing here drops unsaved work without asking."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from hexbattle.document.document import Document
from hexbattle.document.opening import open_any, open_battle
from hexbattle.files import readable
from hexbattle.folders import SAMPLES
from hexbattle.hexes import Hex
from hexbattle.messages import Problem
from hexbattle.storage.battles import SUFFIX, Saved, saves_in_place
from hexbattle.text import say, term, tr
from hexbattle.text.samples import in_language
from hexbattle.ui.files.recent import LAST_BATTLE, remember
from hexbattle.ui.files.saving import SAVE_NOTICE, busy, failed_save, saved_or_given_up
from hexbattle.ui.session import Notice, Session
from hexbattle.ui.widgets import choosers

# Given the files of its kind, and the hex that they were dropped on.
Opener = Callable[[list[Path], Hex | None], object]

BATTLE_SUFFIXES = (SUFFIX, ".json")
_FOLDER = "/"
_SHEET = ".gcs"


def battle_name(document: Document) -> str:
    if document.battle.name:
        return term(document.battle.name)
    return readable(document.path.stem) if document.path else tr("Untitled battle")


class BattleFiles:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window = window
        self._session = session
        self._openers: dict[str, Opener] = {}
        self._kinds: list[choosers.Kind] = [
            (tr("Battles"), BATTLE_SUFFIXES),
            (tr("Universal VTT maps"), (".dd2vtt", ".uvtt", ".df2vtt")),
        ]

    def add_opener(self, suffixes: Iterable[str], handler: Opener, title: str) -> None:
        suffixes = list(suffixes)
        self._openers.update(dict.fromkeys(suffixes, handler))
        if title:
            self._kinds.append((title, [suffix for suffix in suffixes if suffix != _FOLDER]))

    def choose_and_open(self) -> None:
        listed = [suffix for _, suffixes in self._kinds for suffix in suffixes]
        known = [suffix for suffix in dict.fromkeys([*listed, *self._openers]) if suffix != _FOLDER]
        everything = (tr("All that hexbattle opens"), known)
        self.open(choosers.choose_files(self._window, tr("Open a file"), everything, *self._kinds))

    def open(self, paths: Sequence[Path], at: Hex | None = None) -> bool:
        """Hand each file to its opener, a battle first so that the others land in it."""
        groups: dict[Opener, list[Path]] = {self._open_by_content: []}
        for path in paths:
            suffix = _FOLDER if os.path.isdir(path) else path.suffix.lower()  # noqa: PTH112 (never raises)
            groups.setdefault(self._openers.get(suffix, self._open_by_content), []).append(path)
        self._session.notice_withdrawn.emit("problem")
        try:
            return all(opener(files, at) is not False for opener, files in groups.items() if files)
        except Problem as problem:
            self._session.report(problem)
            return False

    def save(self) -> bool:
        path = self._session.document.path
        return self._write(path) if path and saves_in_place(path) else self.save_as()

    def save_as(self) -> bool:
        document = self._session.document
        name = readable(document.path.stem) if document.path else battle_name(document)
        kinds = (tr("Battles"), [SUFFIX]), (tr("Plain JSON, without pictures"), [".json"])
        path = choosers.choose_save(self._window, tr("Save the battle"), name, *kinds)
        # The chooser has asked about replacing the file, whoever wrote it.
        return path is not None and self._write(path, force=True)

    def may_discard(self) -> bool:
        self._finish_typing()
        if not self._session.document.is_modified:
            return True
        return saved_or_given_up(self._window, battle_name(self._session.document), self.save)

    def _finish_typing(self) -> None:
        """A field commits its text when it loses the keyboard, which a shortcut does not take from it."""
        if field := QApplication.focusWidget():
            field.clearFocus()
            field.setFocus()

    def _open_by_content(self, paths: list[Path], at: Hex | None) -> bool:
        """Every file is read before anything changes, so a damaged one leaves the open battle alone."""
        with busy():
            opened = {path: open_any(path) for path in paths}
        battles = [(path, saved) for path, saved in opened.items() if isinstance(saved, Saved)]
        if battles and not self._load(*battles[0]):
            return False
        if len(battles) > 1:
            text = tr("One battle is open at a time; this is {file}.", file=readable(battles[0][0].name))
            self._session.notify(Notice(text))
        if sheets := [path for path, saved in opened.items() if not isinstance(saved, Saved)]:
            self._openers[_SHEET](sheets, at)
        return True

    def _load(self, path: Path, saved: Saved) -> bool:
        document = self._session.document
        was_modified = document.is_modified
        if not self.may_discard():
            return False
        if was_modified and not document.is_modified:
            saved = open_battle(path)  # The GM may just have saved over this very file.
        battle = as_shown(path, saved).battle
        if battle.map.yards_per_square and not (saved.path or battle.figures):
            battle = battle.but(rules=document.battle.rules)  # A Universal VTT map has none of its own.
        document.load(battle, saved.log, saved.path)
        note_opened(path)
        return True

    def _write(self, path: Path, force: bool = False) -> bool:
        self._finish_typing()
        session = self._session
        try:
            with busy():
                warning = session.document.save(path, force)
        except Problem as problem:
            session.notify(failed_save(problem, self.save_as, partial(self._write, path, True)))
            return False
        session.notice_withdrawn.emit(SAVE_NOTICE)
        if warning:
            session.notify(Notice(say(warning.message), "warning", key=SAVE_NOTICE))
        remember(path)
        LAST_BATTLE.set(readable(path.absolute()))
        return True


def as_shown(path: Path, saved: Saved) -> Saved:
    """A sample's figures are named in the GM's language; anyone else's file is left as it is."""
    return replace(saved, battle=in_language(saved.battle)) if _is_sample(path) else saved


def note_opened(path: Path) -> None:
    """List the user's own file among the recent ones, and start with it next time."""
    if not _is_sample(path):
        remember(path)
    if saves_in_place(path):
        LAST_BATTLE.set(readable(path.absolute()))


def _is_sample(path: Path) -> bool:
    return path.resolve().is_relative_to(SAMPLES.resolve())
