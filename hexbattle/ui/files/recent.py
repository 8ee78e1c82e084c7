"""The files that were opened or saved last."""

from pathlib import Path

from hexbattle.files import native, readable
from hexbattle.ui.preferences import Setting

MOST_RECENT = 10

LAST_BATTLE = Setting("files/last", "")  # what the next start opens
_RECENT: Setting[list[str]] = Setting("files/recent", [])


def recent_files() -> list[Path]:
    """Newest first. A file that is gone stays listed: its drive may come back."""
    return [native(name) for name in _RECENT.get() if isinstance(name, str)]


def remember(path: Path) -> None:
    names = dict.fromkeys(readable(known) for known in (path.absolute(), *recent_files()))
    _RECENT.set([*names][:MOST_RECENT])


def forget_all() -> None:
    _RECENT.set([])
