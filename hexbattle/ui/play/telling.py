"""What the play tool says in the status line and in tooltips. All of it is plain text."""

from hexbattle.battle.actions.action import Action
from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Drag
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground import barriers
from hexbattle.battle.map import Wall
from hexbattle.battle.moving import movement
from hexbattle.battle.occupancy import distance
from hexbattle.hexes import Hex
from hexbattle.rules import derived
from hexbattle.rules.conditions import conditions, why_not_act
from hexbattle.rules.ranges import range_penalty
from hexbattle.text import say, signed, term, tr, trn
from hexbattle.text.isolation import isolated, listed, toward
from hexbattle.text.labels import capital, condition_name
from hexbattle.text.wording import percent

DOT = " · "


def turn_hint(battle: Battle, selected: list[Figure], actor: Figure | None) -> str:
    if not battle.figures:
        return tr("The map is empty · Ctrl+L opens the library of characters")
    if battle.setup:
        return tr("Set-up · Drag figures anywhere · U starts the fight")
    if len(selected) > 1:
        count = trn("{n} figure selected", "{n} figures selected", len(selected))
        return DOT.join((count, tr("Drag one to move them all, or press A to advance on the foe")))
    if actor is None:
        return tr("Click a figure to select it")
    if actor.fallen:
        return DOT.join((isolated(actor.name), tr("Drag it out of the drop to bring it back into the fight")))
    if not battle.is_turn_of(actor) and battle.current:
        return tr(
            "{name} is selected, out of turn · Esc goes back to {current}",
            name=actor.name,
            current=battle.current.name,
        )
    if reason := why_not_act(actor, battle.rules):
        return DOT.join((say(reason), tr("N ends the turn")))
    spent, limit = movement.allowance(battle, actor)
    left = tr("Move left: {left} of {limit}", left=max(0, limit - spent), limit=limit)
    if actor.has_acted:
        return DOT.join((isolated(actor.name), left, tr("N ends the turn")))
    if spent >= limit:
        return DOT.join((isolated(actor.name), tr("No Move left · Click a foe to attack · N ends the turn")))
    return DOT.join((isolated(actor.name), left, tr("Drag to move, click a foe to attack")))


def foe_hint(actor: Figure, foe: Figure) -> str:
    action = tr("Click to attack, double-click to select")
    return DOT.join((toward(actor.name, foe.name), _range(distance(actor, foe)), action))


def drag_hint(battle: Battle, figure: Figure, drag: Drag | None) -> str:
    if drag is None or drag.cost is None:
        return tr("Drop it anywhere · Esc cancels")
    end = drag.walks[0].hexes[-1]
    if len(drag.walks) > 1:
        parts = [tr("Turns: {cost} of {limit}", cost=drag.cost, limit=drag.limit)]
    else:
        parts = [tr("Move spent: {cost} of {limit}", cost=drag.cost, limit=drag.limit)]
    there = figure.but(hex=end, facing=drag.walks[0].facing)
    if foes := foes_by_distance(battle, there):
        parts.append(f"{isolated(foes[0].name)}: {_range(distance(there, foes[0]))}")
    return DOT.join((*parts, tr("Alt or Ctrl places anywhere, Esc cancels")))


def daring_hint(battle: Battle, action: Action) -> str:
    """For a drag that asks for a jump, or for a step over the edge."""
    news, chances = action.why_not(battle) or action.warning(battle), action.odds(battle)
    odds = tr("succeeds {chance}", chance=percent(chances.success)) if chances else ""
    parts = say(action.label(battle)), capital(say(news)) if news else odds, tr("Esc cancels")
    return DOT.join(filter(None, parts))


def figure_tip(battle: Battle, figure: Figure, actor: Figure | None) -> str:
    numbers = tr(
        "HP {hp} of {full} · Move {move}",
        hp=battle.hp(figure),
        full=battle.full_hp(figure),
        move=derived.move(figure, battle.rules),
    )
    states = [condition_name(name) for name in conditions(figure, battle.rules) if name != "effect"]
    states += [term(e.name) if e.spell else e.name for e in figure.effects if e.kind == "named"]
    lines = [figure.name, numbers, listed(term(weapon.name) for weapon in figure.held), listed(states)]
    if figure.hidden:
        lines.append(tr("Hidden from the players"))
    if actor and actor.id != figure.id:
        lines.append(toward(actor.name, _range(distance(actor, figure))))
    return "\n".join(filter(None, (*lines, figure.notes[:300])))


def door_tip(door: Wall) -> str:
    return tr("Click to shut the door") if door.open else tr("Click to open the door")


def hex_tip(battle: Battle, place: Hex) -> str:
    lines = [
        tr("On the ground: {weapon}", weapon=term(d.weapon.name)) for d in battle.dropped if d.hex == place
    ]
    if battle.map.has(place) and barriers.is_drop(battle.map, place):
        lines.append(tr("A drop of {yards} yd", yards=battle.map.drop_yards))
    elif battle.map.has(place) and barriers.is_impassable(battle.map, place):
        lines.append(tr("Nobody can enter this hex"))
    elif battle.map.has(place) and place in barriers.slow(battle.map):
        lines.append(tr("Hard going: 1 more Move to enter"))
    return "\n".join(lines)


def _range(yards: int) -> str:
    if penalty := range_penalty(yards):
        return tr("{yards} yd, range {penalty}", yards=yards, penalty=signed(penalty))
    return tr("{yards} yd", yards=yards)
