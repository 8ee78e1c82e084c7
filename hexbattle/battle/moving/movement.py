"""Moving and turning figures: what the rules allow, and the edits that do it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Walk
from hexbattle.battle.events import Change, event
from hexbattle.battle.facing import sides_between
from hexbattle.battle.fight.holding import move_in_hold, why_held_back
from hexbattle.battle.fight.maneuvers import movement_limit, why_not_move
from hexbattle.battle.fight.turns import unmoved
from hexbattle.battle.figure import BYSTANDERS, Figure
from hexbattle.battle.fitting import bars_the_way, fits, has_room
from hexbattle.battle.ground import barriers
from hexbattle.battle.headlines import Moved
from hexbattle.battle.holds import joined, shifted, taken_along
from hexbattle.battle.moving.reach import Reach, Step, Walker, shared_reach
from hexbattle.battle.occupancy import occupancy
from hexbattle.battle.sight.knowledge import known_figures, unseen_figures
from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import is_line, radius_of
from hexbattle.memo import by_identity
from hexbattle.messages import Msg, Problem, Refusal, counted
from hexbattle.rules import derived
from hexbattle.rules.falling import flies

DETOUR = 24  # How far past its Move a figure looks for a way to where it is dragged.
KNEELING = 2


def allowance(battle: Battle, figure: Figure, *, is_later: bool = False) -> tuple[int, int]:
    """The Move it has spent, and all that it may spend: this turn, or on its next if it is not its turn."""
    if battle.is_turn_of(figure) and not is_later:
        return figure.moved, _limit_now(battle, figure)
    return 0, 0 if figure.is_down or figure.stunned or figure.fallen else _whole_move(battle, unmoved(figure))


_limit_now = by_identity(movement_limit)


def _whole_move(battle: Battle, figure: Figure) -> int:
    return move_in_hold(battle, figure, derived.move(figure, battle.rules))


def walker(battle: Battle, figure: Figure, limit: int, others: Iterable[Figure] | None = None) -> Walker:
    """A figure that may spend `limit` in its turn, among those that it knows of or only among `others`."""
    unseen = unseen_figures(battle, figure) if others is None else ()
    allies, foes, no_room = set[Hex](), set[Hex](), set[Hex]()
    walking = [one.id for one in joined(battle.figures, figure)] if figure.is_in_hold else [figure.id]
    for other in known_figures(battle, figure) if others is None else others:
        if other.id in walking or other.fallen or not other.is_present:
            continue
        if not other.is_foe_of(figure):
            allies.update(hexes := other.hexes)
            if not other.is_down:
                no_room.update(hexes)
        elif bars_the_way(other, figure):
            foes.update(other.hexes)
    tactical = battle.rules.tactical
    is_stopped = figure.steps > 0 and figure.hex in foes
    is_prone = tactical and figure.posture in ("lying", "sitting")
    return Walker(
        figure.hex,
        facing=_heading(figure) if tactical else None,
        points=0 if is_stopped or is_prone else max(0, limit - figure.moved),
        may_step=figure.steps == 0 and limit > 0,
        surcharge=KNEELING if tactical and figure.posture == "kneeling" else 0,
        allies=frozenset(allies if tactical else ()),
        foes=frozenset(foes),
        no_room=frozenset(no_room - foes),
        unseen=frozenset(place for other in unseen if other.is_up for place in other.hexes),
        footprint=figure.character.footprint,
        easy_points=derived.move(figure, battle.rules) // 2 - figure.moved,
        flies=flies(figure),
    )


def reach(battle: Battle, figure: Figure, others: Iterable[Figure] | None = None) -> Reach:
    """Where it can go with what is left of this turn, or on its next if it is not its turn."""
    return _reach_among_known(battle, figure) if others is None else _reach(battle, figure, others)


def _reach(battle: Battle, figure: Figure, others: Iterable[Figure] | None = None) -> Reach:
    mover = figure if battle.is_turn_of(figure) else unmoved(figure)
    return shared_reach(battle.map, walker(battle, mover, allowance(battle, figure)[1], others), DETOUR)


_reach_among_known = by_identity(_reach)


def destinations(battle: Battle, figure: Figure) -> list[Hex]:
    """Every unoccupied hex where a Move maneuver can end. A big figure's are its center's or its head's."""
    if figure.fallen:
        return []
    mover = figure if battle.is_turn_of(figure) else unmoved(figure)
    hexes = Reach(battle.map, walker(battle, mover, _whole_move(battle, mover), battle.figures)).hexes()
    everyone = occupancy(battle.figures)
    return sorted(place for place in hexes if everyone.is_free_for(figure, place))


