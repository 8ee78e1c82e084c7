"""Figures come and go, change sides and change their sheets."""

from collections.abc import Collection, Iterable

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.spells_on import end_spells_of
from hexbattle.battle.fight.turns import keep_turning, pass_turn
from hexbattle.battle.figure import MAX_FIGURES, Figure, Status
from hexbattle.battle.ground.barriers import is_impassable
from hexbattle.battle.headlines import Joined, Removed, SideSet, StatusSet
from hexbattle.battle.occupancy import taken_for
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem, counted
from hexbattle.model import new_id
from hexbattle.rules.character import Character
from hexbattle.rules.fact import Headline
from hexbattle.rules.table import Table


def free_hexes(battle: Battle, near: Hex, how_many: int) -> list[Hex]:
    """The nearest hexes where figures that are not hidden can stand."""
    ground = battle.map
    x, y = ground.layout.center(near)
    near = ground.layout.hex_at(min(max(x, 0), ground.width), min(max(y, 0), ground.height))
    taken = taken_for(battle.figures, is_hidden=False)
    found: list[Hex] = []
    for place in near.within(int(ground.width + ground.height) + 2):
        if len(found) == how_many:
            break
        if ground.has(place) and place not in taken and not is_impassable(ground, place):
            found.append(place)
    if len(found) < how_many:
        raise Problem(Msg("The map has no room for that many figures."))
    return found


def add(battle: Battle, figures: Iterable[Figure]) -> Change:
    """Newcomers get new ids and go at the end of `figures`. One whose place in the round has passed waits."""
    newcomers = tuple(_without_spells(figure).but(id=new_id()) for figure in figures)
    if len(battle.figures) + len(newcomers) > MAX_FIGURES:
        raise Problem(Msg("A battle holds at most {most} figures.", most=MAX_FIGURES))
    battle = battle.but(figures=battle.figures + newcomers)
    if battle.turn is not None:
        order = [figure.id for figure in battle.order()]
        earlier = set(order[: order.index(battle.turn)])
        battle = battle.but(acted=(*battle.acted, *(f.id for f in newcomers if f.id in earlier)))
    elif not battle.setup:
        battle = battle.but(turn=next((f.id for f in battle.order() if f.takes_turns), None), acted=())
    label = counted("Add {n} figure", "Add {n} figures", len(newcomers))
    return Change(label, battle, _events(battle, Joined(), newcomers))


def remove(battle: Battle, ids: Collection[str], table: Table) -> Change:
    """If one of them has the turn it passes on, and the next figure's rolls are made on `table`."""
    leaving = [figure for figure in battle.figures if figure.id in ids]
    battle, ended = end_spells_of(battle, ids)
    events = _events(battle, Removed(), leaving) + (() if battle.setup else tuple(ended))
    had_turn = battle.turn in ids
    battle = battle.but(
        figures=tuple(figure for figure in battle.figures if figure.id not in ids),
        acted=tuple(figure_id for figure_id in battle.acted if figure_id not in ids),
        turn=None if had_turn else battle.turn,
    )
    if had_turn and not battle.setup:
        battle, more = pass_turn(battle, table)
        events += more
    return Change(counted("Remove {n} figure", "Remove {n} figures", len(leaving)), battle, events)


def set_status(battle: Battle, ids: Collection[str], status: Status, table: Table) -> Change:
    changed = [f.but(status=status) for f in battle.figures if f.id in ids and f.status != status]
    return _regroup(battle, Msg("Change status"), StatusSet(status=status), changed, table)


def set_side(battle: Battle, ids: Collection[str], side: str, table: Table) -> Change:
    changed = [f.but(side=side) for f in battle.figures if f.id in ids and f.side != side]
    after = battle.with_figures(*changed)
    after = after.but(figures=tuple(_without_old_aims(figure, battle, after) for figure in after.figures))
    changed = [after.figure(figure.id) for figure in changed]
    return _regroup(after, Msg("Change sides"), SideSet(side=side), changed, table)


def set_character(battle: Battle, figure_id: str, character: Character, name: str | None = None) -> Change:
    """Gives a figure another sheet. If what it held is gone from that, it takes up its first weapon."""
    before = battle.figure(figure_id)
    gear = before.gear and tuple(state for state in before.gear if character.weapon(state.weapon))
    figure = before.but(character=character, gear=gear, name=name or before.name)
    if not figure.held and (before.held or not before.character.weapons):
        figure = figure.but(gear=None)
    return Change(Msg("Edit {name}", name=figure.name), battle.with_figures(figure))


def _without_spells(figure: Figure) -> Figure:
    """A copy shares no spell with its original."""
    return figure.but(spells_on=(), effects=tuple(effect for effect in figure.effects if not effect.spell))


def _without_old_aims(figure: Figure, before: Battle, after: Battle) -> Figure:
    """It neither seeks nor goes on casting at a foe that is now a friend, or a friend now a foe."""

    def has_turned(other_id: str | None) -> bool:
        was, now = before.find(other_id), after.find(other_id)
        return bool(was and now and before.figure(figure.id).is_foe_of(was) != figure.is_foe_of(now))

    if figure.last_seen and has_turned(figure.last_seen.foe):
        figure = figure.but(last_seen=None)
    if figure.casting and has_turned(figure.casting.target):
        figure = figure.but(casting=figure.casting.but(target=None))
    return figure


def _regroup(battle: Battle, label: Msg, headline: Headline, changed: list[Figure], table: Table) -> Change:
    events = _events(battle, headline, changed)
    battle, more = keep_turning(battle.with_figures(*changed), table)
    return Change(label, battle, events + more)


def _events(battle: Battle, headline: Headline, figures: Iterable[Figure]) -> tuple[Event, ...]:
    """An event for each figure; none in set-up mode, which is not logged."""
    return () if battle.setup else tuple(event(battle, headline, figure) for figure in figures)
