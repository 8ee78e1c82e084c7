"""Unsaved campaign work, kept after each edit in a private SQLite file so that a kill loses none of it."""

import os
import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path

from hexbattle.files import Archive, patiently
from hexbattle.folders import data_folder
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import Picture, new_id
from hexbattle.storage.campaigns import CAMPAIGN, SavedCampaign, from_archive, to_archive
from hexbattle.storage.recovery.journal import Damaged

_PICTURE = "picture-"
_PATH, _DIGEST = "path", "digest"


@frozen
class Rescued:
    saved: SavedCampaign
    file_digest: bytes  # of the campaign's file as it was opened, to notice a change since


def drafts_folder() -> Path:
    return data_folder() / "campaign-drafts"


class Draft:
    """Locked for as long as it is open, which tells a running copy's draft from an abandoned one."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file or drafts_folder() / f"{new_id()}.sqlite"
        self._db: sqlite3.Connection | None = None

    def write(self, saved: SavedCampaign, file_digest: bytes) -> None:
        archive = to_archive(saved)
        renewed = {
            CAMPAIGN: archive.documents[CAMPAIGN],
            _PATH: os.fsencode(saved.path or ""),
            _DIGEST: file_digest,
        }
        # Battles and pictures are named by their content, so each is written once.
        parts = (
            archive.documents | {_PICTURE + name: p.data for name, p in archive.pictures.items()} | renewed
        )
        try:
            with self._connection() as db:
                kept = {name for (name,) in db.execute("SELECT name FROM parts")} - renewed.keys()
                new = [(name, data) for name, data in parts.items() if name not in kept]
                db.executemany("REPLACE INTO parts VALUES (?, ?)", new)
        except (OSError, sqlite3.Error) as error:
            message = Msg(
                "Changes to the campaign cannot be kept for recovery ({error}). Save it now.",
                error=str(error),
            )
            raise Problem(message) from error

    def read(self) -> Rescued:
        parts = dict(self._connection().execute("SELECT name, data FROM parts"))
        if not parts.keys() >= {CAMPAIGN, _PATH, _DIGEST}:
            raise Damaged  # a draft is made only to be written, so even an empty one has lost work
        pictures = (Picture(data) for name, data in parts.items() if name.startswith(_PICTURE))
        saved = from_archive(Archive(parts, {picture.digest: picture for picture in pictures}), salvage=True)
        path = Path(os.fsdecode(parts[_PATH])) if parts[_PATH] else None
        return Rescued(SavedCampaign(saved.campaign, saved.battles, path), parts[_DIGEST])

    def release(self) -> None:
        """Lets go of the file and leaves it for a later start."""
        if self._db is not None:
            self._db.close()
            self._db = None

    def discard(self) -> None:
        self.release()
        for file in (self._file, self._file.with_name(f"{self._file.name}-journal")):
            with suppress(OSError):
                patiently(file.unlink)

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            db = sqlite3.connect(self._file, timeout=0)
            try:
                db.executescript(
                    # Without `fullfsync`, macOS leaves a write in the drive's cache.
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA fullfsync = ON; BEGIN EXCLUSIVE;"
                    "CREATE TABLE IF NOT EXISTS parts (name TEXT PRIMARY KEY, data BLOB); COMMIT;"
                )
            except sqlite3.Error:
                db.close()
                raise
            self._db = db
        return self._db


def claim_abandoned() -> tuple[Draft, Rescued] | None:
    """The newest draft that no running copy holds. One that cannot be read is set aside, and reported."""
    files = []
    for file in drafts_folder().glob("*.sqlite"):
        with suppress(OSError):  # another copy may have just saved
            files.append((file.stat().st_mtime, file))
    for _, file in sorted(files, reverse=True):
        draft = Draft(file)
        try:
            return draft, draft.read()
        except (OSError, sqlite3.OperationalError):
            draft.release()
        except (sqlite3.Error, Problem) as error:
            draft.release()
            aside = file.with_suffix(".damaged")
            with suppress(OSError):
                patiently(partial(file.rename, aside))
            raise Problem(
                Msg("Unsaved campaign work cannot be read. It is kept in {path}.", path=str(aside))
            ) from error
    return None
