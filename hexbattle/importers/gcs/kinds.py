"""Opens GCS's files, and tells a character sheet from the others and from sheets too old to read."""

import re
from pathlib import Path
from typing import Any, Literal

from hexbattle.files import parse_json, read_bytes
from hexbattle.files.limits import MEGABYTE
from hexbattle.importers.gcs.rows import Row
from hexbattle.messages import Msg, Problem

NEWEST_VERSION = 5
_FILE_BYTES = 50 * MEGABYTE

_SECTIONS = {"rows", "profile", "attributes", "traits", "advantages", "skills", "spells", "equipment"}
# Older files name their type. In version 5 the first letter of an id tells it.
_KINDS = (
    ("template", "b", Msg("a template")),
    ("modifier", "mf", Msg("a list of modifiers")),
    ("skill", "sq", Msg("a skill list")),
    ("equipment", "e", Msg("an equipment list")),
    ("trait|advantage", "t", Msg("a trait list")),
    ("spell", "pr", Msg("a spell list")),
    ("note", "n", Msg("a list of notes")),
    ("loot", "l", Msg("a loot sheet")),
)


def parsed_file(path: Path) -> Any:
    raw = read_bytes(path, _FILE_BYTES)
    refuse_xml(raw)
    return parse_json(raw)


def is_sheet(data: Any) -> bool:
    """Whether parsed JSON is from GCS. `read_sheet` says so if it is some other file of GCS's."""
    if not isinstance(data, dict) or data.keys() & {"format", "figures", "resolution"}:
        return False
    return "version" in data and bool(data.keys() & {"type", "id", *_SECTIONS})


def is_list_of(kind: Literal["equipment", "spell"], data: Any) -> bool:
    if not is_sheet(data) or "rows" not in data:
        return False
    top = Row(data)
    if top.text("type"):
        return top.text("type") == f"{kind}_list"
    first = next(iter(top.rows("rows")), top)
    if first.text("type"):
        return first.text("type").removesuffix("_container").endswith(kind)
    return first.text("id")[:1].lower() in {"equipment": ("e",), "spell": ("p", "r")}[kind]


def refuse_xml(raw: bytes) -> None:
    """Refuses a file of GCS's from the years when they were XML. Anything else passes."""
    start = raw[:1000].replace(b"\0", b"").decode("ascii", "ignore")  # UTF-16 too
    root = re.match(r"\s*(?:<\?xml[^>]*>\s*)?<(character|template|\w+_list)\b", start)
    if root:
        if root[1] == "equipment_list":
            raise Problem(Msg("This list is from an old GCS. It must be saved again in a newer one."))
        raise _too_old() if root[1] == "character" else _no_character(root[1], "")


def check_is_character(data: Any) -> Row:
    if not is_sheet(data):
        raise Problem(Msg("This is not a GCS character sheet."))
    sheet = Row(data)
    kind = sheet.text("type")
    if kind != "character" and (kind or not data.keys() & {"profile", "attributes", "calc"}):
        first = next(iter(sheet.rows("rows")), sheet)
        raise _no_character(kind, first.text("id")[:1].lower())
    if not sheet.calc.data:
        if sheet.whole("version") > 2:
            raise Problem(Msg("This GCS sheet holds no computed values. Open it in GCS and save it again."))
        raise _too_old()
    return sheet


def _too_old() -> Problem:
    return Problem(
        Msg("This sheet is from a GCS older than December 2021. It must be saved again in a newer GCS.")
    )


def _no_character(kind: str, letter: str) -> Problem:
    for words, letters, name in _KINDS:
        if re.search(words, kind) if kind else letter and letter in letters:
            return Problem(Msg("This GCS file is {kind}, not a character.", kind=name))
    return Problem(Msg("This GCS file is a list or settings, not a character."))
