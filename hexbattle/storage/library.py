"""The GM's own characters, equipment and parties.

Each is a file of its own that is replaced whole, so two running copies can share the folder.
"""

import hashlib
import math
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple, Self, TypeVar

from pydantic import Field

from hexbattle.battle.party import Party
from hexbattle.files import (
    dump,
    dump_json,
    naming,
    pack_archive,
    patiently,
    read_archive,
    readable,
    upgraded,
    validate,
    write_safely,
)
from hexbattle.files.disk import cause
from hexbattle.folders import data_folder
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, Model, Picture
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.rules.spells import Spell
from hexbattle.storage.migrations import FORMAT, LIBRARY_MIGRATIONS

SUFFIX = ".hexlibrary"
_DOCUMENT = "library.json"
_MOST = Field(max_length=20_000)

Thing = Character | Weapon | Armor | Spell | Party
Kind = TypeVar("Kind", bound=Thing)


class Shelf(Model):
    """What a library file holds: one thing in the data folder, any number in an export."""

    format: int = FORMAT
    characters: Annotated[tuple[Character, ...], _MOST] = ()
    parties: Annotated[tuple[Party, ...], _MOST] = ()
    weapons: Annotated[tuple[Weapon, ...], _MOST] = ()
    armor: Annotated[tuple[Armor, ...], _MOST] = ()
    spells: Annotated[tuple[Spell, ...], _MOST] = ()

    @classmethod
    def of(cls, *things: Thing) -> Self:
        return cls(
            characters=tuple(thing for thing in things if isinstance(thing, Character)),
            parties=tuple(thing for thing in things if isinstance(thing, Party)),
            weapons=tuple(thing for thing in things if isinstance(thing, Weapon)),
            armor=tuple(thing for thing in things if isinstance(thing, Armor)),
            spells=tuple(thing for thing in things if isinstance(thing, Spell)),
        )

    @property
    def things(self) -> list[Thing]:
        return [*self.characters, *self.parties, *self.weapons, *self.armor, *self.spells]


class Filed(NamedTuple):
    """What saving a thing did to the library."""

    wanted: Thing
    kept: Thing  # the same, or with a number after its name
    gone: tuple[Thing, ...]  # the entries that it took the place of
    rival: Thing | None = None  # the entry that had its name, and still has


def read_things(path: Path) -> list[Thing]:
    with naming(path):
        archive = read_archive(path, _DOCUMENT)
        shelf = validate(Shelf, upgraded(archive.json(_DOCUMENT), LIBRARY_MIGRATIONS), archive.pictures)
    return shelf.things


def write_things(path: Path, things: Iterable[Thing]) -> None:
    shelf = Shelf.of(*things)
    pictures: dict[str, Picture] = {}
    document = dump_json({"format": shelf.format} | dump(shelf, pictures))
    write_safely(path, pack_archive({_DOCUMENT: document}, pictures))


def key_of(thing: Thing) -> str:
    """Things with one key replace each other. Two imported sheets may share a name; nothing else may."""
    sheet = thing.id if isinstance(thing, Character) and thing.source else ""
    digest = hashlib.sha256(f"{sheet} {thing.name.casefold()}".encode(errors="replace")).hexdigest()
    return f"{type(thing).__name__.lower()}-{digest[:20]}"


def _as_read(thing: Thing) -> Thing:
    """As its file will give it back. Reading tidies names, and a name decides which file it is."""
    pictures: dict[str, Picture] = {}
    return validate(Shelf, dump(Shelf.of(thing), pictures), pictures).things[0]