def as_walk(figure: Figure, way: list[Step]) -> Walk:
    return Walk(
        figure.id, (figure.hex, *(step.hex for step in way)), way[-1].facing if way else figure.facing
    )


def walked(figure: Figure, way: list[Step], limit: int) -> Figure:
    """The figure after walking in its turn. A single step never costs more than the Move that it has."""
    if not way:
        return figure
    spent = figure.moved + way[-1].cost
    return figure.but(
        hex=way[-1].hex,
        facing=way[-1].facing,
        heading=way[-1].heading,
        moved=min(spent, limit) if len(way) == 1 and figure.moved < limit else spent,
        steps=figure.steps + len(way),
        began_at=figure.began_at or figure.hex,
    )


def move(battle: Battle, figure_id: str, goal: Hex, force: bool = False) -> Change:
    """Walks toward the goal as far as its Move goes. When forced, a figure that had none left walks on."""
    figure = battle.figure(figure_id)
    search = reach(battle, figure)
    whole = search.way_to(goal)
    if all(search.is_crowded(step.hex) for step in whole):
        raise Problem(_why_barred(battle, figure, search, goal))
    way = search.affordable(whole)
    if not force and (reason := why_out_of_turn(battle, figure)):
        raise Refusal(reason)
    if not force and not way:
        raise Refusal(why_short(battle, figure, search))
    return take_way(battle, figure, way or whole)


def why_no_way(battle: Battle, figure: Figure, goal: Hex) -> Msg | None:
    """Why no amount of Move would bring it to that very hex."""
    search = reach(battle, figure)
    way = search.way_to(goal)
    is_reached = way and way[-1].hex == goal and not search.is_crowded(goal)
    return why_stuck(battle, figure, way) if is_reached else _why_barred(battle, figure, search, goal)


def why_too_big(battle: Battle, figure: Figure, goal: Hex) -> Msg | None:
    """If a round figure could stand at the goal, and only its size closes the way there, as at a door."""
    if not radius_of(figure.character.footprint) or not has_room(battle.map, figure.but(hex=goal).hexes):
        return None
    alone = reach(battle, figure, others=()).walker
    big, small = (Reach(battle.map, one, DETOUR).way_to(goal) for one in (alone, replace(alone, footprint=1)))
    if small and small[-1].hex == goal and not (big and big[-1].hex == goal):
        return Msg("{name} is too big to get through", name=figure.name)
    return None


def why_out_of_turn(battle: Battle, figure: Figure) -> Msg | None:
    return None if battle.is_turn_of(figure) or _goes_freely(battle, figure) else _out_of_turn(battle, figure)


def why_not_walk(battle: Battle, figure: Figure, way: list[Step]) -> Msg | None:
    """Why its Move does not take it the whole way."""
    search = reach(battle, figure)
    # The answer must not tell of a figure that it has not seen.
    blind = Reach(battle.map, replace(search.walker, unseen=frozenset())) if search.walker.unseen else search
    return None if blind.affordable(way) == way else why_short(battle, figure, search)


def walk_all(battle: Battle, figure: Figure, way: list[Step]) -> Change:
    """Takes the whole way, whatever it costs, unless it comes upon a figure that the fog hid."""
    search = reach(battle, figure)
    if search.walker.unseen and any(search.walker.meets(search.walker.unseen, step.hex) for step in way):
        tireless = replace(search.walker, points=way[-1].cost)
        way = Reach(battle.map, tireless).affordable(way) or way[:1]
    return take_way(battle, figure, way)


