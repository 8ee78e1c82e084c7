"""Everything that is the matter with a figure, in words, each with the edit that ends it."""

from collections.abc import Callable, Iterator
from dataclasses import field
from functools import partial

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.holds import LetGo
from hexbattle.battle.actions.keep_spell import EndSpell
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight import rulings
from hexbattle.battle.fight.spells_on import subjects_of
from hexbattle.battle.figure import Figure
from hexbattle.document.pending import Edit
from hexbattle.frozen import frozen
from hexbattle.rules import derived
from hexbattle.rules.fighter import Effect
from hexbattle.rules.table import Table
from hexbattle.rules.wrestling import GRIP_PARTS
from hexbattle.text import later, notation, say, signed, term, tr
from hexbattle.text.isolation import listed, toward
from hexbattle.text.labels import (
    condition_meaning,
    condition_name,
    defense_name,
    effect_name,
    for_turns,
    maneuver_name,
)
from hexbattle.ui.figure.maneuvers import MANEUVERS, meaning_of

_HOLDS = {
    "holding": later("holding: {name}"),
    "held": later("held by: {name}"),
    "pinned": later("pinned by: {name}"),
}


@frozen
class State:
    badge: str  # a key of `BADGES`
    text: str
    why: str
    end: Edit | None = field(default=None, compare=False)
    effect: Effect | None = None


def states(battle: Battle, figure: Figure) -> Iterator[State]:
    """The gravest first. Posture and status are not among them: they have controls of their own."""
    flags: tuple[rulings.Flag, ...] = ("dead", "unconscious", "stunned", "surprised")
    for flag in flags:
        if getattr(figure, flag):
            yield _condition(flag, partial(_clear_flag, figure.id, flag))
    if figure.fallen:
        yield _condition("fallen")
    yield from _holds(battle, figure)
    for effect in figure.effects:
        is_named = effect.kind == "named"
        yield State(
            "effect" if is_named else effect.kind,
            term(effect.name) if is_named and effect.spell else effect_name(effect, figure.character.body),
            effect_summary(effect) if is_named else condition_meaning(effect.kind),
            _without_dice(partial(rulings.remove_effect, figure_id=figure.id, effect=effect)),
            effect,
        )
    yield from _spells(battle, figure)
    if figure.is_down:
        return
    if penalty := derived.shock_penalty(figure, battle.rules):
        text = f"{condition_name('shock')} {signed(penalty)}"
        yield State(
            "shock",
            text,
            condition_meaning("shock"),
            _without_dice(partial(rulings.set_shock, ids=[figure.id], shock=0)),
        )
    if derived.is_reeling(figure, battle.rules):
        yield _condition("reeling")
    if derived.is_tired(figure, battle.rules):
        yield _condition("tired")
    yield from _passing(battle, figure)


def _condition(name: str, end: Edit | None = None) -> State:
    return State(name, condition_name(name), condition_meaning(name), end)


def _spells(battle: Battle, figure: Figure) -> Iterator[State]:
    """Those that it is casting, holds or has on."""

    if begun := figure.casting:
        text = for_turns(tr("casting: {spell}", spell=term(begun.spell)), begun.turns)
        why = tr("A wound or an active defense calls for a Will−3 roll. Any other maneuver loses the spell.")
        yield State("concentrate", text, why, _waiver(figure, "casting"))
    if missile := figure.missile:
        text = tr("in hand: {damage}", damage=notation(missile.modes[0].damage or term(missile.name)))
        yield State(
            "effect", text, tr("Attack with it as with any ranged weapon."), _waiver(figure, "missile")
        )
    for on in figure.spells_on:
        names = listed(subject.name for subject in subjects_of(battle, on)) if on.at is None else ""
        text = toward(term(on.name), names) if names else term(on.name)
        text = for_turns(text, on.turns) if on.turns else tr("{spell}, run out", spell=text)
        why = tr("A spell that it has on: −1 to cast others.")
        yield State("spell_on", text, why, _taking(EndSpell(figure.id, spell=on.id)))


def _holds(battle: Battle, figure: Figure) -> Iterator[State]:
    """Its own hold, and each hold on it."""
    for holder in (figure, *map(battle.figure, figure.held_by)):
        if grip := holder.grip:
            badge = "holding" if holder is figure else "pinned" if grip.pins else "held"
            other = battle.figure(grip.target) if holder is figure else holder
            text = tr(_HOLDS[badge], name=other.name)
            text += "" if grip.at == "torso" else f", {say(GRIP_PARTS[grip.at])}"
            yield State(badge, text, condition_meaning(badge), _taking(LetGo(holder.id, grip.target)))


def _passing(battle: Battle, figure: Figure) -> Iterator[State]:
    if not figure.shield_ready or any(state.held and state.readies for state in figure.states):
        yield _condition("unready", _waiver(figure, "unready"))
    maneuver = figure.maneuver
    if maneuver in ("all_out_attack", "all_out_defense", "wait", "concentrate"):
        guard = f", {defense_name(figure.guard)} +2" if figure.guard else ""
        why = condition_meaning(maneuver)
        yield State(maneuver, maneuver_name(maneuver) + guard, why, _waiver(figure, "maneuver"))
    for kept in ("aim", "evaluate", "feint"):
        if (focus := getattr(figure, kept)) and (foe := battle.find(focus.target)):
            text = f"{maneuver_name(kept)}: {foe.name}"
            text = f"{text}, {signed(-focus.amount)}" if kept == "feint" else for_turns(text, focus.amount)
            yield State("aim", text, meaning_of(MANEUVERS[kept]), _waiver(figure, kept))


def _clear_flag(figure_id: str, flag: rulings.Flag, battle: Battle, table: Table) -> Change:
    return rulings.set_flag(battle, [figure_id], flag, False, table)


def _taking(action: Action) -> Edit:
    return lambda battle, table: action.perform(battle, table).change


def _waiver(figure: Figure, what: rulings.Passing) -> Edit:
    return _without_dice(partial(rulings.waive, figure_id=figure.id, what=what))


def _without_dice(edit: Callable[[Battle], Change]) -> Edit:
    return lambda battle, _: edit(battle)


def effect_summary(effect: Effect) -> str:
    """`attack +1, Move −2, 1d−1 injury a turn`."""
    bonuses = (
        (tr("attack"), effect.attack),
        (tr("defense"), effect.defense),
        (tr("Move"), effect.move),
        (tr("DR"), effect.dr),
    )
    parts = [f"{name} {signed(bonus)}" for name, bonus in bonuses if bonus]
    if effect.injury:
        parts.append(tr("{dice} injury a turn", dice=notation(effect.injury)))
    if effect.light:
        parts.append(tr("light {yards} yd", yards=effect.light))
    return ", ".join(parts) or tr("a reminder that changes no number")
