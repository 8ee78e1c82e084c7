"""Which trait a name on a sheet means, in English or Russian."""

import re
from functools import cache

from hexbattle.rules.names import folded, name_in
from hexbattle.rules.traits import TRAITS
from hexbattle.text.catalog import speaking, tr


def plain(name: str) -> str:
    """In lower case and without signs, and in English if the name is a built-in one."""
    return _words(name_in("en", name.strip()))


def played_as(name: str) -> str | None:
    """A key of `TRAITS`."""
    found = _english().get(plain(name))
    # The Russian catalog is slow to load, and most sheets never need it.
    return found or (None if name.isascii() else _russian().get(_words(name)))


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", folded(name))))


@cache
def _english() -> dict[str, str]:
    return {
        _words(name): key
        for key, kind in TRAITS.items()
        for name in (key, kind.title.template, *kind.also_called)
    }


@cache
def _russian() -> dict[str, str]:
    with speaking("ru"):
        return {_words(tr(kind.title.template)): key for key, kind in TRAITS.items()}
