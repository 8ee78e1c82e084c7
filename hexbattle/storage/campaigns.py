"""Campaign files: `.hexcampaign`, a zip of the campaign, its battles and its pictures; or plain JSON."""

import hashlib
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path

from hexbattle.campaign.campaign import BattleRecord, Campaign
from hexbattle.files import (
    Archive,
    compact_json,
    dump,
    dump_json,
    naming,
    pack_archive,
    parse_json,
    read_archive,
    upgraded,
    validate,
)
from hexbattle.files.jsontext import foreign
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import Picture
from hexbattle.storage import migrations
from hexbattle.storage.battles import BATTLE, Saved, from_json
from hexbattle.storage.versions import save_over, versions_folder

SUFFIX = ".hexcampaign"
CAMPAIGN = "campaign.json"


@frozen
class SavedCampaign:
    """What a campaign file holds. `path` is set when Save may write to the file it came from."""

    campaign: Campaign
    battles: Mapping[str, bytes] = field(default_factory=dict)  # their JSON, by its digest
    path: Path | None = field(default=None, compare=False)


def load_campaign(path: Path) -> SavedCampaign:
    """A saved campaign, or one written by hand."""
    with naming(path):
        saved = from_archive(read_archive(path, CAMPAIGN))
    is_own = path.suffix.lower() == SUFFIX and not path.resolve().is_relative_to(versions_folder().resolve())
    return SavedCampaign(saved.campaign, saved.battles, path if is_own else None)


def save_campaign(path: Path, saved: SavedCampaign) -> Problem | None:
    """Returns why the version before could not be kept, if so; that does not stop the save."""
    return save_over(path, lambda: _packed(to_archive(saved)))


def _packed(archive: Archive) -> bytes:
    # Edits are not validated, and a file that will not open must never replace one that does.
    from_archive(archive)
    return pack_archive(archive.documents, archive.pictures)


def to_archive(saved: SavedCampaign) -> Archive:
    pictures: dict[str, Picture] = {}
    main = dump_json({"format": migrations.FORMAT, **dump(saved.campaign, pictures)})
    battles = {_entry(record): saved.battles[record.digest] for record in saved.campaign.battles}
    return Archive({CAMPAIGN: main, **battles}, pictures)


def from_archive(archive: Archive, salvage: bool = False) -> SavedCampaign:
    if BATTLE in archive.documents:
        raise _a_battle()
    fields = upgraded(data := archive.json(CAMPAIGN), migrations.CAMPAIGN_MIGRATIONS)
    if "modules" not in data and not data.keys().isdisjoint(("figures", "map")):
        raise _a_battle()
    if data.keys().isdisjoint(("format", "modules", "party")):
        raise Problem(foreign())
    del fields["format"]
    campaign = validate(Campaign, fields, archive.pictures, salvage=salvage)
    for record in campaign.battles:
        if _entry(record) not in archive.documents:
            raise Problem(Msg("The battle “{name}” is missing from the file.", name=record.name))
    return SavedCampaign(campaign, {r.digest: archive.documents[_entry(r)] for r in campaign.battles})


def pack_battle(saved: Saved) -> tuple[str, bytes, tuple[Picture, ...]]:
    """A battle as a campaign keeps it: its digest, its JSON and its pictures."""
    pictures: dict[str, Picture] = {}
    log = [dump(event) for event in saved.log]
    data = compact_json({"format": migrations.FORMAT, **dump(saved.battle, pictures), "log": log})
    return hashlib.sha256(data).hexdigest(), data, tuple(pictures.values())


def unpack_battle(record: BattleRecord, data: bytes) -> Saved:
    pictures = {picture.digest: picture for picture in record.pictures}
    return Saved(*from_json(parse_json(data), pictures, salvage=True))


def _entry(record: BattleRecord) -> str:
    return f"battle-{record.digest}.json"


def _a_battle() -> Problem:
    return Problem(Msg("This is a battle, not a campaign."))
