"""An explosive, area or cone attack once its attack roll is made: where it lands, and whom it hurts."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.engagement import steps_back
from hexbattle.battle.fight.templates import Circle, Cone, Template, covered_hexes, exposure, victims
from hexbattle.battle.figure import Figure
from hexbattle.battle.fitting import fits
from hexbattle.battle.occupancy import distance_to, nearest_hexes, occupancy
from hexbattle.battle.sight.knowledge import known_figures
from hexbattle.frozen import frozen
from hexbattle.hexes import DIRECTIONS, Hex
from hexbattle.messages import Msg
from hexbattle.rules import blasts
from hexbattle.rules.attack import Blow
from hexbattle.rules.attack_skill import is_past_half_range
from hexbattle.rules.character import Character
from hexbattle.rules.concentration import distract
from hexbattle.rules.conditions import why_not_step
from hexbattle.rules.damage import Amount, Hit, Wound
from hexbattle.rules.defense import Defense, Threat, defenses, shield_pd
from hexbattle.rules.fact import Fact
from hexbattle.rules.facts import Defends
from hexbattle.rules.follow_ups import follow_up
from hexbattle.rules.gun_facts import Caught, Dives, Scatters, Shape
from hexbattle.rules.injury import fall
from hexbattle.rules.knockback import knock_back
from hexbattle.rules.landing import Landing
from hexbattle.rules.locations import protection
from hexbattle.rules.success import defense_outcome
from hexbattle.rules.table import Table, as_rolled

GROUND = ""  # the id of the stand-in for a hex, which no figure has
_BARE_GROUND = Character(body="solid")


def ground_at(place: Hex) -> Figure:
    """A hex as a target, so that an attack on it is judged as any other is."""
    return Figure(id=GROUND, name="", character=_BARE_GROUND, hex=place)


@frozen
class Blast:
    """A blow that spreads, as it would be if it landed on `center`."""

    blow: Blow
    attacker: Figure
    center: Hex

    @classmethod
    def aimed(cls, blow: Blow, battle: Battle) -> "Blast":
        """A big figure is struck in the nearest of its hexes."""
        attacker = battle.figure(blow.attacker.id)
        assert isinstance(blow.target, Figure)
        return cls(blow, attacker, nearest_hexes(attacker, blow.target)[1])

    @property
    def shape(self) -> Shape:
        mode = self.blow.strike.mode
        return "cone" if mode.cone else "blast" if self.blow.force.damage.is_explosive else "area"

    @cached_property
    def template(self) -> Template:
        """Where its own damage strikes. Fragments may fly farther."""
        mode, start = self.blow.strike.mode, self.attacker.hex
        if not mode.cone:
            return Circle(self.center, max(mode.area - 1, blasts.blast_radius(self.blow.force.damage)))
        if self.attacker.character.is_round:  # Its range is counted from its edge.
            assert isinstance(self.blow.target, Figure)
            start = nearest_hexes(self.attacker, self.blow.target)[0]
        reach = mode.reach.yards[-1] if mode.reach else 0
        length = mode.range.maximum.yards(self.attacker.character.st) if mode.range else reach
        through = start.neighbor(self.attacker.facing) if self.center == start else self.center
        return Cone(start, through, length, mode.cone)

    @cached_property
    def fragments(self) -> Circle | None:
        radius = blasts.fragment_radius(self.blow.force.damage)
        return Circle(self.center, radius) if radius else None

    @property
    def templates(self) -> tuple[Template, ...]:
        return (self.template, self.fragments) if self.fragments else (self.template,)

    def landed(self, landing: Landing, die: int) -> "Blast":
        """Where it comes down, if the die for its direction shows this."""
        yards = self.scatter(landing)
        dq, dr = DIRECTIONS[blasts.scatter_facing(die, self.attacker.facing)]
        return replace(self, center=Hex(self.center.q + dq * yards, self.center.r + dr * yards))

    def scatter(self, landing: Landing) -> int:
        return blasts.scatter_yards(landing.off_by, distance_to(self.attacker, self.center))

    def threatened(self, battle: Battle) -> list[Figure]:
        """All whom it or its fragments can reach where they stand, in the order of placing."""
        ids = {victim.id for template in self.templates for victim in victims(battle, template)}
        return [figure for figure in battle.figures if figure.id in ids and not self.spares(figure)]

    def spares(self, figure: Figure) -> bool:
        """A cone does not strike the one at its tip."""
        return figure.id == self.attacker.id and self.shape == "cone"

    def exposure(self, battle: Battle, figure: Figure) -> "Exposure":
        fragments = self.fragments
        return Exposure(
            exposure(battle.map, self.template, figure.hexes),
            exposure(battle.map, fragments, figure.hexes) if fragments else None,
        )

    def hit(self, victim: Figure, yards: int) -> Hit | None:
        """What strikes a victim so far from the center. None if the mode has no damage of its own."""
        blow, mode, force = self.blow, self.blow.strike.mode, self.blow.force
        if mode.damage is None:
            return None
        if mode.cone:  # The hex only gives a cone its direction, so each victim has its own range.
            is_far = is_past_half_range(self.attacker, mode, yards, blow.rules)
            force = force._replace(halved_by="range" if is_far else None)
        return blasts.area_hit(victim, force, blow.rules, 0 if mode.cone or yards < mode.area else yards)

    def dodge(self, victim: Figure) -> Defense:
        """The blow's own target dives as it defends, and so before it has dropped or fallen."""
        threat, target = Threat(self.blow.strike.weapon, self.blow.strike.mode), self.blow.target
        return defenses(
            target if target.id == victim.id else victim, threat, self.blow.rules, {"dive": blasts.DIVE_BONUS}
        )[0]

    def can_dive(self, victim: Figure) -> bool:
        return victim.id != self.attacker.id and not self.dodge(victim).why_not

    def dives(self, victim: Figure) -> bool:
        """Whether it tries to, if it is reached."""
        orders = self.blow.orders
        if victim.id in orders.divers:
            return True
        return orders.all_dive and victim.id not in orders.non_divers and self.can_dive(victim)

    def dive_pd(self, victim: Figure) -> int:
        rules, kind = self.blow.rules, self.blow.force.damage.type
        armor = protection(victim, "torso", kind, rules)[0] if rules.book.passive_defense else 0
        return armor + shield_pd(victim, rules, "front")

    def leaps(self, battle: Battle, figures: Iterable[Figure]) -> dict[str, Figure]:
        """By id, those of these figures who dive, each where a success takes it.

        All leap at once, so each keeps out of the hexes that those before it make for, whatever they roll.
        """
        found: dict[str, Figure] = {}
        for figure in figures:
            if self.dives(figure) and self.exposure(battle, figure) != MISSED:
                found[figure.id] = self._dived(battle, figure, found.values())
        return found

    def _dived(self, battle: Battle, victim: Figure, earlier: Collection[Figure]) -> Figure:
        """In the free neighboring hex that is safest, or where it is if it has nowhere to go."""
        if victim.is_in_hold or why_not_step(victim, battle.rules):
            return victim
        known = known_figures(battle, victim)
        taken, now = occupancy(known), self.exposure(battle, victim).safety
        ids = {figure.id for figure in known} if earlier else ()
        claimed = {place for other in earlier if other.id in ids for place in other.hexes}
        claimed -= set(victim.hexes)
        steps = [
            moved
            for moved in (victim.but(hex=at) for at in steps_back(battle.map, victim.hex, victim.facing))
            if taken.is_clear_for(victim, moved.hexes)
            and claimed.isdisjoint(moved.hexes)
            and fits(battle, victim, moved.hex)
            and self.exposure(battle, moved).safety >= now
        ]
        return max(steps, key=lambda moved: self.exposure(battle, moved).safety, default=victim)


