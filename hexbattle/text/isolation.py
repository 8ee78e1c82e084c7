"""Keeps a Hebrew or Arabic name from turning the text around it right to left.

Without this, two such names swap places around the arrow between them, and a number after one moves
before it. Text with no such letters is left exactly as it is.
"""

import re
from collections.abc import Iterable

# The outer marks keep the line's own direction even in a viewer that knows no isolates.
_OPEN = "\N{LEFT-TO-RIGHT MARK}\N{FIRST STRONG ISOLATE}"
_CLOSE = "\N{POP DIRECTIONAL ISOLATE}\N{LEFT-TO-RIGHT MARK}"
MARKS = frozenset(_OPEN + _CLOSE)

# The blocks of the right-to-left scripts, and the controls that turn text that way.
_TURNING = re.compile(
    r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff\u200f\u202b\u202e]"
)


def isolated(name: str) -> str:
    """For showing only. A phrase whose names are isolated already is left as it is."""
    return f"{_OPEN}{name}{_CLOSE}" if _TURNING.search(name) and _OPEN not in name else name


def unisolated(text: str) -> str:
    """Worded text as it is kept or given to a program."""
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def toward(*names: str) -> str:
    return " → ".join(map(isolated, names))


def listed(names: Iterable[str], joint: str = ", ") -> str:
    return joint.join(map(isolated, names))
