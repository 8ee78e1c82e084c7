"""Spells that stay on: maintaining them, and taking them off their subjects when they end."""

from collections.abc import Collection

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import ConditionSet
from hexbattle.battle.magic_headlines import SpellEnded, SpellMaintained
from hexbattle.messages import Msg, Term
from hexbattle.rules.fatigue import tire
from hexbattle.rules.spells import SpellOn
from hexbattle.rules.table import Table


def find_spell(battle: Battle, spell_id: str) -> tuple[Figure, SpellOn] | None:
    """With its caster."""
    return next(((f, on) for f in battle.figures for on in f.spells_on if on.id == spell_id), None)


def subjects_of(battle: Battle, on: SpellOn) -> list[Figure]:
    return [f for f in battle.figures if any(effect.spell == on.id for effect in f.effects)]


def spells_upon(battle: Battle, subject: Figure) -> list[tuple[Figure, SpellOn]]:
    """Each with its caster."""
    ids = dict.fromkeys(effect.spell for effect in subject.effects if effect.spell)
    return [found for spell_id in ids if (found := find_spell(battle, spell_id))]


def is_kept_asleep(battle: Battle, subject: Figure) -> bool:
    return any(subject.id in on.sleepers for _, on in spells_upon(battle, subject))


def due(figure: Figure) -> list[SpellOn]:
    """Those that have run out, and that end with this turn unless they are maintained."""
    return [on for on in figure.spells_on if on.turns == 0 and on.maintain is not None and not figure.is_down]


def maintain(battle: Battle, caster: Figure, on: SpellOn, table: Table) -> Change:
    renewed = tuple(o.but(turns=o.turns + o.duration) if o.id == on.id else o for o in caster.spells_on)
    after = tire(table, caster.but(spells_on=renewed), on.maintain or 0, battle.rules)
    logged = event(battle, SpellMaintained(spell=on.name), caster, facts=table.take_facts())
    return Change(Msg("Maintain {spell}", spell=Term(on.name)), settle(battle, table, after), (logged,))


def end_spell(battle: Battle, caster: Figure, on: SpellOn) -> Change:
    """Those whom it put to sleep wake, unless wounds, fatigue or another spell keep them down."""
    events = [event(battle, SpellEnded(spell=on.name), caster)]
    caster = battle.figure(caster.id)
    battle = battle.with_figures(caster.but(spells_on=tuple(o for o in caster.spells_on if o.id != on.id)))
    for subject in subjects_of(battle, on):
        lifted = [
            effect.kind for effect in subject.effects if effect.spell == on.id and effect.kind != "named"
        ]
        events += [event(battle, ConditionSet(kind, False), subject) for kind in lifted]
        subject = subject.but(effects=tuple(effect for effect in subject.effects if effect.spell != on.id))
        is_asleep = subject.id in on.sleepers and subject.unconscious and not subject.dead
        if (
            is_asleep
            and battle.hp(subject) > 0
            and not (subject.collapsed or is_kept_asleep(battle, subject))
        ):
            events.append(event(battle, ConditionSet("unconscious", False), subject))
            subject = subject.but(unconscious=False)
        battle = battle.with_figures(subject)
    return Change(Msg("End the spell {spell}", spell=Term(on.name)), battle, tuple(events))


def lapse(battle: Battle, spared: Figure | None = None) -> tuple[Battle, list[Event]]:
    """Ends every spell that has run out, but for those that `spared` may yet maintain."""
    run_out = [(f, on) for f in battle.figures if f.spells_on for on in f.spells_on if on.turns == 0]
    if not run_out:
        return battle, []
    kept = due(battle.figure(spared.id)) if spared else []
    return _end_all(battle, [(caster, on) for caster, on in run_out if on not in kept])


def end_spells_of(battle: Battle, ids: Collection[str]) -> tuple[Battle, list[Event]]:
    """Ends the spells that these figures have on, and those that were cast on their persons."""
    ending = [
        (caster, on)
        for caster in battle.figures
        for on in caster.spells_on
        if caster.id in ids or (on.at is None and any(f.id in ids for f in subjects_of(battle, on)))
    ]
    return _end_all(battle, ending)


def end_replaced(before: Battle, battle: Battle, subjects: list[Figure]) -> tuple[Battle, list[Event]]:
    """Ends each spell that was cast on one of these alone, and whose effect another has replaced."""
    named = {e.spell for one in subjects for e in battle.figure(one.id).effects if e.kind == "named"}
    earlier = (found for one in subjects for found in spells_upon(before, one))
    return _end_all(battle, [(caster, on) for caster, on in earlier if on.at is None and on.id not in named])


def _end_all(battle: Battle, spells: list[tuple[Figure, SpellOn]]) -> tuple[Battle, list[Event]]:
    events: list[Event] = []
    for caster, on in spells:
        change = end_spell(battle, caster, on)
        battle = change.battle
        events += change.events
    return battle, events
