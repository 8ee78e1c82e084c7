"""File names as people read them, and messages that say which file they are about."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexbattle.messages import Msg, Problem


class FileProblem(Problem):
    """A problem whose message already names its file."""


def readable(name: str | Path) -> str:
    """A name or path as text, also when the locale could not decode its bytes."""
    text = str(name)
    try:
        text.encode()
    except UnicodeEncodeError:
        raw = text.encode(errors="surrogateescape")
        try:
            return raw.decode()
        except UnicodeDecodeError:
            return raw.decode("cp1251", "replace")
    return text


def native(path: str | Path) -> Path:
    """A path that the system accepts, also when the locale lacks its letters."""
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        return Path(os.fsdecode(str(path).encode(errors="surrogateescape")))
    return Path(path)


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Put the file's name before any problem raised inside."""
    try:
        yield
    except FileProblem:
        raise
    except Problem as problem:
        name = readable(Path(path).name or path)
        raise FileProblem(Msg("{file}: {reason}", file=name, reason=problem.message)) from problem
