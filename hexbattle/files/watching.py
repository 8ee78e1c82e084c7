"""Notices that another program has changed a file since we read or wrote it."""

import hashlib
from pathlib import Path
from typing import Literal

from hexbattle.files.names import native
from hexbattle.frozen import frozen

FileState = Literal["same", "changed", "gone"]


@frozen
class Fingerprint:
    """A file's content at one moment."""

    path: Path
    stamp: tuple[int, int]  # size and time, which are quick to compare
    digest: bytes

    def state(self, thorough: bool = False) -> FileState:
        """A file that was only touched, as sync programs do, is the same."""
        try:
            if not thorough and _stamp(self.path) == self.stamp:
                return "same"
            return "same" if _digest(self.path) == self.digest else "changed"
        except OSError:
            return "gone"


def fingerprint(path: Path) -> Fingerprint | None:
    """None if the file cannot be read."""
    path = native(path)
    try:
        return Fingerprint(path, _stamp(path), _digest(path))
    except OSError:
        return None


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
