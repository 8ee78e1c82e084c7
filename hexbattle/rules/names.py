"""The built-in names of skills, equipment and characters, in each language."""

import json
import re
from functools import cache, lru_cache

from hexbattle.folders import ASSETS

_SPECIALIZED = re.compile(r"([^()]+) \(([^()]+)\)")  # `Fast-Draw (Sword)`


def folded(name: str) -> str:
    """For comparing and searching: case, spacing and the dots of ё do not count."""
    return " ".join(name.casefold().replace("ё", "е").split())


@cache
def _glossary() -> dict[str, dict[str, str]]:
    """From every spelling to the entry. Files map English to Russian, or to [Russian, other spellings...]."""
    english: dict[str, dict[str, str]] = {}
    others: dict[str, dict[str, str]] = {}
    for path in sorted((ASSETS / "names").glob("*.json")):
        for name, russian in json.loads(path.read_text(encoding="utf-8")).items():
            spellings = [russian] if isinstance(russian, str) else russian
            entry = english.setdefault(folded(name), {"en": name, "ru": spellings[0]})
            for spelling in spellings:
                others.setdefault(folded(spelling), entry)
    return others | english


@lru_cache(maxsize=4096)
def name_id(name: str) -> str:
    """The same for every spelling of one thing, so that a typed `щит` is `Shield`."""
    return folded(name_in("en", name))


def name_in(language: str, name: str) -> str:
    """A built-in name in that language; any other name as it is."""
    entry = _glossary().get(folded(name))
    if entry is None and (parts := _SPECIALIZED.fullmatch(name)) and folded(parts[1]) in _glossary():
        return f"{name_in(language, parts[1])} ({name_in(language, parts[2])})"
    if entry is None or folded(entry[language]) == folded(name):
        return name
    return entry[language]