class Exposure(NamedTuple):
    """The yards at which the blast and its fragments reach a figure. None: they do not."""

    blast: int | None
    fragments: int | None

    @property
    def safety(self) -> tuple[float, ...]:
        return tuple(float("inf") if yards is None else yards for yards in self)


MISSED = Exposure(None, None)


@frozen
class Detonation:
    battle: Battle
    center: Hex
    hexes: tuple[Hex, ...]
    facts: tuple[Fact, ...]  # of the scatter and the damage roll, which belong to the attack's own event
    events: tuple[Event, ...]  # one for each victim
    wounds: dict[str, tuple[Wound, ...]]  # by the victim's id


def why_not_dive(blow: Blow, battle: Battle) -> Msg | None:
    if blow.orders.divers and not blow.strike.mode.spreads:
        return Msg("there is diving only from a blast, an area or a cone")
    blast, divers = Blast.aimed(blow, battle), filter(None, map(battle.find, blow.orders.divers))
    return next(filter(None, (blast.dodge(diver).why_not for diver in divers)), None)


def detonate(battle: Battle, table: Table, aimed: Blast, landing: Landing) -> Detonation:
    """Each hit of a burst goes off in the same place. A miss goes off once."""
    blow, attacker, blast = aimed.blow, aimed.attacker, aimed
    if yards := aimed.scatter(landing):
        blast = aimed.landed(landing, table.roll("scatter", attacker.id, as_rolled, dice=1))
        table.note(Scatters(attacker.id, yards))
    # The dice are rolled even for nobody, or the players could tell when somebody unseen is there.
    count = max(1, landing.hits) if blow.strike.mode.damage else 0
    amounts = [
        blasts.roll_for_all(table, attacker.id, blow.force.damage.dice, blow.rules) for _ in range(count)
    ]
    facts, events, wounds, struck = table.take_facts(), [], {}, []
    # One blow calls for one Will roll, and a target that defended has made it.
    defender = blow.target.id if blow.tries and landing.defenses else None
    threatened = blast.threatened(battle)
    leaps = blast.leaps(battle, threatened)
    for victim in threatened:
        if leap := leaps.get(victim.id):
            victim = _dive(table, blast, victim, leap)
        exposed = blast.exposure(battle, victim)
        victim, wounds[victim.id] = _strike(table, blast, victim, exposed, amounts)
        injury = sum(wound.injury for wound in wounds[victim.id])
        if (leap or injury) and victim.id != defender:
            victim = distract(table, victim)
        headline = Caught(blast.shape, injury, exposed.fragments if exposed.blast is None else exposed.blast)
        events.append(event(battle, headline, None, victim, table.take_facts()))
        struck.append(victim)
    hexes = tuple(covered_hexes(battle.map, blast.template))
    return Detonation(settle(battle, table, *struck), blast.center, hexes, facts, tuple(events), wounds)


