"""A character sheet from a file of any program. Importers are slow to import, so each waits to be needed."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from hexbattle.files.disk import reading

if TYPE_CHECKING:
    from hexbattle.importers.sheet import Sheet

# GCA 4's files are taken only to say what to do with them.
SHEET_SUFFIXES = (".gcs", ".gca5", ".gca4")
_START_BYTES = 4096


def load_sheet(path: Path) -> Sheet:
    if is_from_gca(path):
        from hexbattle.importers import gca

        return gca.load_sheet(path)
    from hexbattle.importers import gcs

    return gcs.load_sheet(path)


def is_from_gca(path: Path) -> bool:
    """By its first bytes, and by its name if they are too damaged to tell."""
    with reading(path) as file:
        start = file.read(_START_BYTES).replace(b"\0", b"").decode("ascii", "ignore").lstrip()  # UTF-16 too
    if start.startswith("<") and re.search(r"<(!DOCTYPE\s+|\w+:)?gca5\b", start):
        return True
    return path.suffix.lower() in (".gca5", ".gca4") and not start.startswith(("{", "PK"))
