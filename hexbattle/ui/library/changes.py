"""Changes to the GM's own library. Each says what it did, and offers to take it back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QInputDialog, QLineEdit

from hexbattle.battle.figure import PARTY
from hexbattle.battle.party import Party, party_of, rearmed, sheet_of
from hexbattle.files import readable
from hexbattle.importers.gcs.lists import EquipmentList, load_equipment
from hexbattle.importers.gcs.spells import SpellList, load_spell_list
from hexbattle.importers.reminders import playable
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, new_id
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.rules.spells import Spell
from hexbattle.storage.library import SUFFIX, Filed, Library, Thing, key_of, read_things, write_things
from hexbattle.text import say, term, tr
from hexbattle.text.isolation import listed, unisolated
from hexbattle.text.library import filed_text
from hexbattle.ui.library import offers
from hexbattle.ui.library.report import Outcome, Report
from hexbattle.ui.progress import with_progress
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import choosers
from hexbattle.ui.window import MainWindow

if TYPE_CHECKING:
    from hexbattle.ui.editor.windows import DraftEditor

Button = tuple[str, Callable[[], object]]
GCS_LISTS: dict[str, Callable[[Path], EquipmentList | SpellList]] = {
    ".eqp": load_equipment,
    ".spl": load_spell_list,
}
_SETTLING = 250  # ms
PATIENCE = 0.1  # seconds of reading; the rest of a large library is read between the window's events


def changes_of(window: MainWindow) -> "LibraryChanges":
    return window.findChild(LibraryChanges) or LibraryChanges(window)


class LibraryChanges(QObject):
    changed = Signal(object)  # the thing to show, or None

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.library = Library()
        self._window, self._session = window, window.session
        self._reported: set[str] = set()
        self._offered: set[str] = set()  # the keys of the entries whose reminders could be played
        # The editor and other running copies write to the same folder.
        self._watcher = QFileSystemWatcher(self)
        settled = QTimer(self, singleShot=True, interval=_SETTLING)
        settled.timeout.connect(lambda: self.changed.emit(None))
        self._watcher.directoryChanged.connect(lambda _: settled.start())
        self._reader = QTimer(self, interval=0)
        self._reader.timeout.connect(self._read_on)

    def things(self) -> list[Thing]:
        folder = self.library.folder
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        if folder.is_dir() and not self._watcher.directories():
            self._watcher.addPath(readable(folder))
        things = self.library.everything(PATIENCE)
        if self.library.unread:
            self._reader.start()
        if unheard := {say(fault.message) for fault in self.library.faults} - self._reported:
            self._reported |= unheard
            text = "\n".join(
                [tr("These files of the library cannot be read, and are left as they are:"), *sorted(unheard)]
            )
            self._session.notify(Notice(text, "warning", key="library-faults", stays=True))
        if not self.library.unread:
            self._offer_traits(things)
        return things

    def keep(self, things: Sequence[Thing], instead_of: Sequence[Thing | None] = ()) -> None:
        """`instead_of` has for each thing the entry that it was made from."""
        pairs = zip_longest(things, instead_of)
        self._file(self.library.save(thing, old, term(thing.name)) for thing, old in pairs)

    def remove(self, things: Sequence[Thing]) -> None:
        removed = [entry for thing in things if (entry := self.library.entry(thing))]
        with self._changing():
            for thing in removed:
                self.library.remove(thing)
        text = tr("Removed from the library: {names}.", names=listed(term(thing.name) for thing in things))
        undo = (tr("Take it back"), partial(self._put_back, removed))
        self._session.notify(Notice(text, buttons=(undo,), key="library"))

    def edit(self, thing: Thing, is_own: bool) -> None:
        """A ready-made thing is saved as the GM's own copy."""
        if isinstance(thing, Party):
            self._rename_party(thing)
        elif is_own:
            self._open_editor(thing, thing)
        else:
            self._open_editor(thing.but(id=new_id()) if isinstance(thing, Character) else thing, None)

    def resume(self, thing: Thing, original: Thing | None) -> None:
        """Opens the editor on work that was interrupted."""
        if not isinstance(thing, Party):
            self._open_editor(thing, original).resume()

    def create(self, kind: type[Character | Weapon | Armor]) -> None:
        from hexbattle.ui.editor.armor import blank_armor
        from hexbattle.ui.editor.weapons import blank_weapon

        blanks: dict[type, Thing] = {
            Character: Character(name=tr("New character"), side=PARTY),
            Weapon: blank_weapon(),
            Armor: blank_armor(),
        }
        self.edit(blanks[kind], is_own=False)

    def keep_selected(self) -> None:
        figures = (rearmed(self._session.battle, figure) for figure in self._session.selected)
        self.keep([sheet_of(f).but(name=f.name, side=f.side) for f in figures])

    def keep_party(self) -> None:
        """It takes the place of a saved party that has any of the same characters."""
        battle = self._session.battle
        members = [rearmed(battle, figure) for figure in battle.figures if figure.side == PARTY]
        ids, names = {figure.character.id for figure in members}, [figure.name for figure in members]
        known = (
            p
            for p in self.library.things(Party)
            if any(m.character.id in ids and m.name in names for m in p.members)
        )
        old = next(known, None)
        name = old.name if old else unisolated(tr("{name}'s party", name=names[0][:150]))
        self.keep([party_of(name, members)], [old])

    def import_files(self, paths: Sequence[Path]) -> None:
        """Files of our own, and GCS's lists of equipment and spells. All are read before anything changes."""
        lists = {path: load(path) for path in paths if (load := GCS_LISTS.get(path.suffix.lower()))}
        things: list[Thing] = [
            t for path in paths for t in (lists[path].items if path in lists else read_things(path))
        ]
        if not things and any(isinstance(each, SpellList) for each in lists.values()):
            raise Problem(Msg("This list has no spells."))
        if not things and lists:
            raise Problem(Msg("This list has no weapons or armor."))
        if not things:
            raise Problem(Msg("This library file is empty."))
        remarked = [
            Outcome(path, None, warnings=each.warnings) for path, each in lists.items() if each.warnings
        ]
        filed = self._save_many(things, [None] * len(things))
        report = (tr("Report"), partial(Report, self._window, remarked, filed_text(filed)))
        self._file(filed, [report] if remarked else [])

    def choose_import(self) -> None:
        if paths := choosers.choose_files(
            self._window, tr("Import into the library"), (tr("Library files"), [SUFFIX, *GCS_LISTS])
        ):
            self.import_files(paths)

    def export(self, things: Sequence[Thing] | None = None) -> None:
        """All of the GM's own, unless told which."""
        things = self.library.everything() if things is None else things
        if not things:
            raise Problem(Msg("The library has nothing of your own yet."))
        name = term(things[0].name) if len(things) == 1 else tr("Library")
        if path := choosers.choose_save(
            self._window, tr("Export from the library"), name, (tr("Library files"), [SUFFIX])
        ):
            write_things(path, things)
            self._session.notify(Notice(tr("Exported to {file}.", file=readable(path.name)), key="library"))

    def _save_many(self, things: Sequence[Thing], instead_of: Sequence[Thing | None]) -> list[Filed]:
        names = [term(thing.name) for thing in things]

        def work(progress: Callable[[int], object]) -> list[Filed]:
            filed = []
            for thing, old, name in zip(things, instead_of, names, strict=True):
                filed.append(self.library.save(thing, old, name))
                progress(100 * len(filed) // len(things))
            return filed

        return with_progress(self._window.view, tr("Saving to the library…"), work)

    def _offer_traits(self, things: Sequence[Thing]) -> None:
        """Once for each entry while the program runs."""
        old = [thing for thing in things if any(playable(sheet) for _, sheet in offers.sheets_in(thing))]
        if {key_of(thing) for thing in old} <= self._offered:
            return
        self._offered |= {key_of(thing) for thing in old}

        def accept() -> None:
            with self._session.reporting():
                now = [entry for entry in map(self.library.entry, old) if entry]
                self._file(self._save_many([offers.played(entry) for entry in now], now))

        sheets = (sheet for thing in old for sheet in offers.sheets_in(thing))
        if notice := offers.offer(sheets, accept, "traits of entries"):
            self._session.notify(replace(notice, text=tr("In the library. {offer}", offer=notice.text)))

    def _read_on(self) -> None:
        if self.library.unread:
            self.library.read_next()
        else:
            self._reader.stop()
            self.changed.emit(None)

    def _rename_party(self, party: Party) -> None:
        dialog = QInputDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Rename the party"))
        dialog.setLabelText(tr("The party's name:"))
        dialog.setTextValue(party.name)
        for field in dialog.findChildren(QLineEdit):
            field.setMaxLength(LONGEST_NAME)

        def rename(name: str) -> None:
            with self._session.reporting():
                self.keep([party.but(name=name.strip() or party.name)], [party])

        dialog.textValueSelected.connect(rename)
        dialog.show()

    def _open_editor(
        self, thing: Character | Weapon | Armor | Spell, original: Thing | None
    ) -> "DraftEditor":
        from hexbattle.ui.editor.windows import edit_character, edit_equipment

        def save(edited: Thing) -> None:
            self.keep([edited], [original])

        rules = self._session.battle.rules
        if isinstance(thing, Character):
            return edit_character(self._window, thing, rules, save, original)
        return edit_equipment(self._window, thing, rules, save, original)

    @contextmanager
    def _changing(self) -> Iterator[list[Filed]]:
        """The list follows also a change that failed halfway, and shows the first thing that was filed."""
        filed: list[Filed] = []
        try:
            yield filed
        finally:
            self.changed.emit(filed[0].kept if filed else None)

    def _file(self, saving: Iterable[Filed], more: Sequence[Button] = ()) -> None:
        with self._changing() as filed:
            filed.extend(saving)
        buttons: list[Button] = [*more, (tr("Take it back"), partial(self._take_back, filed))]
        if doubled := [one for one in filed if one.rival]:
            title = tr("Replace the other") if len(doubled) == 1 else tr("Replace the others")
            buttons.insert(0, (title, partial(self._replace_rivals, doubled)))
        level: Literal["info", "warning"] = "warning" if doubled else "info"
        self._session.notify(Notice(filed_text(filed), level, tuple(buttons), "library"))

    def _replace_rivals(self, doubled: Sequence[Filed]) -> None:
        with self._session.reporting():
            self._file(map(self.library.replace_rival, doubled))

    def _take_back(self, filed: Sequence[Filed]) -> None:
        with self._session.reporting(), self._changing():
            for one in reversed(filed):
                self.library.take_back(one)

    def _put_back(self, removed: Sequence[Thing]) -> None:
        with self._session.reporting(), self._changing() as filed:
            filed.extend(map(self.library.save, removed))
