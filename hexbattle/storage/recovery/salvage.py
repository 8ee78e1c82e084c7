"""Copies whatever can still be read of a damaged recovery file into a sound one."""

import hashlib
import json
import sqlite3
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from hexbattle.files import compact_json
from hexbattle.messages import Problem
from hexbattle.storage.recovery.journal import Damaged, Head, Journal, Row, address, delete_journal, plainly
from hexbattle.storage.recovery.parts import digest_of

Tables = dict[str, list[Row]]

_TABLES = ("head", "steps", "events", "parts")
_WIDEST_GAP = 10**7  # rows


def salvage(path: Path) -> Path | None:
    """The new file, or None if not even a part of a battle can be read. The damaged file is left as it is."""
    try:
        file_format, tables = _read(path)
    except Damaged:
        return None
    tables = _mended(tables)
    # A whole state, however early, is better than a later one with holes.
    return _kept(tables, file_format, is_partial=False) or _kept(
        _patched(tables), file_format, is_partial=True
    )


def _kept(tables: Tables, file_format: int, is_partial: bool) -> Path | None:
    journal = Journal.create()
    is_kept = False
    try:
        journal.fill(tables, file_format)
        is_kept = _stand_at_last_readable(journal, is_partial)
    finally:
        journal.close()
        if not is_kept:
            delete_journal(journal.path)
    return journal.path if is_kept else None


def _read(path: Path) -> tuple[int, Tables]:
    with plainly(), closing(sqlite3.connect(address(path.absolute(), "rw"), uri=True, timeout=0)) as db:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        # Without this, SQLite reads nothing from a file that is shorter than its header says.
        db.execute("PRAGMA writable_schema = ON")
        file_format = db.execute("PRAGMA user_version").fetchone()[0]
        return file_format, {table: list(_rows(db, table)) for table in _TABLES}


def _rows(db: sqlite3.Connection, table: str) -> Iterator[Row]:
    """One at a time, with ever longer jumps over a page that cannot be read."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    wanted = gap = 0
    while gap < _WIDEST_GAP:
        try:
            row = db.execute(query, (wanted + gap,)).fetchone()
        except sqlite3.DatabaseError:
            gap += 1 + gap // 50
            continue
        if row is None or row[0] < wanted:
            return
        yield row[1:]
        wanted, gap = row[0] + 1, 0


def _mended(tables: Tables) -> Tables:
    """Only rows that are as they were written. The log closes up over lost entries."""
    events = [row for row in tables["events"] if _is_json(row[1])]
    positions = [position for position, _ in events]
    steps = [
        (number, label if _is_json(label) else "null", when, bisect_left(positions, log_length), root)
        for number, label, when, log_length, root in tables["steps"]
        if isinstance(when, int | float) and isinstance(log_length, int)
    ]
    return {
        "head": tables["head"],
        "steps": steps,
        "events": list(enumerate(data for _, data in events)),
        "parts": _sound_parts(tables["parts"]),
    }


def _sound_parts(rows: list[Row]) -> list[Row]:
    """A lost picture is replaced by an empty one, so that it does not take the battle with it."""
    rows = [row for row in rows if isinstance(row[2], bytes)]
    parts = [row for row in rows if row[0] == digest_of(row[2])]
    pictures = [row for row in rows if row[0] == hashlib.sha256(row[2]).hexdigest()]
    wanted = {digest for _, _, data in parts for digest in json.loads(data).get("pictures", ())}
    return parts + pictures + [(digest, None, b"") for digest in wanted - {row[0] for row in pictures}]


def _patched(tables: Tables) -> Tables:
    """Each battle without the figures and the pieces of its map that are lost."""
    parts = {digest: data for digest, _, data in tables["parts"]}

    @cache
    def remains(digest: str) -> str | None:
        """The digest of what is left of a part, or None if it cannot stand."""
        if digest not in parts:
            return None
        part = json.loads(parts[digest])
        part["slices"] = [piece for piece in part.get("slices", ()) if piece in parts]
        for name, child in part.get("children", {}).items():
            left = list(filter(None, map(remains, child))) if isinstance(child, list) else remains(child)
            if left is None:
                return None
            part["children"][name] = left
        if "figures" in part.get("children", {}):
            # They may name a figure that is lost, so the round begins again.
            part["fields"] = {k: v for k, v in part.get("fields", {}).items() if k not in ("turn", "acted")}
        data = compact_json(part)
        parts[digest_of(data)] = data
        return digest_of(data)

    steps = [(*step[:-1], remains(step[-1])) for step in tables["steps"]]
    return tables | {"steps": steps, "parts": [(digest, None, data) for digest, data in parts.items()]}


def _is_json(text: object) -> bool:
    if not isinstance(text, str | bytes):
        return False
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def _stand_at_last_readable(journal: Journal, is_partial: bool) -> bool:
    numbers = [entry.number for entry in journal.entries()]
    try:
        head = journal.head()
    except Damaged:
        head = Head(max(numbers, default=0))
    for number in reversed([number for number in numbers if number <= head.step]):
        with suppress(Problem):
            battle = journal.battle(number)
            journal.events(number)
            # Numbers are skipped where undone actions were replaced, so the steps themselves are counted.
            lost = len({n for n in (*numbers, head.step) if number < n <= head.step})
            name, reached_round = head.name or battle.name, max(head.round, battle.round)
            reached = replace(head, step=number, name=name, round=reached_round)
            reached = replace(reached, saved_step=None, lost=lost, is_partial=is_partial)
            (journal.end_at if lost else journal.set_head)(reached)
            return True
    return False
