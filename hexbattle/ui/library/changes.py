"""Changes to the GM's own library. Each says what it did, and offers to take it back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QInputDialog, QLineEdit

from hexbattle.battle.figure import PARTY
from hexbattle.battle.party import Party, party_of
from hexbattle.files import readable
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, new_id
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.storage.library import SUFFIX, Library, Thing, key_of, read_things, write_things
from hexbattle.text import say, term, tr, trn
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import choosers
from hexbattle.ui.window import MainWindow

_SETTLING = 250  # ms
PATIENCE = 0.1  # seconds of reading; the rest of a large library is read between the window's events


class LibraryChanges(QObject):
    changed = Signal(object)  # the thing to show, or None

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.library = Library()
        self._window, self._session = window, window.session
        self._reported: set[str] = set()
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
        return things

    def keep(self, things: Sequence[Thing], instead_of: Sequence[Thing] = ()) -> None:
        before = self._exchange(things, instead_of)
        if len(things) != 1:
            text = trn("{n} thing is now in the library.", "{n} things are now in the library.", len(things))
        elif before:
            text = tr("“{name}” is updated in the library.", name=term(things[0].name))
        else:
            text = tr("“{name}” is in the library.", name=term(things[0].name))
        self._tell(text, before, things)

    def remove(self, things: Sequence[Thing]) -> None:
        names = ", ".join(term(thing.name) for thing in things)
        self._tell(tr("Removed from the library: {names}.", names=names), self._exchange((), things), ())

    def edit(self, thing: Thing, is_own: bool) -> None:
        """A ready-made thing is saved as the GM's own copy."""
        from hexbattle.ui.editor import edit_character, edit_equipment

        def save(edited: Thing) -> None:
            self.keep([edited], [thing] if is_own else [])

        rules = self._session.battle.rules
        if isinstance(thing, Character):
            edit_character(self._window, thing if is_own else thing.but(id=new_id()), rules, save)
        elif isinstance(thing, Party):
            self._name_party(thing, save)
        else:
            edit_equipment(self._window, thing, rules, save)

    def create(self, kind: type[Character | Weapon | Armor]) -> None:
        from hexbattle.ui.editor.armor import blank_armor
        from hexbattle.ui.editor.weapons import blank_weapon

        blanks: dict[type, Thing] = {
            Character: Character(name=tr("New character")),
            Weapon: blank_weapon(),
            Armor: blank_armor(),
        }
        self.edit(blanks[kind], is_own=False)

    def keep_selected(self) -> None:
        self.keep([figure.character.but(name=figure.name) for figure in self._session.selected])

    def keep_party(self) -> None:
        """It takes the place of a saved party that has any of the same characters."""
        members = [figure for figure in self._session.battle.figures if figure.side == PARTY]
        ids, names = {figure.character.id for figure in members}, [figure.name for figure in members]
        known = (
            p
            for p in self.library.things(Party)
            if any(m.character.id in ids and m.name in names for m in p.members)
        )
        name = next((party.name for party in known), tr("{name}'s party", name=names[0][:150]))
        self.keep([party_of(name, members)])

    def import_files(self, paths: Sequence[Path]) -> None:
        things = [thing for path in paths for thing in read_things(path)]
        if not things:
            raise Problem(Msg("This library file is empty."))
        self.keep(things)

    def choose_import(self) -> None:
        if paths := choosers.choose_files(
            self._window, tr("Import into the library"), (tr("Library files"), [SUFFIX])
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

    def _read_on(self) -> None:
        if self.library.unread:
            self.library.read_next()
        else:
            self._reader.stop()
            self.changed.emit(None)

    def _name_party(self, party: Party, save: Callable[[Thing], None]) -> None:
        dialog = QInputDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Rename the party"))
        dialog.setLabelText(tr("The party's name:"))
        dialog.setTextValue(party.name)
        for field in dialog.findChildren(QLineEdit):
            field.setMaxLength(LONGEST_NAME)

        def rename(name: str) -> None:
            with self._session.reporting():
                save(party.but(name=name.strip() or party.name))

        dialog.textValueSelected.connect(rename)
        dialog.show()

    def _exchange(self, coming: Sequence[Thing], going: Sequence[Thing]) -> list[Thing]:
        """Writes before it removes, and returns all that is no longer there."""
        keys = set(map(key_of, coming))
        gone = [thing for thing in going if key_of(thing) not in keys]
        try:
            replaced = [old for thing in coming if (old := self.library.keep(thing))]
            for thing in gone:
                self.library.remove(thing)
        finally:
            self.changed.emit(coming[0] if coming else None)
        return [*reversed(replaced), *gone]

    def _tell(self, text: str, before: Sequence[Thing], after: Sequence[Thing]) -> None:
        self._session.notify(
            Notice(
                text, buttons=((tr("Take it back"), partial(self._restore, before, after)),), key="library"
            )
        )

    def _restore(self, before: Sequence[Thing], after: Sequence[Thing]) -> None:
        with self._session.reporting():
            self._exchange(before, after)
