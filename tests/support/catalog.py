"""Compares the source's strings with the Russian catalog: `python -m tests.support.catalog [path]`."""

import sys
from pathlib import Path

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from hexbattle.text.catalog import sources

ROOT = Path(__file__).resolve().parents[2]
KEYWORDS = {"tr": (1,), "later": (1,), "Msg": (1,), "trn": (1, 2), "counted": (1, 2)}


def used(under="hexbattle"):
    """Each message id (a pair, for a plural) and a file that uses it."""
    found = {}
    for path in sorted((ROOT / "hexbattle").rglob("*.py")):
        name = path.relative_to(ROOT).as_posix()
        if name.startswith(under):
            for _, message, _, _ in extract_from_file("python", path, KEYWORDS):
                found.setdefault(message, name)
    return found


def translated():
    """Every entry, as (file name, message id, translation)."""
    entries = []
    for path in sources("ru"):
        with path.open("rb") as file:
            messages = read_po(file, locale="ru", charset="utf-8", abort_invalid=True)
        entries += [(path.name, message.id, message.string) for message in messages if message.id]
    return entries


def missing(under="hexbattle"):
    known = {message for _, message, text in translated() if text and all(text)}
    return {message: name for message, name in used(under).items() if message not in known}


if __name__ == "__main__":
    for prefix in sys.argv[1:] or ["hexbattle"]:
        for message, name in missing(prefix).items():
            print(f"{name}: {message!r}")
