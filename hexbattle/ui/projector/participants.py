"""Who belongs in the picture. It goes by the players' board alone."""

from collections.abc import Sequence

from hexbattle.battle.board import Board, Token
from hexbattle.battle.figure import BYSTANDERS

MELEE = 2  # yards between foes who are fighting hand to hand
BESIDE = 3  # yards from a melee: who is about to join it
NEAR = 14  # yards from the acting figure: who may share its picture


def gap(one: Token, other: Token) -> int:
    """Yards between their nearest hexes."""
    if one.footprint == other.footprint == 1:
        return one.hex.distance(other.hex)
    return min(here.distance(there) for here in one.hexes for there in other.hexes)


def _fighting(board: Board) -> list[Token]:
    return [
        token
        for token in board.tokens
        if token.side != BYSTANDERS and not token.is_down and not {"fled", "surrendered"} & {*token.badges}
    ]


def melee_near(board: Board, leads: Sequence[Token]) -> list[Token]:
    """The melee nearest to these figures, with those who stand beside it. Empty if none is near."""
    up = _fighting(board)
    by_distance = sorted((min(gap(lead, token) for lead in leads), number) for number, token in enumerate(up))
    near = [up[number] for yards, number in by_distance if yards <= NEAR + BESIDE]
    engaged = [
        one for one in near if any(one.side != other.side and gap(one, other) <= MELEE for other in near)
    ]
    melee, rest = engaged[:1], engaged[1:]
    for member in melee:  # It grows as those who fight next to it are found.
        apart = [(token, gap(member, token) > BESIDE) for token in rest]
        melee += [token for token, is_apart in apart if not is_apart]
        rest = [token for token, is_apart in apart if is_apart]
    return [token for token in near if any(gap(token, member) <= BESIDE for member in melee)]
