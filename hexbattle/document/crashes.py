"""The record of unexpected errors, which a GM can send with a report."""

import faulthandler
import platform
import sys
import time
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from hexbattle import __version__
from hexbattle.folders import data_folder

_LARGEST = 1_000_000  # bytes; the record before it is kept beside it


def error_log() -> Path:
    return data_folder() / "errors.log"


def log_error(error: BaseException) -> str:
    """Writes the error to the record and to the terminal, as far as either can be. Returns the entry."""
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} hexbattle {__version__}"
    system = f"Python {platform.python_version()}, {platform.platform()}"
    entry = f"{heading}, {system}\n{''.join(traceback.format_exception(error))}\n"
    with suppress(OSError):
        _make_room()
        with error_log().open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(entry)
    if sys.stderr:  # a bundle on Windows has none
        with suppress(OSError, ValueError):
            sys.stderr.write(entry)
    return entry


@cache
def log_hard_crashes() -> None:
    """A crash inside Qt or a driver cannot be survived, but it can leave its place in the record."""
    if not faulthandler.is_enabled():
        with suppress(OSError):
            _make_room()
            log = error_log().open("ab", buffering=0)  # open for as long as the program runs
            if sys.platform == "win32":
                _log_unhandled_exceptions(log)
            else:
                faulthandler.enable(log)


if sys.platform == "win32":
    import ctypes

    # Windows passes a pointer to a pointer to a record, which begins with the exception's code.
    _Filter = ctypes.WINFUNCTYPE(ctypes.c_long, ctypes.POINTER(ctypes.POINTER(ctypes.c_ulong)))
    _filters: list[object] = []  # Windows holds only their addresses

    def _log_unhandled_exceptions(log: BinaryIO) -> None:
        """`faulthandler.enable` would also call fatal those that file dialogs raise and handle themselves."""

        def record(exception: "ctypes._Pointer[ctypes._Pointer[ctypes.c_ulong]]") -> int:
            log.write(f"Windows fatal exception: code {exception[0][0]:#x}\n\n".encode())
            faulthandler.dump_traceback(log)
            return 0  # Windows goes on to end the program

        _filters.append(_Filter(record))
        ctypes.windll.kernel32.SetUnhandledExceptionFilter(_filters[-1])


def _make_room() -> None:
    log = error_log()
    log.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        if log.stat().st_size > _LARGEST:
            log.replace(log.with_suffix(".old.log"))
