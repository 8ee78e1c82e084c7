"""Cuts a battle into parts named by their hash, so that an action writes only what it changed.

A part is a JSON object: a model's own `fields`, the `slices` that hold more of its fields, its
`children` (models with parts of their own) and its `pictures`.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import field
from typing import Any
from weakref import WeakValueDictionary

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.map import Map
from hexbattle.files import compact_json, dump
from hexbattle.frozen import frozen
from hexbattle.model import Model, Picture
from hexbattle.storage import migrations
from hexbattle.storage.battles import from_json

# A door opened among 5,000 walls rewrites this many.
_SLICE = 128
_CHILDREN: dict[type[Model], tuple[str, ...]] = {Battle: ("map", "sight", "figures"), Figure: ("character",)}


@frozen
class Part:
    """Stored bytes, the `source` they were made from, and the parts they refer to."""

    source: object
    digest: str
    data: bytes
    below: dict[object, Part] = field(default_factory=dict)

    def walk(self) -> Iterator[Part]:
        yield self
        for part in self.below.values():
            yield from part.walk()


def split(model: Model, earlier: Part | None = None) -> Part:
    """Snapshots share what has not changed, so whatever `earlier` was made from is not looked at again."""
    if earlier and earlier.source is model:
        return earlier
    old = earlier.below if earlier else {}
    below: dict[object, Part] = {}
    children: dict[str, str | list[str]] = {}
    for name in _CHILDREN.get(type(model), ()):
        value = getattr(model, name)
        if isinstance(value, tuple):
            keyed = {(name, n, item.id): item for n, item in _numbered(value)}
            below |= {key: split(item, old.get(key)) for key, item in keyed.items()}
            children[name] = [below[key].digest for key in keyed]
        else:
            below[name] = split(value, old.get(name))
            children[name] = below[name].digest
    sliced = _bulky_fields(model)
    slices = {key: part for name in sliced for key, part in _slices(model, name, old)}
    pictures: dict[str, Picture] = {}
    fields = dump(model, pictures, exclude={*children, *sliced})
    links = {"children": children, "slices": [part.digest for part in slices.values()]}
    return _part(model, fields, pictures, links, below | slices)


def _numbered(figures: tuple[Figure, ...]) -> Iterator[tuple[int, Figure]]:
    """Tells apart figures that share an id, which would otherwise overwrite each other."""
    seen: dict[str, int] = {}
    for figure in figures:
        seen[figure.id] = seen.get(figure.id, 0) + 1
        yield seen[figure.id], figure


def _bulky_fields(model: Model) -> list[str]:
    if isinstance(model, Map):
        return [name for name, value in model if isinstance(value, tuple | dict | Model)]
    return ["dropped"] if isinstance(model, Battle) else []


def _slices(model: Model, name: str, old: dict[object, Part]) -> Iterator[tuple[object, Part]]:
    value = getattr(model, name)
    pieces = [value]
    if isinstance(value, tuple):
        pieces = [value[start : start + _SLICE] for start in range(0, len(value), _SLICE)]
    for number, piece in enumerate(pieces):
        part = old.get((name, number))
        if not (part and (part.source is piece or part.source == piece)):
            pictures: dict[str, Picture] = {}
            part = _part(piece, dump(model.but(**{name: piece}), pictures, include={name}), pictures, {}, {})
        yield (name, number), part


def _part(
    source: object,
    fields: dict[str, Any],
    pictures: dict[str, Picture],
    links: dict[str, Any],
    below: dict[object, Part],
) -> Part:
    content = {"fields": fields, "pictures": sorted(pictures), **links}
    data = compact_json({key: value for key, value in content.items() if value})
    below |= {digest: Part(picture, digest, picture.data) for digest, picture in pictures.items()}
    return Part(source, digest_of(data), data, below)


def digest_of(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


class Joiner:
    """Puts battles together again. Those it gives share their unchanged parts, as snapshots do."""

    def __init__(self, fetch: Callable[[str], bytes], file_format: int) -> None:
        self._fetch = fetch
        self._format = file_format
        self._models: WeakValueDictionary[str, Model] = WeakValueDictionary()
        self.pictures: dict[str, Picture] = {}

    def battle(self, digest: str) -> Battle:
        battle, _ = from_json(self.json(digest), self.pictures, salvage=True)
        # A migration needs plain JSON all the way down.
        if self._format == migrations.FORMAT:
            children = json.loads(self._fetch(digest))["children"]
            self._models.update(zip(children["figures"], battle.figures, strict=False))
            self._models.update({children["map"]: battle.map, children["sight"]: battle.sight})
        return battle

    def json(self, digest: str) -> dict[str, Any]:
        return {"format": self._format, **self._fields(digest)}

    def _fields(self, digest: str) -> dict[str, Any]:
        part = json.loads(self._fetch(digest))
        fields: dict[str, Any] = part.get("fields", {})
        for picture in part.get("pictures", ()):
            if picture not in self.pictures:
                self.pictures[picture] = Picture(self._fetch(picture))
        for piece in part.get("slices", ()):
            for name, value in self._fields(piece).items():
                if name in fields:
                    fields[name].extend(value)
                else:
                    fields[name] = value
        for name, child in part.get("children", {}).items():
            fields[name] = list(map(self._child, child)) if isinstance(child, list) else self._child(child)
        return fields

    def _child(self, digest: str) -> Model | dict[str, Any]:
        return self._models.get(digest) or self._fields(digest)
