"""The journals in the data folder: which can be recovered, and which have been kept long enough."""

import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from hexbattle.files import patiently, readable
from hexbattle.files.limits import MEGABYTE
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.storage.recovery.journal import (
    SUFFIX,
    Damaged,
    Head,
    InUse,
    Journal,
    delete_journal,
    plainly,
    recovery_folder,
)
from hexbattle.storage.recovery.salvage import salvage

KEPT_CLOSED = 30
KEPT_BYTES = 2000 * MEGABYTE
_DAMAGED = ".damaged"
_DAMAGED_KEPT_FOR = 30 * 24 * 3600  # seconds


@frozen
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
            with suppress(Problem, OSError):  # it is in use, or left for `mend_damaged`
                found += _look_at(path)
    found.sort(key=lambda battle: -battle.time)
    return _pruned(found)


def mend_damaged() -> list[Msg]:
    """Puts a sound copy in the place of each damaged file. Returns what to say of those that gave nothing."""
    losses = []
    with suppress(OSError):
        for path in sorted(recovery_folder().glob(f"*{SUFFIX}")):
            losses += _mend(path)
        for path in recovery_folder().glob(f"*{_DAMAGED}"):
            if time.time() - path.stat().st_mtime > _DAMAGED_KEPT_FOR:
                delete_journal(path)
    return losses


def _mend(path: Path) -> list[Msg]:
    try:
        if not _is_damaged(path):
            return []
        mended, aside = salvage(path), _set_aside(path)
    except InUse:
        return []
    except Problem as problem:
        # It stays where it is, since its drive may answer again. One that is gone was another copy's.
        unread = Msg(
            "{path} cannot be read for recovery: {cause}.", path=readable(path), cause=problem.message
        )
        return [unread] if path.exists() else []
    lost = Msg("A recovery file is damaged, and nothing in it can be read: {path}", path=readable(aside))
    return [] if mended else [lost]


def _is_damaged(path: Path) -> bool:
    try:
        with closing(Journal(path, patience=0)) as journal:
            head = journal.head()
            if not head.is_closed:  # the others are many, and are not about to be offered
                journal.check()
            return not journal.entries(only=head.step)
    except Damaged:
        return True


def _set_aside(path: Path) -> Path:
    aside = path.with_suffix(_DAMAGED)
    with plainly():
        patiently(lambda: path.replace(aside))
        with suppress(FileNotFoundError):
            Path(f"{path}-wal").replace(f"{aside}-wal")
        aside.touch()  # it is kept for a month from now
    return aside


def dismiss(battle: Recoverable) -> None:
    """Stop offering it at the start. It stays among the earlier states."""
    with suppress(Problem), closing(Journal(battle.journal)) as journal:
        journal.set_head(replace(journal.head(), is_closed=True))


def _look_at(path: Path) -> list[Recoverable]:
    with closing(Journal(path, patience=0)) as journal:
        head, steps = journal.head(), journal.step_count()
        current = journal.entries(only=head.step)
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
