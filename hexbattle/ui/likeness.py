"""Pictures of characters and emblems that stand on no map."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from hexbattle.battle.board import Token, emblem_of
from hexbattle.hexes import Hex
from hexbattle.rules.character import Character
from hexbattle.ui import theme
from hexbattle.ui.scene.sides import SideStyle, side_styles
from hexbattle.ui.scene.text import canvas
from hexbattle.ui.scene.tokens import emblem, token_picture


def likeness(character: Character, side: str, size: int, ratio: float) -> QPixmap:
    """The token that it would have, unhurt."""
    token = Token("", "", side, Hex(0, 0), None, emblem_of(character), character.portrait, character.color)
    return face(token, size, ratio)


def face(token: Token, size: int, ratio: float, style: SideStyle | None = None) -> QPixmap:
    """A token for a list or a panel. The `style` of a side of the GM's own depends on the other sides."""
    anyone = replace(token, id="", name="", hex=Hex(0, 0), hp="", facing=None)
    return _picture(anyone, style or side_styles([token.side])[token.side], size, ratio)


_picture = lru_cache(maxsize=512)(token_picture)


@lru_cache(maxsize=128)
def emblem_picture(name: str, size: int, ratio: float) -> QPixmap:
    picture = canvas(size, size, ratio)
    with QPainter(picture) as painter:
        emblem(name, theme.TEXT).render(painter, QRectF(0, 0, size, size))
    return picture
