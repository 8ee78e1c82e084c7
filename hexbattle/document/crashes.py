"""The record of unexpected errors, which a GM can send with a report."""

import faulthandler
import platform
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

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


def log_hard_crashes() -> None:
    """A crash inside Qt or a driver cannot be survived, but it can leave its place in the record."""
    if not faulthandler.is_enabled():
        with suppress(OSError):
            _make_room()
            faulthandler.enable(error_log().open("ab"))  # open for as long as the program runs


def _make_room() -> None:
    log = error_log()
    log.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        if log.stat().st_size > _LARGEST:
            log.replace(log.with_suffix(".old.log"))
