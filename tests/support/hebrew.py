"""A duel between Hebrew names, and the order in which Qt draws a line."""

from PySide6.QtGui import QFont, QTextLayout

from tests.support.battles import duel

DAVID, GALIT = "דוד", "גלית"


def hebrew():
    fight = duel()
    return fight.with_figures(fight.figure("A").but(name=DAVID), fight.figure("B").but(name=GALIT))


def left_to_right(text, *parts):
    """Whether Qt draws the parts in this order."""
    layout = QTextLayout(text, QFont())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [line.cursorToX(text.index(part) + 1)[0] for part in parts]
    return places == sorted(places)
