"""A spell on the map: whom it reaches, the turns before its roll, and all that the roll brings."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.health import can_heal
from hexbattle.battle.fight.spells_on import end_replaced, is_kept_asleep
from hexbattle.battle.fight.templates import Circle, covered_hexes, victims
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.magic_headlines import SpellCast, SpellStruck
from hexbattle.battle.occupancy import distance, distance_to
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Term
from hexbattle.rules import casting
from hexbattle.rules.blasts import area_hit, roll_for_all
from hexbattle.rules.casting import Working
from hexbattle.rules.damage import Amount, Force, Hit, amended, hit_on, hurt, hurt_by
from hexbattle.rules.effects import Effect, Inflicted
from hexbattle.rules.facts import SkillUsed
from hexbattle.rules.fatigue import tire
from hexbattle.rules.fighter import MOST_HEALINGS
from hexbattle.rules.follow_ups import inflict
from hexbattle.rules.injury import suffer
from hexbattle.rules.knockback import knock_back
from hexbattle.rules.magic_facts import Backfire, MissileInHand
from hexbattle.rules.recovery import mend, roll_healing
from hexbattle.rules.score import Score
from hexbattle.rules.spells import Casting, Spell, SpellOn
from hexbattle.rules.success import Attempt
from hexbattle.rules.table import Table, as_rolled


@frozen
class AimedSpell:
    """Who casts what, and on which figure or hex. A missile has neither."""

    caster: str  # ids
    working: Working
    target: str | None = None
    place: Hex | None = None

    def center(self, battle: Battle) -> Hex | None:
        """The hex that it lies on, if it is not cast on a figure's person."""
        if self.working.spell.kind == "area" and self.target:
            return battle.figure(self.target).hex
        return self.place

    def subjects(self, battle: Battle) -> list[Figure]:
        if area := self._area(battle):
            return victims(battle, area)
        return [battle.figure(self.target)] if self.target else []

    def hexes(self, battle: Battle) -> list[Hex]:
        if area := self._area(battle):
            return covered_hexes(battle.map, area)
        return [] if self.place is None else [self.place]

    def score(self, battle: Battle) -> Score:
        caster, spell, center = battle.figure(self.caster), self.working.spell, self.center(battle)
        if center is not None:
            inward = self.working.radius - 1 if spell.kind == "area" else 0
            yards = max(0, distance_to(caster, center) - inward)
            return casting.casting_score(caster, spell, None, yards, battle.rules)
        subject = battle.find(self.target)
        yards = distance(caster, subject) if subject else 0
        return casting.casting_score(caster, spell, subject, yards, battle.rules)

    def hit_on(self, subject: Figure, battle: Battle) -> Hit | None:
        if (damage := self.working.damage) is None:
            return None
        if self.working.spell.kind == "area":
            return area_hit(subject, Force(damage), battle.rules)
        return hit_on(subject, Force(damage), "torso", battle.rules)

    def _area(self, battle: Battle) -> Circle | None:
        center = self.center(battle) if self.working.spell.kind == "area" else None
        return None if center is None else Circle(center, self.working.radius - 1)


class SpellResult(NamedTuple):
    change: Change
    score: int
    is_cast: bool
    is_resisted: bool = False  # by every subject


def concentrate(battle: Battle, caster: Figure, aimed: AimedSpell, turn: int) -> Change:
    """A turn that is not the last. `caster` has taken its maneuver."""
    working = aimed.working
    begun = Casting(
        spell=working.spell.name,
        energy=working.energy,
        radius=working.radius,
        turns=turn,
        target=aimed.target,
        at=aimed.place and (*aimed.place,),
    )
    headline = replace(_headline(battle, aimed), turn=turn, turns=working.turns(caster.character))
    after = battle.with_figures(caster.but(casting=begun))
    return Change(_label(aimed), after, (event(battle, headline, caster),))


def release(battle: Battle, caster: Figure, aimed: AimedSpell, table: Table) -> SpellResult:
    """The last turn: the roll, the cost, and what the spell does."""
    working, rules, score = aimed.working, battle.rules, aimed.score(battle)
    table.note(SkillUsed(caster.id, score.base, score.modifiers))
    rolled = casting.roll_spell(table, caster.id, score.total)
    is_cast = casting.is_success(rolled)
    caster = tire(table, caster.but(casting=None), working.paid(rolled), rules)
    if rolled.outcome == "critical_failure":
        table.note(Backfire(caster.id, casting.mishap(table.roll("backfire", caster.id, as_rolled))))
    if is_cast and working.spell.kind == "missile":
        table.note(MissileInHand(caster.id, str(working.damage) if working.damage else None))
        caster = caster.but(missile=working.as_weapon(), habit=None)

    subjects, amount = aimed.subjects(battle), None
    if is_cast and working.damage and working.spell.kind == "area":
        amount = roll_for_all(table, caster.id, working.damage.dice, rules)
    headline = replace(_headline(battle, aimed), result="success" if is_cast else "failure")
    events = [event(battle, headline, caster, facts=table.take_facts())]
    after = _with_healing_counted(settle(battle, table, caster), working.spell, subjects)
    if not is_cast or working.spell.kind == "missile":
        return SpellResult(Change(_label(aimed), after, tuple(events)), score.total, is_cast)

    on = _spell_on(battle, aimed)
    stroke = _Stroke(aimed, score.total, rolled, amount, on)
    reached: list[Figure] = []
    for subject in subjects:
        struck, logged, is_affected = stroke.upon(after.figure(subject.id), after, table)
        after = settle(after, table, struck)
        events += logged
        reached += [subject] if is_affected else []
    if on and (reached or on.at):
        is_sleep = working.spell.effect == "unconscious"
        sleepers = (f.id for f in reached if is_sleep and (not f.is_down or is_kept_asleep(battle, f)))
        on = on.but(sleepers=tuple(sleepers))
        caster = after.figure(caster.id)
        after = after.with_figures(caster.but(spells_on=(*caster.spells_on, on)))
    after, ended = end_replaced(battle, after, reached)
    swept = tuple(aimed.hexes(battle)) if working.damage else ()  # Other areas are not to be seen.
    change = Change(_label(aimed), after, (*events, *ended), blast=swept)
    return SpellResult(change, score.total, True, is_resisted=bool(subjects) and not reached)


