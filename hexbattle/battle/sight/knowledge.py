"""What a figure's side knows of the other figures.

Whatever is chosen for a figure, such as a target, a way or a facing, must rest on this alone.
The players watch those choices, and would learn from them where an unseen figure stands.
"""

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.sight.eyes import can_see, eye_of, is_watching
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.memo import by_identity


def known_figures(battle: Battle, figure: Figure) -> tuple[Figure, ...]:
    """Its allies, and the others that any of them sees, in the order of placing. Without fog, all are seen.

    With fog, both walls and darkness limit sight. The party knows just what the projector shows.
    A hidden figure is known only to its hidden allies.
    """
    answers, asker = _answers(battle), (figure.side, figure.hidden)
    if asker not in answers:
        answers[asker] = _known(battle, *asker)
    return answers[asker]


def known_foes(battle: Battle, figure: Figure) -> list[Figure]:
    """Those that are still in the fight, in the order of placing."""
    return [other for other in known_figures(battle, figure) if other.is_foe_of(figure) and other.is_fighting]


def sought_foes(battle: Battle, figure: Figure) -> list[Figure]:
    """Whom it makes for: the foes that it knows of, or else any that are not hidden.

    The party never searches so, since its way would show the players where to look.
    """
    foes = known_foes(battle, figure)
    if foes or figure.side == PARTY:
        return foes
    return [f for f in battle.figures if f.is_foe_of(figure) and f.is_fighting and not f.hidden]


def has_foes(battle: Battle, figure: Figure) -> bool:
    """Whether any is still in the fight, known to it or not. This is for the GM's eyes only."""
    return any(other.is_foe_of(figure) and other.is_fighting for other in battle.figures)


def unseen_figures(battle: Battle, figure: Figure) -> list[Figure]:
    """Those that only the fog keeps from it, so that it may come upon them. The hidden are out of play."""
    if not battle.map.fog:
        return []
    known = {other.id for other in known_figures(battle, figure)}
    return [f for f in battle.figures if f.is_present and not f.hidden and f.id not in known]


@by_identity
def _answers(battle: Battle) -> dict[tuple[str, bool], tuple[Figure, ...]]:
    return {}


def _known(battle: Battle, side: str, is_hidden: bool) -> tuple[Figure, ...]:
    in_play = [f for f in battle.figures if f.is_present and (not f.hidden or (is_hidden and f.side == side))]
    if not battle.map.fog:
        return tuple(in_play)
    from hexbattle.battle.sight.vision import hexes_seen_from

    allies = [figure for figure in in_play if figure.side == side]
    shown = seen_ids(battle) if side == PARTY else frozenset()
    # What the party's figures see is in `shown` already, unless they are hidden.
    eyes = {eye_of(f, battle.map) for f in allies if can_see(f) and not is_watching(f)}
    seen = hexes_seen_from(battle, eyes, {place for f in in_play if f.side != side for place in f.hexes})
    return tuple(f for f in in_play if f.side == side or f.id in shown or not seen.isdisjoint(f.hexes))
