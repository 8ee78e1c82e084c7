"""Compares the source's strings with the Russian catalog: `python -m tests.support.catalog [path]`."""

import ast
import sys
from pathlib import Path

from babel.messages.pofile import read_po

from hexbattle.text.catalog import sources

ROOT = Path(__file__).resolve().parents[2]
# How many of each function's first arguments make the message id.
KEYWORDS = {"tr": 1, "later": 1, "Msg": 1, "trn": 2, "counted": 2}


def marked(source):
    """The message ids in a module. Babel's own extractor misses those inside f-strings."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (count := KEYWORDS.get(getattr(node.func, "id", None))):
            texts = tuple(word.value for word in node.args[:count] if isinstance(word, ast.Constant))
            if len(texts) == count:
                yield texts if count > 1 else texts[0]


def used(under="hexbattle"):
    """Each message id (a pair, for a plural) and a file that uses it."""
    found = {}
    for path in sorted((ROOT / "hexbattle").rglob("*.py")):
        name = path.relative_to(ROOT).as_posix()
        if name.startswith(under):
            for message in marked(path.read_bytes()):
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
