"""One battle's recovery file: its steps, their parts and its log, a transaction for each action."""

from __future__ import annotations

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event
from hexbattle.files import compact_json, dump, patiently
from hexbattle.files.disk import cause
from hexbattle.files.formats import format_of
from hexbattle.folders import data_folder
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.storage import migrations
from hexbattle.storage.battles import from_json
from hexbattle.storage.recovery.labels import label_from_json, label_to_json
from hexbattle.storage.recovery.parts import Joiner, Part, split

SUFFIX = ".recovery"

Row = tuple[Any, ...]

# `last_step` is the last one that used a part, and NULL while the newest step does.
_SCHEMA = """
BEGIN;
CREATE TABLE head (id INTEGER PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE steps (number INTEGER PRIMARY KEY, label TEXT, time REAL, log_length INTEGER, root TEXT);
CREATE TABLE events (position INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE parts (digest TEXT PRIMARY KEY, last_step INTEGER, data BLOB NOT NULL);
CREATE INDEX parts_by_last_step ON parts (last_step);
PRAGMA user_version = {format};
COMMIT;
"""


class InUse(Problem):
    """A running copy of the program holds this journal."""


class Damaged(Problem):
    """The drive answers, but the file is not what was written."""

    def __init__(self) -> None:
        super().__init__(Msg("the recovery file is damaged"))


@frozen
class Head:
    """Where the battle stands, and which file it belongs to."""

    step: int
    name: str = ""
    round: int = 1
    saved_step: int | None = None
    path: str | None = None
    file_digest: str | None = None
    is_closed: bool = False  # the GM left it on purpose, so it is not offered at the next start
    is_branch: bool = False  # actions that were undone, and then replaced by others
    lost: int | None = None  # last actions that a damaged file did not give back; None if it is sound
    is_partial: bool = False  # the damage took figures or pieces of the map from every state


class KeptRevision(NamedTuple):
    """A revision of the history, without its battle."""

    number: int
    label: Msg | None
    time: float
    log_length: int


def recovery_folder() -> Path:
    return data_folder() / "recovery"


