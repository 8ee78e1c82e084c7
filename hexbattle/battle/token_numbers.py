"""The numbers that stand for names where tokens touch. The GM and the players have the same ones."""

from functools import lru_cache

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import BYSTANDERS, PARTY
from hexbattle.battle.numbering import split_number
from hexbattle.battle.sight.fog_view import seen_ids

Names = tuple[tuple[str, str], ...]  # ids with their names


def ids_by_number(battle: Battle) -> tuple[str, ...]:
    """The ids from number 1 on. Unseen figures come last, so that the players' numbers have no gaps."""
    seen = seen_ids(battle)
    fighters = sorted((f for f in battle.figures if f.side != BYSTANDERS), key=lambda f: f.side != PARTY)
    shown = _in_order(tuple((figure.id, figure.name) for figure in fighters if figure.id in seen))
    return (*shown, *(figure.id for figure in fighters if figure.id not in seen))


@lru_cache(maxsize=8)
def _in_order(names: Names) -> tuple[str, ...]:
    """A copy such as "Bandit 2" keeps its own number, if that is free and leaves no gap."""
    own: dict[int, str] = {}
    for key, name in names:
        if 1 <= (number := split_number(name)[1]) <= len(names):
            own.setdefault(number, key)
    placed = set(own.values())
    others = (key for key, _ in names if key not in placed)
    return tuple(own[number] if number in own else next(others) for number in range(1, len(names) + 1))
