"""Battle files: `.hexbattle`, a zip of the battle, its log and its pictures; or plain JSON."""

from dataclasses import field
from pathlib import Path
from typing import Any

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event
from hexbattle.files import (
    Archive,
    compact_json,
    dump,
    dump_json,
    naming,
    pack_archive,
    read_archive,
    upgraded,
    validate,
)
from hexbattle.files.formats import format_of
from hexbattle.files.jsontext import check_json_size, foreign
from hexbattle.folders import SAMPLES
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem, counted
from hexbattle.model import Model, Picture
from hexbattle.storage import migrations
from hexbattle.storage.versions import save_over, versions_folder

SUFFIX = ".hexbattle"
BATTLE = "battle.json"
_LOG = "log.json"


@frozen
class Saved:
    """What a battle file holds. `path` is set when Save may write to the file it came from."""

    battle: Battle
    log: tuple[Event, ...] = ()
    path: Path | None = field(default=None, compare=False)
    warning: Msg | None = field(default=None, compare=False)  # what an imported map came without


class _Log(Model):
    log: tuple[Event, ...] = ()


def load_battle(path: Path) -> Saved:
    """A saved battle, or one written by hand."""
    with naming(path):
        archive = read_archive(path, BATTLE)
        return read_battle(archive.json(BATTLE), archive, path)


def read_battle(data: Any, archive: Archive, path: Path) -> Saved:
    """The battle in `data`, which is the parsed main document of `archive`."""
    if not is_battle(data):
        raise Problem(foreign())
    format_of(data, migrations.FORMAT)
    if _LOG in archive.documents:
        data = {**data, "log": archive.json(_LOG)}
    battle, log = from_json(data, archive.pictures)
    return Saved(battle, log, path if saves_in_place(path) else None)


def from_json(
    data: dict[str, Any], pictures: dict[str, Picture], salvage: bool = False
) -> tuple[Battle, tuple[Event, ...]]:
    """The battle and the log in JSON of any format."""
    fields = upgraded(data, migrations.MIGRATIONS)
    del fields["format"]
    log = fields.pop("log", ())
    battle = validate(Battle, fields, pictures, salvage=salvage)
    return battle, validate(_Log, {"log": log}, salvage=salvage).log if log != () else ()


def is_battle(data: Any) -> bool:
    return isinstance(data, dict) and not data.keys().isdisjoint(("format", "rules", "map", "figures"))


def saves_in_place(path: Path) -> bool:
    """Anything but the user's own `.hexbattle` files goes to Save As."""
    kept = (SAMPLES.resolve(), versions_folder().resolve())
    return path.suffix.lower() == SUFFIX and not any(map(path.resolve().is_relative_to, kept))


def save_battle(path: Path, saved: Saved) -> Problem | None:
    """Write plain JSON if the name ends in `.json`, and otherwise the zip.

    Returns a warning if something short of the battle itself could not be kept.
    """
    log = _fitting([dump(event) for event in saved.log])
    warning = save_over(path, lambda: _packed(saved.battle, log, as_json=path.suffix.lower() == ".json"))
    if dropped := len(saved.log) - len(log):
        return Problem(
            counted(
                "Saved, but the log is too long for a file: its oldest {n} entry is left out.",
                "Saved, but the log is too long for a file: its oldest {n} entries are left out.",
                dropped,
            )
        )
    return warning


def _fitting(log: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """As much of the log's end as can be read back. A battle must be savable however long it has run."""
    while True:
        try:
            check_json_size(compact_json(log))
        except Problem:
            log = log[len(log) // 10 + 1 :]
        else:
            return log


def _packed(state: Battle, log: list[dict[str, Any]], as_json: bool) -> bytes:
    pictures: dict[str, Picture] = {}
    battle = {"format": migrations.FORMAT, **dump(state, pictures)}
    # Edits are not validated, and a file that will not open must never replace one that does.
    from_json({**battle, "log": log}, pictures)
    if not as_json:
        return pack_archive({BATTLE: dump_json(battle), _LOG: compact_json(log)}, pictures)
    if pictures:
        raise Problem(Msg("Plain JSON cannot hold this battle's pictures. Save it as a .hexbattle file."))
    data = dump_json({**battle, "log": log} if log else battle)
    check_json_size(data)
    return data
