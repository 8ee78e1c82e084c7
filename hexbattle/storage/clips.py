"""Figures on the clipboard, with their portraits, so that they pass between running copies."""

import base64
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from hexbattle.battle.figure import MAX_FIGURES, Figure
from hexbattle.files import compact_json, dump, parse_json, upgraded, validate
from hexbattle.messages import Msg, Problem
from hexbattle.model import Model, Picture
from hexbattle.storage.migrations import FORMAT, MIGRATIONS


class Clip(Model):
    format: int = FORMAT
    figures: Annotated[tuple[Figure, ...], Field(min_length=1, max_length=MAX_FIGURES)]


def write_clip(figures: Sequence[Figure]) -> bytes:
    pictures: dict[str, Picture] = {}
    clip = {"format": FORMAT} | dump(Clip(figures=tuple(figures)), pictures)
    return compact_json(clip | {"pictures": [base64.b64encode(p.data).decode() for p in pictures.values()]})


def read_clip(raw: bytes) -> tuple[Figure, ...]:
    data = upgraded(parse_json(raw), MIGRATIONS)
    try:
        pictures = [Picture(base64.b64decode(text)) for text in data.pop("pictures", ())]
    except (TypeError, ValueError):
        raise Problem(Msg("the picture is missing from the file")) from None
    return validate(Clip, data, {picture.digest: picture for picture in pictures}).figures