class Library:
    """The library in the user's data folder. It sees what another running copy has written."""

    def __init__(self) -> None:
        self.folder = data_folder() / "library"
        self.faults: list[Problem] = []  # of the files that could not be read last time; they are left alone
        self.unread: list[Path] = []
        self._read: dict[Path, tuple[tuple[int, ...], list[Thing] | Problem]] = {}

    def everything(self, patience: float = math.inf) -> list[Thing]:
        """Files that are not read after `patience` seconds are left out, and listed in `unread`."""
        return self._listed("*", patience)

    def things(self, kind: type[Kind]) -> list[Kind]:
        """Those of one kind, without opening the files of the others."""
        return [thing for thing in self._listed(f"{kind.__name__.lower()}-*") if isinstance(thing, kind)]

    def entry(self, thing: Thing) -> Thing | None:
        """What has this thing's key at this moment."""
        path = self._path(thing)
        return next(iter(read_things(path)), None) if path.exists() else None

    def save(self, thing: Thing, instead_of: Thing | None = None, shown_name: str = "") -> Filed:
        """Replaces nothing but `instead_of`, and that only if nobody has changed it since it was read.

        If its name is in use, it is kept with a number after `shown_name`, its name in the GM's language.
        """
        thing = kept = _as_read(thing)
        old = instead_of if instead_of and self.entry(instead_of) == instead_of else None
        stem, numbers = (shown_name or thing.name)[: LONGEST_NAME - 10].strip(), count(2)
        while self.entry(kept) not in (None, old, kept):
            kept = _as_read(thing.but(name=f"{stem} ({next(numbers)})"))
        gone = [replaced] if (replaced := self.keep(kept)) else []
        if old and key_of(old) != key_of(kept):
            self.remove(old)
            gone.append(old)
        return Filed(thing, kept, tuple(gone), None if kept is thing else self.entry(thing))

    def replace_rival(self, filed: Filed) -> Filed:
        """The GM's choice after both were kept."""
        again = self.save(filed.wanted, filed.rival)
        is_tidied = again.kept != filed.kept and self._remove_unchanged(filed.kept)
        return again._replace(gone=(*again.gone, filed.kept)) if is_tidied else again

    def take_back(self, filed: Filed) -> None:
        """What has been changed since is left, and the earlier entry comes back beside it."""
        for old in filed.gone:
            self.save(old, None if filed.kept in filed.gone else filed.kept)
        if filed.kept not in filed.gone:
            self._remove_unchanged(filed.kept)

    def keep(self, thing: Thing) -> Thing | None:
        """Writes a thing over whatever has its key, and returns that. `save` is the careful way."""
        path = self._path(thing)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error) from error
        replaced = self.entry(thing)
        write_things(path, [thing])
        return replaced

    def remove(self, thing: Thing) -> None:
        try:
            patiently(lambda: self._path(thing).unlink(missing_ok=True))
        except OSError as error:
            raise self._unwritable(error) from error

    def read_next(self) -> None:
        """Reads one of `unread`, so that the next listing has it at once."""
        with suppress(OSError):
            self._contents(self.unread.pop(), may_read=True)

    def _remove_unchanged(self, thing: Thing) -> bool:
        if is_unchanged := self.entry(thing) == thing:
            self.remove(thing)
        return is_unchanged

    def _listed(self, pattern: str, patience: float = math.inf) -> list[Thing]:
        found: list[Thing] = []
        self.faults, unread, deadline = [], [], time.monotonic() + patience
        for path in sorted(self.folder.glob(pattern + SUFFIX)):
            with suppress(OSError):  # another copy has just removed it
                contents = self._contents(path, may_read=time.monotonic() < deadline)
                if contents is None:
                    unread.append(path)
                elif isinstance(contents, Problem):
                    self.faults.append(contents)
                else:
                    found += contents
        if patience < math.inf:
            self.unread = unread
        return found

    def _contents(self, path: Path, may_read: bool) -> list[Thing] | Problem | None:
        status = path.stat()
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        if path not in self._read or self._read[path][0] != stamp:
            if not may_read:
                return None
            try:
                # A file put here by hand could be neither replaced nor removed; it has to be imported.
                self._read[path] = stamp, [thing for thing in read_things(path) if self._path(thing) == path]
            except Problem as problem:
                self._read[path] = stamp, problem
        return self._read[path][1]

    def _path(self, thing: Thing) -> Path:
        return self.folder / f"{key_of(thing)}{SUFFIX}"

    def _unwritable(self, error: OSError) -> Problem:
        return Problem(
            Msg(
                "The library in {path} was not changed: {cause}.",
                path=readable(self.folder),
                cause=cause(error),
            )
        )
