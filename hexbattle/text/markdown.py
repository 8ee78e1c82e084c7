"""Markdown in which a user's text stays text."""

import re
from collections.abc import Iterable, Sequence

from hexbattle.text.isolation import MARKS

# Signs that mean something anywhere, what a viewer would turn into a link or an emoji,
# and what makes a list or a rule at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$@]|:(?=[\w/+-])|(?<=www)\.|^[-+=]|(?<=\d)[.)](?=\s|$)")


def escaped(text: str) -> str:
    """On one line, and with no markup."""
    line = " ".join("".join(c if c.isprintable() or c in MARKS else " " for c in text).split())
    return _MARKUP.sub(lambda sign: sign[0] if _is_harmless(sign) else "\\" + sign[0], line)


def _is_harmless(sign: re.Match[str]) -> bool:
    """A full stop or a bracket after a number makes a list only when the line begins with that number."""
    before = sign.string[: sign.start()]
    return sign[0] in ".)" and before[-1].isdigit() and not before.isdigit()


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Names in the first column and numbers in the rest. The cells are Markdown already."""
    rule = [":--", *("--:" for _ in heads[1:])]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (heads, rule, *rows))