def why_stuck(battle: Battle, figure: Figure, way: list[Step]) -> Msg | None:
    """A big figure that is dragged along must fit at every step, as if it walked."""
    for step in way if figure.is_in_hold else ():
        if stuck := misfit(battle, taken_along(battle.figures, figure, step.hex)):
            return Msg("{name} is too big to get through", name=stuck.name)
    return None


def take_way(battle: Battle, figure: Figure, way: list[Step]) -> Change:
    """Takes these steps with no question asked, and with them whoever is joined to the figure."""
    if reason := why_stuck(battle, figure, way):
        raise Problem(reason)
    if battle.is_turn_of(figure):
        moved = walked(figure, way, allowance(battle, figure)[1])
    else:
        moved = figure.but(hex=way[-1].hex, facing=way[-1].facing, heading=None)
    moved = _put(battle, moved, moved.hex) if figure.fallen else moved
    path, along = as_walk(figure, way).hexes, taken_along(battle.figures, figure, moved.hex)
    beside = ((one.id, shifted(path, battle.figure(one.id).hex)) for one in along)
    return Change(
        Msg("Move {name}", name=figure.name),
        battle.with_figures(moved, *along),
        (event(battle, Moved(yards=len(way)), figure),),
        ((figure.id, path), *beside),
    )


def step(battle: Battle, figure_id: str, direction: int, force: bool = False) -> Change:
    """Moves one hex in that direction, or on past the allies who stand there."""
    figure = battle.figure(figure_id)
    search, start, goal = reach(battle, figure), figure.hex, figure.hex.neighbor(direction)
    while search.is_crowded(goal) and not barriers.is_step_blocked(search.map, start, goal):
        start, goal = goal, goal.neighbor(direction)
    if barriers.is_step_blocked(search.map, start, goal):
        raise Problem(no_way(figure))
    if search.walker.radius and not fits(battle, figure, goal):
        raise Problem(no_fit(figure))
    return move(battle, figure_id, goal, force)


def place(battle: Battle, places: Mapping[str, Hex], force: bool = False) -> Change:
    """Puts figures anywhere on the map, at no cost. A holder takes its captive, but a captive goes alone.

    A big figure must fit there, unless forced.
    """
    if not all(battle.map.has(place) for place in places.values()):
        raise Problem(Msg("That is off the map"))
    figures = [_put(battle, battle.figure(figure_id), place) for figure_id, place in places.items()]
    label = (
        Msg("Place {name}", name=figures[0].name)
        if len(figures) == 1
        else counted("Place {n} figure", "Place {n} figures", len(figures))
    )
    holders = ((holder, place) for key, place in places.items() if (holder := battle.figure(key)).grip)
    along = [one for holder, place in holders for one in taken_along(battle.figures, holder, place)]
    if not force and (stuck := misfit(battle, [*along, *figures])):
        raise Refusal(no_fit(stuck))
    return Change(label, battle.with_figures(*along, *figures))


def _put(battle: Battle, figure: Figure, place: Hex) -> Figure:
    """One that has fallen is back in the fight once it is out of the drop."""
    return figure.but(hex=place, fallen=figure.fallen and barriers.is_drop(battle.map, place))


def turn(battle: Battle, facings: Mapping[str, int], force: bool = False) -> Change:
    """Turns figures where they stand. Before the fight it costs nothing."""
    figures = [_turned(battle, battle.figure(key), facing % 6, force) for key, facing in facings.items()]
    if not force and (stuck := swung_misfit(battle, figures)):
        raise Refusal(no_fit(stuck))
    label = (
        Msg("Turn {name}", name=figures[0].name)
        if len(figures) == 1
        else counted("Turn {n} figure", "Turn {n} figures", len(figures))
    )
    return Change(label, battle.with_figures(*figures))


