"""The journals in the data folder: which can be recovered, and which have been kept long enough."""

import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hexbattle.files.limits import MEGABYTE
from hexbattle.messages import Msg, Problem
from hexbattle.storage.recovery.journal import SUFFIX, Head, InUse, Journal, delete_journal, recovery_folder

KEPT_CLOSED = 30
KEPT_BYTES = 2000 * MEGABYTE
_UNREADABLE_KEPT_FOR = 30 * 24 * 3600  # seconds


@dataclass(frozen=True)
class Recoverable:
    """A battle that no running copy has open, as it was last seen."""

    journal: Path
    head: Head
    label: Msg | None  # of its last action
    time: float
    actions: int


def recoverable() -> list[Recoverable]:
    """The newest first. Clears away, in passing, what is past keeping."""
    found = []
    with suppress(OSError):
        for path in recovery_folder().glob(f"*{SUFFIX}"):
            with suppress(InUse, OSError):
                found += _look_at(path)
    found.sort(key=lambda battle: -battle.time)
    return _pruned(found)


def dismiss(battle: Recoverable) -> None:
    """Stop offering it at the start. It stays among the earlier states."""
    with suppress(Problem), closing(Journal(battle.journal)) as journal:
        journal.set_head(replace(journal.head(), is_closed=True))


def _look_at(path: Path) -> list[Recoverable]:
    try:
        with closing(Journal(path, patience=0)) as journal:
            head, steps = journal.head(), journal.step_count()
            current = journal.entries(only=head.step)
    except InUse:
        raise
    except Problem:
        # It may be another copy's, a moment old, or on a drive that will answer again.
        if time.time() - path.stat().st_mtime > _UNREADABLE_KEPT_FOR:
            delete_journal(path)
        return []
    if steps == 1 and head.saved_step == head.step:  # it was only looked at
        delete_journal(path)
        return []
    return [Recoverable(path, head, entry.label, entry.time, steps - 1) for entry in current]


def _pruned(found: list[Recoverable]) -> list[Recoverable]:
    """An interrupted battle is never dropped until the GM has dismissed it."""
    kept: list[Recoverable] = []
    places, room = KEPT_CLOSED, KEPT_BYTES
    for battle in found:
        if battle.head.is_closed:
            places -= 1
            with suppress(OSError):
                room -= battle.journal.stat().st_size
            if places < 0 or (room < 0 and kept):
                delete_journal(battle.journal)
                continue
        kept.append(battle)
    return kept
