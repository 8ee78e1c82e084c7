"""Copies of what each save replaced, kept in the user's data folder."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hexbattle.files import native, read_bytes, readable, write_safely
from hexbattle.files.disk import cause
from hexbattle.files.limits import MEGABYTE
from hexbattle.files.names import FileProblem
from hexbattle.folders import data_folder
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem

KEPT_FOR_A_FILE = 20
KEPT_BYTES = 2000 * MEGABYTE
_ORIGIN = "origin.txt"


@frozen
class Version:
    """An earlier content of the file at `origin`."""

    copy: Path
    origin: Path
    saved_at: float
    size: int


def versions_folder() -> Path:
    return data_folder() / "versions"


def save_over(path: Path, pack: Callable[[], bytes]) -> Problem | None:
    """Writes what `pack` gives, and keeps the version that it replaces. Returns a warning, if any."""
    try:
        data = pack()
    except Problem as problem:
        message = Msg("{path} was not saved. {reason}", path=readable(path), reason=problem.message)
        raise FileProblem(message) from problem
    warning = keep_version(path, unless=data)
    write_safely(path, data)
    return warning


def keep_version(path: Path, unless: bytes = b"") -> Problem | None:
    """Copy the file that a save is about to replace, unless it holds these very bytes.

    Returns the failure, if any: the new work matters more than the old, so the save should go on.
    """
    path = Path(os.path.realpath(native(path)))
    folder = versions_folder() / hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
    try:
        if not path.is_file() or (old := read_bytes(path)) == unless:
            return None
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / _ORIGIN).exists():
            write_safely(folder / _ORIGIN, os.fsencode(path))
        # A copy's name orders it among the others, and its own time says when it was saved.
        number = max((int(copy.stem) for copy in _copies(folder)), default=0) + 1
        copy, saved_at = folder / f"{number:06}{path.suffix.lower()}", path.stat().st_mtime
        write_safely(copy, old)
        os.utime(copy, (saved_at, saved_at))
    except (OSError, Problem) as error:
        reason = Msg("{cause}.", cause=cause(error)) if isinstance(error, OSError) else error.message
        return Problem(
            Msg("The file is saved, but its earlier version could not be kept: {reason}", reason=reason)
        )
    with suppress(OSError):
        _prune(folder)
    return None


def list_versions() -> list[Version]:
    """Every kept version, the newest first."""
    versions = []
    for note in versions_folder().glob(f"*/{_ORIGIN}"):
        with suppress(OSError):  # another running copy may be pruning
            origin = Path(os.fsdecode(note.read_bytes()))
            for copy in reversed(_copies(note.parent)):
                status = copy.stat()
                versions.append(Version(copy, origin, status.st_mtime, status.st_size))
    return sorted(versions, key=lambda version: -version.saved_at)


def _copies(folder: Path) -> list[Path]:
    return sorted(copy for copy in folder.iterdir() if copy.stem.isdecimal())


def _prune(folder: Path) -> None:
    *older, newest = _copies(folder)
    for copy in older[: 1 - KEPT_FOR_A_FILE]:
        copy.unlink()
    room = KEPT_BYTES
    for version in list_versions():
        room -= version.size
        if room < 0 and version.copy != newest:
            version.copy.unlink()
