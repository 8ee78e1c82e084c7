"""Half-typed work, which is in no battle, campaign or library yet. Each piece is a small file: a slip."""

from pathlib import Path
from typing import Self

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.map import Label, Note
from hexbattle.files import dump, dump_json, pack_archive, read_archive, upgraded, validate, write_safely
from hexbattle.files.jsontext import foreign
from hexbattle.messages import Problem
from hexbattle.model import Model, Name, Notes, Picture
from hexbattle.rules.character import Character
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.library import Shelf

_DOCUMENT = "slip.json"


class FigureAddress(Model):
    """Ids such as `f1` come up in every battle, so a figure is known by the names too."""

    battle: Name
    id: Name
    name: Name

    @classmethod
    def of(cls, battle: Battle, figure: Figure) -> Self:
        return cls(battle=battle.name, id=figure.id, name=figure.name)

    def find(self, battle: Battle) -> Figure | None:
        figure = battle.find(self.id)
        return figure if figure and (battle.name, figure.name) == (self.battle, self.name) else None


class LibraryEntry(Model):
    edited: Shelf
    original: Shelf  # empty for a new entry


class FigureSheet(Model):
    figure: FigureAddress
    sheet: Character


class MemberSheet(Model):
    campaign: Name
    member: Name
    sheet: Character


class FigureNotes(Model):
    figure: FigureAddress
    text: Notes


class MapNote(Model):
    battle: Name
    original: Note  # with no text if it is new
    text: str  # It may be over the limit, which is checked when it is placed.


class MapLabel(Model):
    battle: Name
    original: Label
    text: str


class HouseRules(Model):
    rules: RuleSet


Work = HouseRules | LibraryEntry | FigureSheet | MemberSheet | FigureNotes | MapNote | MapLabel
_KINDS: dict[str, type[Work]] = {
    "library_entry": LibraryEntry,
    "figure_sheet": FigureSheet,
    "member_sheet": MemberSheet,
    "figure_notes": FigureNotes,
    "map_note": MapNote,
    "map_label": MapLabel,
    "house_rules": HouseRules,
}


def write_slip(path: Path, work: Work) -> None:
    kind = next(name for name, model in _KINDS.items() if isinstance(work, model))
    pictures: dict[str, Picture] = {}
    document = dump_json({"format": 1, "kind": kind, "work": dump(work, pictures)})
    write_safely(path, pack_archive({_DOCUMENT: document}, pictures))


def read_slip(path: Path) -> Work:
    archive = read_archive(path, _DOCUMENT)
    data = upgraded(archive.json(_DOCUMENT))
    if (model := _KINDS.get(str(data.get("kind")))) is None:
        raise Problem(foreign())
    return validate(model, data.get("work"), archive.pictures, salvage=True)