class _Stroke(NamedTuple):
    """A spell that has been cast, on its way to each subject."""

    aimed: AimedSpell
    score: int
    rolled: Attempt
    amount: Amount | None  # an area's one damage roll
    on: SpellOn | None

    def upon(self, subject: Figure, battle: Battle, table: Table) -> tuple[Figure, list[Event], bool]:
        """The subject afterwards, its line of the log if it has one, and whether it failed to resist."""
        aimed, rules, before = self.aimed, battle.rules, subject
        spell = aimed.working.spell
        is_ours = battle.figure(aimed.caster).side == PARTY
        headline = SpellStruck(spell=spell.name, known_as=spell.name if is_ours else None)
        against = casting.resistance(subject, spell, rules)
        if casting.resists(table, subject.id, against, self.score, self.rolled):
            headline = replace(headline, is_resisted=True)
            return subject, [event(battle, headline, None, subject, table.take_facts())], False
        if hit := aimed.hit_on(subject, battle):
            wound = (
                hurt_by(table, subject.id, hit, self.amount)
                if self.amount
                else hurt(table, aimed.caster, hit)
            )
            wound = amended(table, subject.id, wound)
            subject = suffer(table, subject, wound, rules)
            center = aimed.center(battle)
            knock_back(table, aimed.caster, subject, [wound], rules, center and (*center,))
            headline = replace(headline, injury=wound.injury)
        if (dice := aimed.working.healing) and can_heal(subject):
            lost = subject.lost
            subject = mend(table, subject, roll_healing(table, aimed.caster, dice), rules)
            headline = replace(headline, healed=lost - subject.lost)
        subject = self._enchant(subject, table)
        facts = table.take_facts()
        is_news = bool(facts) or bool(spell.effect and subject != before)
        return subject, [event(battle, headline, None, subject, facts)] if is_news else [], True

    def _enchant(self, subject: Figure, table: Table) -> Figure:
        """A spell that stays on leaves an effect by its name, even if that changes no number."""
        spell, on = self.aimed.working.spell, self.on
        light = 0 if on and on.at else spell.light
        effect, named = _as_effect(spell.effect) if on else spell.effect, None
        if isinstance(effect, Effect) and effect.kind == "named":
            effect, named = None, effect
        elif light or (on and (effect or not on.at)):
            named = Effect()
        subject = inflict(table, subject, self._tied(effect) if isinstance(effect, Effect) else effect)
        if named is None:
            return subject
        named = named.but(name=named.name or spell.name, light=max(named.light, light))
        return subject.with_effect(self._tied(named))

    def _tied(self, effect: Effect) -> Effect:
        return effect.but(spell=self.on.id, turns=None, for_fight=True) if self.on else effect


def _as_effect(effect: Inflicted | None) -> Inflicted | None:
    """These conditions are effects, and so can end with the spell."""
    match effect:
        case "dazed" | "blinded" | "eye_blinded" | "deafened" | "scarred":
            return Effect(kind=effect)
    return effect


def _spell_on(battle: Battle, aimed: AimedSpell) -> SpellOn | None:
    working, spell, center = aimed.working, aimed.working.spell, aimed.center(battle)
    if spell.duration is None:
        return None
    taken = {on.id for f in battle.figures for on in f.spells_on}
    taken |= {effect.spell for f in battle.figures for effect in f.effects}
    return SpellOn(
        id=next(f"s{n}" for n in count(1) if f"s{n}" not in taken),
        name=spell.name,
        turns=spell.duration,
        duration=spell.duration,
        maintain=working.maintenance,
        at=center and (*center,),
        radius=working.radius,
        light=0 if center is None else spell.light,
    )


def _with_healing_counted(battle: Battle, spell: Spell, subjects: list[Figure]) -> Battle:
    patients = (battle.figure(subject.id) for subject in subjects if spell.heal)
    return battle.with_figures(
        *(f.but(healed_by=(*f.healed_by, spell.name)[-MOST_HEALINGS:]) for f in patients)
    )


def _headline(battle: Battle, aimed: AimedSpell) -> SpellCast:
    working, subject = aimed.working, battle.find(aimed.target)
    has_choice = working.spell.cost.least < working.spell.cost.most
    return SpellCast(
        spell=working.spell.name,
        result="casting",
        energy=working.energy if has_choice else None,
        radius=working.radius if working.spell.kind == "area" else None,
        subject=subject.name if subject else None,
    )


def _label(aimed: AimedSpell) -> Msg:
    return Msg("Cast {spell}", spell=Term(aimed.working.spell.name))
