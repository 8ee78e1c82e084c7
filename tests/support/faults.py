"""Makes the disk fail, for tests."""

import os
import signal
import struct
from contextlib import contextmanager

import pytest

from hexbattle.battle.events import Change, event
from hexbattle.document.recorder import Recorder
from hexbattle.messages import Msg, Problem
from hexbattle.rules.fact import Unknown


def failing(code):
    """A stand-in for a system call that fails with this errno."""

    def fail(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    return fail


@contextmanager
def full_disk(room=0):
    """No file of this process can be written past `room` bytes. The system itself refuses."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def refusal(function, *args, **kwargs):
    """The words of the Problem that this call must raise."""
    with pytest.raises(Problem) as raised:
        function(*args, **kwargs)
    return str(raised.value)


def png_header(width, height, filler=b""):
    """Enough of a PNG for code that never unpacks it."""
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height) + filler


def wound(document, lost):
    """One action with one event, on a `duel()`."""
    battle = document.battle.with_figures(document.battle.figure("B").but(lost=lost))
    hurt = event(battle, Unknown("", "wound", {"lost": lost}), target=battle.figure("B"))
    document.commit(Change(Msg("Wound {lost}", lost=lost), battle, (hurt,)))


def crash(document):
    """Lets go of the recovery file without a word, as the end of the process would."""
    recorder = Recorder.of(document)
    document.listeners.remove(recorder)
    recorder._journal.close()