def _dive(table: Table, blast: Blast, victim: Figure, leap: Figure) -> Figure:
    dodge, pd = blast.dodge(victim), blast.dive_pd(victim)
    table.note(Defends(victim.id, "dodge", dodge.score.base, pd, dodge.score.modifiers))
    has_dodged = table.roll("defense", victim.id, defense_outcome, dodge.active + pd) == "holds"
    moved = leap if has_dodged else victim
    table.note(Dives(victim.id, gets_away=moved.hex != victim.hex))
    return fall(table, moved.but(aim=None))


def _strike(
    table: Table, blast: Blast, victim: Figure, exposed: Exposure, amounts: list[Amount]
) -> tuple[Figure, tuple[Wound, ...]]:
    """The blast, its follow-up, and then the fragments."""
    blow, rules = blast.blow, blast.blow.rules
    blown: list[Wound] = []
    cuts: list[Wound] = []
    after = None
    if exposed.blast is not None:
        if hit := blast.hit(victim, exposed.blast):
            for amount in amounts:
                victim, wound = blasts.deal(table, victim, hit, amount, rules)
                blown.append(wound)
        injury = sum(wound.injury for wound in blown)
        victim, after = follow_up(
            table, blast.attacker, blow.strike.weapon, blow.strike.mode, victim, injury, rules
        )
    if exposed.fragments is not None and (dice := blow.force.damage.fragments):
        for _ in amounts:
            victim, cut = blasts.throw_fragments(table, victim, dice, exposed.fragments, rules)
            cuts += [cut] if cut else []
    center = blast.template.center
    knock_back(table, blast.attacker.id, victim, [*blown, *cuts], rules, (center.q, center.r))
    return victim, (*blown, *([after] if after else []), *cuts)