def address(path: PurePath, mode: str) -> str:
    """A URI that SQLite takes. It refuses a host, so a network share's server goes into the path."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = "file:////" + uri.removeprefix("file://")
    return f"{uri}?mode={mode}"


@contextmanager
def plainly() -> Iterator[None]:
    """Turns any failure of the disk or the database into a Problem that gives only the cause."""
    try:
        yield
    except OSError as error:
        raise Problem(cause(error)) from error
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise InUse(Msg("another running hexbattle has it open")) from error
            case sqlite3.SQLITE_FULL:
                reason = Msg("the disk is full")
            case sqlite3.SQLITE_IOERR:
                reason = Msg("the drive is full or does not answer")
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                reason = Msg("the folder is read-only, or its drive is disconnected")
            case _:
                raise Damaged from error
        raise Problem(reason) from error
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise Damaged from error


class Journal:
    """Open, it is locked against every other copy of the program. The lock dies with its process."""

    def __init__(self, path: Path, is_new: bool = False, patience: float = 1) -> None:
        self.path = path
        self._newest: Part | None = None
        self._live: set[str] | None = None  # the digests that the newest step uses
        with plainly():
            mode = "rwc" if is_new else "rw"
            self._db = sqlite3.connect(address(path.absolute(), mode), uri=True, timeout=patience)
            try:
                self.format = self._prepare(is_new)
            except BaseException:
                self._db.close()
                raise
        self._joiner = Joiner(self._part, self.format)

    @classmethod
    def create(cls) -> Journal:
        with plainly():
            recovery_folder().mkdir(parents=True, exist_ok=True)
        path = recovery_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}{SUFFIX}"
        try:
            return cls(path, is_new=True)
        except Problem:
            delete_journal(path)
            raise

    def _prepare(self, is_new: bool) -> int:
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._db.execute("PRAGMA journal_mode = WAL")
        # A commit then outlasts a kill without waiting for the disk; `sync` makes it outlast a power cut.
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA checkpoint_fullfsync = ON")  # macOS otherwise leaves it in the drive's cache
        self._db.execute("PRAGMA journal_size_limit = 8000000")
        if is_new:
            self._db.executescript(_SCHEMA.format(format=migrations.FORMAT))
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def append(
        self, entry: KeptRevision, battle: Battle, events: Sequence[Event], kept: range, head: Head
    ) -> None:
        """Adds a step with the `events` that end its log, and drops the steps not numbered in `kept`."""
        root = split(battle, self._newest)
        parts = {part.digest: part for part in root.walk()}
        start = entry.log_length - len(events)
        label = json.dumps(label_to_json(entry.label))
        with plainly(), self._db as db:
            if self._live is None:
                self._live = {
                    row[0] for row in db.execute("SELECT digest FROM parts WHERE last_step IS NULL")
                }
            db.executemany(
                "INSERT INTO parts VALUES (?, NULL, ?) ON CONFLICT DO UPDATE SET last_step = NULL",
                ((digest, parts[digest].data) for digest in parts.keys() - self._live),
            )
            db.executemany(
                "UPDATE parts SET last_step = ? WHERE digest = ?",
                ((entry.number - 1, digest) for digest in self._live - parts.keys()),
            )
            db.execute("DELETE FROM steps WHERE number < ? OR number >= ?", (kept.start, kept.stop))
            db.execute("DELETE FROM parts WHERE last_step < ?", (kept.start,))
            db.execute("DELETE FROM events WHERE position >= ?", (start,))
            db.executemany(
                "INSERT INTO events VALUES (?, ?)", enumerate((compact_json(dump(e)) for e in events), start)
            )
            db.execute(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
                (entry.number, label, entry.time, entry.log_length, root.digest),
            )
            self._write_head(head)
        self._newest, self._live = root, set(parts)

    def set_head(self, head: Head) -> None:
        with plainly(), self._db:
            self._write_head(head)

    def _write_head(self, head: Head) -> None:
        self._db.execute("REPLACE INTO head VALUES (1, ?)", (json.dumps(asdict(head)),))

    def head(self) -> Head:
        with plainly():
            row = self._db.execute("SELECT data FROM head").fetchone()
            if row is None:
                raise Damaged
            fields = json.loads(row[0])
        if not (isinstance(fields, dict) and "step" in fields):
            raise Damaged
        return Head(**{name: fields[name] for name in fields.keys() & Head.__annotations__.keys()})

    def entries(self, only: int | None = None) -> list[KeptRevision]:
        """The steps in order, or only the one of that number."""
        query = "SELECT number, label, time, log_length FROM steps WHERE ?1 IS NULL OR number = ?1 ORDER BY 1"
        with plainly():
            return [
                KeptRevision(number, label_from_json(json.loads(label)), when, log_length)
                for number, label, when, log_length in self._db.execute(query, (only,))
            ]

    def check(self) -> None:
        """Raises Damaged if a page of the file, the log or the list of actions is not in order."""
        with plainly():
            if self._db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise Damaged
            for (text,) in self._db.execute("SELECT data FROM events UNION ALL SELECT label FROM steps"):
                json.loads(text)

    def step_count(self) -> int:
        with plainly():
            return int(self._db.execute("SELECT count(*) FROM steps").fetchone()[0])

    def battle(self, number: int) -> Battle:
        with plainly():
            return self._joiner.battle(self._root(number))

    def events(self, number: int) -> tuple[Event, ...]:
        """The whole log, undone events included. A migration reads it beside the battle of step `number`."""
        format_of({"format": self.format}, migrations.FORMAT)
        with plainly():
            log = [
                json.loads(row[0]) for row in self._db.execute("SELECT data FROM events ORDER BY position")
            ]
            battle = self._joiner.json(self._root(number)) if self.format != migrations.FORMAT else {}
            data = {**battle, "format": self.format, "log": log}
            return from_json(data, self._joiner.pictures, salvage=True)[1]

    def _root(self, number: int) -> str:
        row = self._db.execute("SELECT root FROM steps WHERE number = ?", (number,)).fetchone()
        if row is None:
            raise Damaged
        return str(row[0])

    def _part(self, digest: str) -> bytes:
        row = self._db.execute("SELECT data FROM parts WHERE digest = ?", (digest,)).fetchone()
        if row is None:
            raise Damaged
        return bytes(row[0])

    def fill(self, tables: Mapping[str, Sequence[Row]], file_format: int) -> None:
        """Puts the rows of another journal, which was of this format, into a new one."""
        with plainly(), self._db as db:
            for table, rows in tables.items():
                for row in rows:
                    db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            db.execute(f"PRAGMA user_version = {file_format:d}")
        self.format, self._joiner = file_format, Joiner(self._part, file_format)

    def end_at(self, head: Head) -> None:
        """Drops the steps after the head's."""
        with plainly(), self._db as db:
            db.execute("DELETE FROM steps WHERE number > ?", (head.step,))
            self._write_head(head)

    def copy(self, head: Head) -> None:
        """Leaves a second journal with the same steps, standing at `head`."""
        twin = Journal.create()
        try:
            with closing(twin), plainly():
                self._db.backup(twin._db)
                twin.set_head(head)
        except Problem:
            delete_journal(twin.path)
            raise

    def sync(self) -> None:
        """Waits until the disk really holds everything written so far."""
        with plainly():
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        self._db.close()


def delete_journal(path: Path) -> None:
    for suffix in ("", "-wal", "-journal"):
        with suppress(OSError):
            patiently(path.with_name(path.name + suffix).unlink)
