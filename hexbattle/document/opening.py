"""Opens a battle, a Universal VTT map or a character sheet, told apart by content and not by name."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexbattle.files import Archive, naming, read_archive, readable
from hexbattle.importers.loading import is_from_gca, load_sheet
from hexbattle.messages import Msg, Problem
from hexbattle.storage.battles import BATTLE, Saved, read_battle

if TYPE_CHECKING:
    from hexbattle.importers.sheet import Sheet

_CAMPAIGN = "campaign.json"
_BATTLE_FIELDS = ("rules", "map", "figures")
_MAP_FIELDS = ("resolution", "line_of_sight", "portals", "image")


def open_any(path: Path, yards_per_square: float | None = None) -> Saved | Sheet:
    """A map comes as a battle without figures."""
    if is_from_gca(path):
        return load_sheet(path)
    with naming(path):
        archive = read_archive(path, BATTLE)
        if _CAMPAIGN in archive.documents:
            raise _campaign()
        try:
            data = archive.json(BATTLE)
        except Problem:
            from hexbattle.importers.gcs import refuse_xml

            refuse_xml(archive.documents.get(BATTLE, b""))
            raise
        if archive.is_zip or _has_any(data, _BATTLE_FIELDS):
            return read_battle(data, archive, path)
        del archive  # a map's bytes are large, and its importer needs room
        return _imported(data, path, yards_per_square)


def open_battle(path: Path, yards_per_square: float | None = None) -> Saved:
    """A battle or a map."""
    opened = open_any(path, yards_per_square)
    if not isinstance(opened, Saved):
        with naming(path):
            raise Problem(Msg("This is a character sheet, not a battle."))
    return opened


def _imported(data: Any, path: Path, yards_per_square: float | None) -> Saved | Sheet:
    name = readable(path.stem)
    if _has_any(data, _MAP_FIELDS):
        from hexbattle.importers.uvtt import missing_picture, read_uvtt

        return Saved(read_uvtt(data, name, yards_per_square), warning=missing_picture(data))
    if _has_any(data, ("modules",)):
        raise _campaign()
    from hexbattle.importers.gcs import is_sheet, read_sheet

    return read_sheet(data, name) if is_sheet(data) else read_battle(data, Archive({}), path)


def _has_any(data: Any, fields: tuple[str, ...]) -> bool:
    return isinstance(data, dict) and not data.keys().isdisjoint(fields)


def _campaign() -> Problem:
    return Problem(Msg("This is a campaign, not a battle."))
