"""Who holds whom. A hold is saved once, as its holder's `grip`, and `with_true_holds` derives the rest."""

from collections import defaultdict
from collections.abc import Sequence

from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.hexes import Hex
from hexbattle.memo import by_identity, by_sheet
from hexbattle.rules.fighter import Grip
from hexbattle.rules.hands import empty_hands


def with_true_holds(figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    """Without the holds that cannot go on, and with each held figure knowing who holds it.

    Loading a battle, settling a blow and committing a change all end here, so no edit has to mind holds.
    """
    return _with_holds_checked(figures) if has_holds(figures) else figures


@by_identity
def _with_holds_checked(figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    held = {figure.grip.target for figure in figures if figure.grip}
    true = _corrected(*[f for f in figures if f.grip or f.held_by or f.id in held])
    return tuple(true.get(figure.id, figure) for figure in figures) if true else figures


def has_holds(figures: tuple[Figure, ...]) -> bool:
    for figure in figures:  # noqa: SIM110  # It is asked after every step, and `any` takes twice as long.
        if figure.grip or figure.held_by:
            return True
    return False


@by_identity
def _corrected(*involved: Figure) -> dict[str, Figure]:
    """By id, those that must change, of all who hold or are held."""
    by_id = {figure.id: figure for figure in involved}
    grips = {f.id: _lasting(f, f.grip, by_id.get(f.grip.target)) for f in involved if f.grip}
    holders: defaultdict[str, dict[str, Grip]] = defaultdict(dict)
    for holder, grip in grips.items():
        if grip:
            holders[grip.target][holder] = grip
    return {
        f.id: new for f in involved if (new := _knowing(f, grips.get(f.id), holders.get(f.id, {}))) is not f
    }


def partners(figures: Sequence[Figure], figure: Figure) -> list[Figure]:
    """The one that it holds and those who hold it, in the order of placing."""
    if not figure.is_in_hold:
        return []
    ids = figure.partner_ids
    return [other for other in figures if other.id in ids]


def joined(figures: Sequence[Figure], figure: Figure) -> list[Figure]:
    """The figure and all who go along when it is moved, holders before those whom they hold."""
    found = [figure]
    for one in found:
        found += [other for other in partners(figures, one) if all(other.id != f.id for f in found)]
    return sorted(found, key=lambda one: (bool(one.held_by), one.grip is None))


def taken_along(figures: Sequence[Figure], figure: Figure, place: Hex) -> list[Figure]:
    """The others who are joined to the figure, where they will be once it has gone to that hex."""
    if not figure.is_in_hold:
        return []
    others = (other for other in joined(figures, figure) if other.id != figure.id)
    return [other.but(hex=shifted((figure.hex, place), other.hex)[-1]) for other in others]


def shifted(path: Sequence[Hex], start: Hex) -> tuple[Hex, ...]:
    """The same steps from another hex. A big figure's center is not in its partner's hex."""
    dq, dr = start.q - path[0].q, start.r - path[0].r
    return tuple(Hex(place.q + dq, place.r + dr) for place in path)


def _lasting(holder: Figure, grip: Grip, foe: Figure | None) -> Grip | None:
    """What is left of a grip. A hand that has taken up a weapon or is crippled has let go."""
    if foe is None or foe.id == holder.id or not foe.is_present or distance(holder, foe) > 0:
        return None
    if holder.stunned or not holder.is_fighting or foe.fallen:
        return None
    hands = tuple(hand for hand in _empty_hands(holder.kit) if hand in grip.hands)
    if grip.hands and not hands:
        return None
    pins = grip.pins and foe.posture == "lying"
    return grip if (hands, pins) == (grip.hands, grip.pins) else grip.but(hands=hands, pins=pins)


_empty_hands = by_sheet(empty_hands)


def _knowing(figure: Figure, grip: Grip | None, holders: dict[str, Grip]) -> Figure:
    held_by, pinned = tuple(holders), any(hold.pins for hold in holders.values())
    if (figure.grip, figure.held_by, figure.pinned) == (grip, held_by, pinned):
        return figure
    return figure.but(grip=grip, held_by=held_by, pinned=pinned)
