"""Numbers as people type them, and the tidying of typed text that dice and damage share."""

import re
import unicodedata

from hexbattle.messages import Msg, Problem
from hexbattle.model import whole

_LONGEST = 100
_SIGNS = str.maketrans("−–—―‒‑‐×⁄∕\\", "-------x///", "\u200b\u200e\u200f\u2060\ufeff\u00ad")


class Ambiguous(Problem):
    """Text that could be read in two ways."""


def squeezed(text: str) -> str:
    """Lower case, plain signs and no spaces. One between digits becomes `|`: `1 2` is not 12."""
    if len(text) > _LONGEST:
        return ""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    return "".join(re.sub(r"(?<=[0-9])\s+(?=[0-9])", "|", plain).split())


def quoted(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"


def parse_number(text: str) -> float:
    """`5.5`, `5,5` or `1 300`. `1,300` could be either of two numbers, and is refused."""
    plain = squeezed(text)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", plain):
        one, other = plain.replace(",", ""), plain.replace(",", ".")
        raise Ambiguous(Msg("“{text}” is ambiguous; write {one} or {other}", text=text, one=one, other=other))
    if not re.fullmatch(r"[+-]?(?=[.,]?[0-9])([0-9]{0,12}|[0-9]{1,3}(\|[0-9]{3}){1,3})([.,][0-9]*)?", plain):
        raise Problem(Msg("“{text}” is not a number", text=quoted(text)))
    return whole(float(plain.replace("|", "").replace(",", ".")))
