"""Battles that use every saved field, found by walking the models."""

from pathlib import Path
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event
from hexbattle.files import dump_json
from hexbattle.model import Picture
from hexbattle.rules.fact import Fact, Headline, SavedFact
from hexbattle.storage.battles import Saved, from_json, save_battle
from hexbattle.storage.migrations import FORMAT
from tests.support.sheets import png

FORMATS = Path(__file__).resolve().parents[1] / "storage" / "formats"
PICTURE = Picture(png())
PICTURES = {PICTURE.digest: PICTURE}

# The first of these that a field accepts, and that is not its default, is its value.
_CANDIDATES = ("Ёж №2", "#a03020", "sw+1d-1(2) cut", "2d+1", [2, 3], ["3: 1..4"], 2.5, 3, -3, True, False)
# Fields that depend on others. None leaves one out.
_GIVEN = {
    ("RuleSet", "house"): {"wounding": {"cut": "7/3"}, "criticals": {"head": {"7": {"text": "Ёж №2"}}}},
    ("Map", "width"): 50,
    ("Character", "traits"): ["combat_reflexes"],
    ("Map", "height"): 40,
    ("Mode", "reach"): "C,1*",
    ("Mode", "range"): None,
    ("Mode", "rof"): "3x9",
    ("Mode", "cone"): None,
    ("FollowUp", "resist"): "Will-2",
    ("Figure", "lost"): None,
    ("RuleSet", "tech_level"): 8,
    ("Spell", "damage"): "2d+1(2) burn ex",
    ("Spell", "cost"): "2-5",
    ("Spell", "resist"): "Will-1",
    ("Spell", "maintain"): "half",
    ("Spell", "range"): "25/50",
    ("Figure", "file_hp"): 1,
}


def _value(annotation, sparse, inside, default=None, metadata=()):
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _value(arguments[0], sparse, inside, default, (*arguments[1:], *metadata))
    if origin in (Union, UnionType):
        return _value(arguments[0], sparse, inside, default, metadata)
    if origin is Literal:
        return next(choice for choice in reversed(arguments) if choice != default)
    if origin is tuple and arguments[-1] is not ...:
        return [_value(argument, sparse, inside) for argument in arguments]
    if origin is tuple:
        least = max((getattr(limit, "min_length", 1) for limit in metadata), default=1)
        return [_value(arguments[0], sparse, inside)] * least
    if origin is dict:
        return {_value(arguments[0], sparse, inside): _value(arguments[1], sparse, inside)}
    if annotation is Picture:
        return PICTURE.digest
    if annotation is Area:
        return Area.of([0, 0b1110, 0b0110]).as_text()
    if annotation in (Fact, Headline):
        return _fields(SavedFact, sparse, inside)
    if _is_model(annotation):
        return _fields(annotation, sparse, inside)
    adapter = TypeAdapter(Annotated[annotation, *metadata] if metadata else annotation)
    for candidate in _CANDIDATES:
        try:
            if adapter.validate_python(candidate) != default:
                return candidate
        except ValidationError:
            continue
    raise AssertionError(f"add a candidate value for {annotation}")


def _is_model(annotation):
    return (
        get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, BaseModel)
    )


def _holds_model(annotation):
    is_record = _is_model(annotation) or annotation in (Fact, Headline)
    return is_record or any(map(_holds_model, get_args(annotation)))


def _fields(model, sparse, inside=()):
    model.model_rebuild()
    if inside.count(model) > 1:
        return None
    fields = {}
    for name, field in model.model_fields.items():
        if (model.__name__, name) in _GIVEN and not (sparse and model.__name__ == "Map"):
            value = _GIVEN[model.__name__, name]
        elif field.exclude or (sparse and not field.is_required() and not _holds_model(field.annotation)):
            continue
        else:
            value = _value(field.annotation, sparse, (*inside, model), field.default, field.metadata)
        if value is not None:
            fields[field.alias or name] = value
    return fields


def everything(sparse=False):
    """With `sparse`, there is one of each model but every other field is left at its default."""
    data = _fields(Battle, sparse) | {"format": FORMAT, "log": [_fields(Event, sparse)]}
    data["figures"][0]["character"]["weapons"][0]["modes"].append({"range": "x15/ST+5", "cone": 3})
    return Saved(*from_json(data, PICTURES))


def spelled_out(saved):
    """Its JSON with the defaults left in."""
    log = [event.model_dump(mode="json") for event in saved.log]
    return {"format": FORMAT, **saved.battle.model_dump(mode="json"), "log": log}


def pin():
    """Writes both battles to `tests/storage/formats/` in the current format."""
    for name, saved in (("full", everything()), ("sparse", everything(sparse=True))):
        (FORMATS / f"{FORMAT}-{name}.hexbattle").unlink(missing_ok=True)
        save_battle(FORMATS / f"{FORMAT}-{name}.hexbattle", saved)
        (FORMATS / f"{FORMAT}-{name}.expected.json").write_bytes(dump_json(spelled_out(saved)))