def misfit(battle: Battle, figures: Sequence[Figure]) -> Figure | None:
    """The first big one of these figures that has no room, once they all stand as they are given."""
    big = [figure for figure in figures if figure.character.footprint > 1]
    # Alone it is never in its own way, and so a drag need not look at everyone anew for each hex.
    after = battle.with_figures(*figures) if big and figures[1:] else battle
    return next((figure for figure in big if not fits(after, figure, figure.hex)), None)


def swung_misfit(battle: Battle, turned: Sequence[Figure]) -> Figure | None:
    """The first of these whose turn swings its body to where it has no room."""
    lines = (figure for figure in turned if is_line(figure.character.footprint))
    return misfit(battle, [figure for figure in lines if figure.facing != battle.figure(figure.id).facing])


def no_fit(figure: Figure) -> Msg:
    return Msg("{name} does not fit there", name=figure.name)


def _heading(figure: Figure) -> int:
    return figure.facing if figure.heading is None else figure.heading


def _turned(battle: Battle, figure: Figure, facing: int, force: bool) -> Figure:
    """A move ends with a free turn, so the facing before that is kept for any further step."""
    if force or facing == figure.facing or not battle.rules.tactical or _goes_freely(battle, figure):
        return figure if facing == figure.facing else figure.but(facing=facing, heading=None)
    if not battle.is_turn_of(figure):
        raise Refusal(_out_of_turn(battle, figure))
    if (figure.stunned or figure.pinned) and (reason := why_not_move(battle, figure)):
        raise Refusal(reason)
    heading, full = _heading(figure), derived.move(figure, battle.rules)
    sides = sides_between(heading, facing)
    if figure.moved <= full // 2 or abs(sides) <= 1:
        return figure.but(facing=facing, heading=None if facing == heading else heading)
    paid = abs(sides) - 1
    if figure.moved + paid > movement_limit(battle, figure):
        raise Refusal(
            Msg("{name} has spent over half its Move, and may turn only one side", name=figure.name)
        )
    last_paid = (facing - (1 if sides > 0 else -1)) % 6
    return figure.but(facing=facing, heading=last_paid, moved=figure.moved + paid)


def _goes_freely(battle: Battle, figure: Figure) -> bool:
    """Whether it need not wait for a turn: no fight is on, or it is a bystander."""
    return battle.current is None or figure.side == BYSTANDERS


def _out_of_turn(battle: Battle, figure: Figure) -> Msg:
    assert battle.current
    return Msg("{name} moves out of turn: {current} is to act", name=figure.name, current=battle.current.name)


def no_way(figure: Figure) -> Msg:
    return Msg("{name} has no way to get there", name=figure.name)


def _why_barred(battle: Battle, figure: Figure, search: Reach, goal: Hex) -> Msg:
    """What is wrong with the goal itself, and not with the hex where the way to it gives out."""
    if not battle.map.has(goal):
        return Msg("That is off the map")
    if barriers.is_drop(search.map, goal):
        return Msg("No way leads through a drop")
    if barriers.is_impassable(search.map, goal):
        return Msg("Nobody can enter this hex")
    if reason := why_too_big(battle, figure, goal):
        return reason
    if figure.character.footprint > 1 and (search.is_crowded(goal) or not fits(battle, figure, goal)):
        return no_fit(figure)
    if goal not in search.walker.no_room:
        return no_way(figure)
    if any(other.side == figure.side for other in battle.at(goal)):
        return Msg("An ally's hex can be crossed, but a move cannot end there")
    return Msg("Somebody stands there: the hex can be crossed, but a move cannot end in it")


def why_short(battle: Battle, figure: Figure, search: Reach) -> Msg:
    """Why it stops before the end of a way."""
    if battle.is_turn_of(figure) and (reason := why_not_move(battle, figure)):
        return reason
    if reason := why_held_back(battle, figure.but(steps=1)):
        return reason
    if figure.steps and figure.hex in search.walker.foes:
        return Msg("{name} has entered close combat, which ends the move", name=figure.name)
    spent, limit = allowance(battle, figure)
    return Msg(
        "{name} has too little Move left: {spent} of {limit} is spent",
        name=figure.name,
        spent=spent,
        limit=limit,
    )
