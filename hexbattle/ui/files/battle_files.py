"""Opening and saving from the window. Nothing here drops unsaved work without asking."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexbattle.document.document import Document, Update
from hexbattle.document.opening import open_any, open_battle
from hexbattle.files import readable
from hexbattle.files.pictures import SUFFIXES as PICTURES
from hexbattle.files.pictures import is_picture_file
from hexbattle.folders import SAMPLES
from hexbattle.hexes import Hex
from hexbattle.importers.loading import SHEET_SUFFIXES
from hexbattle.messages import Problem
from hexbattle.storage import rule_files
from hexbattle.storage.battles import SUFFIX, Saved, saves_in_place
from hexbattle.text import say, term, tr
from hexbattle.text.samples import in_language
from hexbattle.ui.files.recent import LAST_BATTLE, remember
from hexbattle.ui.files.saving import SAVE_NOTICE, DocumentFiles, busy
from hexbattle.ui.session import Notice, Session
from hexbattle.ui.widgets import choosers

# Given the files of its kind, and the hex that they were dropped on.
Opener = Callable[[list[Path], Hex | None], object]

BATTLE_SUFFIXES = (SUFFIX, ".json")
FOLDER = "/"  # stands for a folder among the suffixes of an opener
_IMPORT_NOTICE = "map import"


def battle_name(document: Document) -> str:
    if document.battle.name:
        return term(document.battle.name)
    return readable(document.path.stem) if document.path else tr("Untitled battle")


class BattleFiles(DocumentFiles):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session.document)
        session.changed.connect(self._follow)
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
            self._kinds.append((title, [suffix for suffix in suffixes if suffix != FOLDER]))

    def choose_and_open(self) -> None:
        listed = [suffix for _, suffixes in self._kinds for suffix in suffixes]
        known = [suffix for suffix in dict.fromkeys([*listed, *self._openers]) if suffix != FOLDER]
        everything = (tr("All that hexbattle opens"), known)
        self.open(choosers.choose_files(self._window, tr("Open a file"), everything, *self._kinds))

    def open(self, paths: Sequence[Path], at: Hex | None = None) -> bool:
        """Hand each file to its opener, a battle first so that the others land in it."""
        groups: dict[Opener, list[Path]] = {self._open_by_content: []}
        for path in paths:
            suffix = _suffix_of(path)
            if suffix not in self._openers and rule_files.is_rule_file(path):
                suffix = rule_files.SUFFIX
            groups.setdefault(self._openers.get(suffix, self._open_by_content), []).append(path)
        self._session.notice_withdrawn.emit("problem")
        try:
            return all(opener(files, at) is not False for opener, files in groups.items() if files)
        except Problem as problem:
            self._session.report(problem)
            return False

    def _title(self) -> str:
        return battle_name(self._session.document)

    def _choose_path(self, name: str) -> Path | None:
        kinds = (tr("Battles"), [SUFFIX]), (tr("Plain JSON, without pictures"), [".json"])
        return choosers.choose_save(self._window, tr("Save the battle"), name, *kinds)

    def _show(self, notice: Notice | None) -> None:
        self._session.notice_withdrawn.emit(SAVE_NOTICE)
        if notice:
            self._session.notify(notice)

    def _remember(self, path: Path) -> None:
        remember(path)
        LAST_BATTLE.set(readable(path.absolute()))

    def _saves_in_place(self, path: Path) -> bool:
        return saves_in_place(path)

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
            self._openers[SHEET_SUFFIXES[0]](sheets, at)
        return True

    def _load(self, path: Path, first_read: Saved) -> bool:
        saved, document = self._make_way(first_read, partial(open_battle, path)), self._session.document
        if saved is None:
            return False
        battle = as_shown(path, saved).battle
        if battle.map.yards_per_square and not (saved.path or battle.figures):
            # A Universal VTT map has no rules or fog of its own, and the projector must not show it whole.
            battle = battle.but(rules=document.battle.rules, map=battle.map.but(fog=document.battle.map.fog))
        document.load(battle, saved.log, saved.path)
        note_opened(path)
        if saved.warning:
            offer = (tr("Choose a picture…"), self._choose_picture)
            self._session.notify(Notice(say(saved.warning), "warning", (offer,), _IMPORT_NOTICE, stays=True))
        return True

    def _choose_picture(self) -> None:
        if path := choosers.choose_file(self._window, tr("Background picture"), (tr("Pictures"), PICTURES)):
            self.open([path])

    def _follow(self, update: Update) -> None:
        """What was said of one battle's file must not be acted on in another."""
        if update.cause == "load":
            self._session.notice_withdrawn.emit(SAVE_NOTICE)
            self._session.notice_withdrawn.emit(_IMPORT_NOTICE)


def _suffix_of(path: Path) -> str:
    """The suffix that picks the opener. Browsers save pictures under any name, so their content decides."""
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return FOLDER
    return PICTURES[0] if is_picture_file(path) else path.suffix.lower()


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
