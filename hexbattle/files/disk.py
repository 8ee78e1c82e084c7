"""Reads and writes whole files, so that a failure leaves the old one as it was."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from hexbattle.files import limits
from hexbattle.files.jsontext import parse_json, too_large
from hexbattle.files.names import FileProblem, naming, native, readable
from hexbattle.messages import Msg, Problem

_DRAFTS = ".hexbattle-*.tmp"
_ABANDONED_AFTER = 3600  # seconds
_GONE = (errno.ENOENT, errno.ENOTDIR, errno.ENODEV, errno.ENXIO, errno.ESTALE, errno.ENOTCONN)
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.4, 0.5)  # seconds between tries, two in all

Result = TypeVar("Result")


def patiently(action: Callable[[], Result]) -> Result:
    """Open, rename or remove a file, waiting a little if Windows refuses.

    It refuses while any program has the file open, as virus scanners and OneDrive do after every change.
    """
    if sys.platform == "win32":
        for pause in _PAUSES:
            with suppress(PermissionError):
                return action()
            time.sleep(pause)
    return action()


@contextmanager
def reading(path: Path, limit: int = limits.FILE_BYTES) -> Iterator[BinaryIO]:
    """Open a file of at most `limit` bytes. Any failure inside is a Problem that names it."""
    path = native(path)
    with naming(path):
        try:
            status = path.stat()
            _check_is_file(status)
            if status.st_size > limit:
                raise too_large(limit)
            with patiently(lambda: path.open("rb")) as file:
                yield file
        except FileNotFoundError:
            raise FileProblem(Msg("There is no file {path}.", path=readable(path))) from None
        except PermissionError:
            raise Problem(Msg("You have no permission to read this file.")) from None
        except OSError as error:
            raise Problem(Msg("The file cannot be read: {cause}.", cause=cause(error))) from error


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """The whole of a file."""
    with reading(path, limit) as file:
        return file.read()


def read_json(path: Path) -> Any:
    """The JSON object or list in a file."""
    with reading(path, limits.JSON_BYTES) as file:
        return parse_json(file.read())


def write_safely(path: Path, data: bytes) -> None:
    """Write beside `path`, sync, then rename. Links are followed and permissions kept."""
    path = native(path)
    try:
        _replace(Path(os.path.realpath(path)), data)
    except (OSError, Problem) as error:
        reason = cause(error) if isinstance(error, OSError) else error.message
        raise FileProblem(Msg("{path} was not saved: {cause}.", path=readable(path), cause=reason)) from error


def cause(error: OSError) -> Msg:
    """Why the system refused, as the end of a sentence."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Msg("the disk is full")
    if error.errno == errno.EFBIG:
        return Msg("the file is too large for this disk")
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Msg("the folder is read-only, or another program has locked the file")
    if error.errno in _GONE:
        return Msg("the folder does not exist, or its drive is disconnected")
    if error.errno == errno.EIO:
        return Msg("the drive does not answer")
    if error.errno == errno.ENAMETOOLONG:
        return Msg("the name is too long")
    return Msg("the system reports “{error}”", error=error.strerror or str(error))


def _check_is_file(status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise Problem(Msg("This is a folder, not a file."))
    if not stat.S_ISREG(status.st_mode):
        raise Problem(Msg("This is a device or a pipe, not a file."))


def _replace(target: Path, data: bytes) -> None:
    old = _replaceable(target)
    draft = target.with_name(_DRAFTS.replace("*", os.urandom(8).hex()))
    try:
        with draft.open("xb") as file:
            if old:
                _copy_permissions(old, draft)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        patiently(lambda: draft.replace(target))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _settle(target.parent)


def _replaceable(target: Path) -> os.stat_result | None:
    """The status of the file to be replaced. A rename would ignore what protects it."""
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise Problem(Msg("a folder or a device has that name"))
    if not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise Problem(Msg("the file is read-only"))
    return status


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    # Memory sticks have neither owners nor modes.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _sync(handle: int) -> None:
    """Wait until what was written would outlast a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's own cache. Network shares have nothing better than it.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _settle(folder: Path) -> None:
    """Make the rename outlast a power cut, and clear drafts that a crash once left."""
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
