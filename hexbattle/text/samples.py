"""The bundled sample battles in the user's language."""

import re

from hexbattle.battle.battle import Battle
from hexbattle.text.wording import term

_NUMBERED = re.compile(r"^(.+?)( \d+)?$")


def in_language(sample: Battle) -> Battle:
    """Figures' names are the GM's own text and are never translated when shown, so a sample's are here."""

    def translated(name: str) -> str:
        return _NUMBERED.sub(lambda parts: term(parts[1]) + (parts[2] or ""), name)

    return sample.but(figures=tuple(figure.but(name=translated(figure.name)) for figure in sample.figures))
