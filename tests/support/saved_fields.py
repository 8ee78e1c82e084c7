"""The list of every saved field, kept for each format in `tests/storage/formats/`.

`python -m tests.support.saved_fields` rewrites the list of the current format, and with `--pin` its
saved battles too. It refuses once that format is released: a new field then needs a new format.
"""

import sys
from typing import get_args, get_origin

from pydantic import BaseModel

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event
from hexbattle.campaign.campaign import Campaign
from hexbattle.rules.fact import Fact, Headline, SavedFact
from hexbattle.storage.library import Shelf
from hexbattle.storage.migrations import FORMAT
from tests.support.everything import FORMATS, pin

# At a release, add its format here, with the start of its list's SHA-256.
RELEASED = {1: "be25f07de6b57415"}
_ROOTS = {"battle": Battle, "log": Event, "campaign": Campaign, "library": Shelf}


def _models(annotation):
    if annotation in (Fact, Headline):
        yield SavedFact
    if get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models(argument)


def _paths(model, path, inside):
    model.model_rebuild()
    for name, field in model.model_fields.items():
        if not field.exclude:
            yield (here := f"{path}.{field.alias or name}")
            for inner in set(_models(field.annotation)) - set(inside):
                yield from _paths(inner, here, (*inside, inner))


def saved_fields():
    """Such as `battle.map.walls.from`: as files spell them, so that renaming a class changes nothing."""
    return {path for root, model in _ROOTS.items() for path in _paths(model, root, (model,))}


def listing(number):
    return FORMATS / f"{number}.fields.txt"


def listed(number):
    return set(listing(number).read_text(encoding="utf-8").split())


if __name__ == "__main__":
    if FORMAT in RELEASED:
        sys.exit(f"Format {FORMAT} is released. Raise it first, in hexbattle/storage/migrations.py.")
    listing(FORMAT).write_bytes("".join(f"{path}\n" for path in sorted(saved_fields())).encode())
    if "--pin" in sys.argv:
        pin()
