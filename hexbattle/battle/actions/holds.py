"""Grappling a foe, and all that either of the two can do in a hold."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import ClassVar, Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.bodily import BodyAttack, told_contest, wrestled
from hexbattle.battle.actions.choices import Choice, OneOf, Option
from hexbattle.battle.actions.outcome import Chances, Outcome, chances_of, injury_chances
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fight.maneuvers import why_not_maneuver
from hexbattle.battle.figure import BYSTANDERS, Figure
from hexbattle.battle.fitting import has_room
from hexbattle.battle.ground.barriers import is_step_blocked
from hexbattle.battle.headlines import Released, Wrestled
from hexbattle.battle.holds import shifted
from hexbattle.battle.moving import movement
from hexbattle.battle.occupancy import distance, nearest_hexes
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.rules import hands, wrestling
from hexbattle.rules.conditions import why_not_step
from hexbattle.rules.damage import amended, hurt, wound_of
from hexbattle.rules.fighter import Fighter, Grip, GripPart
from hexbattle.rules.injury import fall, suffer
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table
from hexbattle.rules.tolerance import tolerance
from hexbattle.rules.wrestling import GRIP_PARTS, TO_GRIP, Contest

# The command line names a limb as it does for a blow. In a hold it does not matter which of the two it is.
_LIMBS = {"arm": ("weapon_arm", "shield_arm"), "leg": ("near_leg", "far_leg")}


@frozen
class Grapple(BodyAttack):
    at: GripPart = "torso"

    key = "grapple"
    name = Msg("Grapple")
    icon = "grapple"
    meaning = Msg("Steps into a foe's hex and takes hold of it. It needs a free hand.")
    skills = wrestling.GRAPPLING_SKILLS

    def is_rolled_to_hit(self, battle: Battle) -> bool:
        return battle.rules.book.grapple_by == "attack" and _resists(self.subject(battle))

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        parts = tuple(Option(part, name, synonyms=_LIMBS.get(part, ())) for part, name in GRIP_PARTS.items())
        meaning = Msg("Only a foe who is held by the neck can be strangled.")
        return (OneOf("at", Msg("Hold by"), self.at, parts, meaning), *super().choices(battle))

    def penalties(self) -> dict[str, int]:
        return {"location": TO_GRIP[self.at]} | super().penalties()

    def is_a_walk_away(self, battle: Battle) -> bool:
        """Whether nothing but a short walk seems to stand in its way. No path is looked for."""
        figure, foe = self.actor(battle), battle.find(self.target)
        if foe is None or figure.has_acted or not hands.free_hands(figure):
            return False
        spent, limit = movement.allowance(battle, figure)
        return 0 < distance(figure, foe) - 1 <= limit - spent

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        foe = battle.find(self.target)
        if foe is None or self.is_rolled_to_hit(battle):
            return ()
        if not _resists(foe):
            return (Msg("{name} does not resist, so no roll is needed.", name=foe.name),)
        return (told_contest(wrestling.grapple(self.actor(battle), foe, battle.rules)),)

    def hexes(self, battle: Battle) -> Collection[Hex]:
        return [self._entered(battle)] if battle.find(self.target) else ()

    def refusal(self, battle: Battle) -> Msg | None:
        figure, foe = self.actor(battle), self.subject(battle)
        if not hands.free_hands(figure):
            return Msg("{name} has no free hand to grapple with", name=figure.name)
        if self.at in tolerance(foe.character.traits).lacks:
            return Msg("{name} has no such part", name=foe.name)
        if reason := super().refusal(battle):
            return reason
        start, end = nearest_hexes(figure, foe)
        fits = has_room(battle.map, figure.but(hex=self._entered(battle)).hexes)
        if start != end and (is_step_blocked(battle.map, start, end) or not fits):
            return movement.no_way(figure)
        return None if start == end else why_not_step(figure, battle.rules)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        def seize(figure: Figure, foe: Figure, headline: Wrestled) -> tuple[Figure, Figure, Wrestled]:
            if headline.result == "success":
                grip = Grip(target=foe.id, at=self.at, hands=hands.empty_hands(figure))
                figure, foe = figure.but(grip=grip), foe.but(aim=None)
            return self._stepped_in(battle, figure), foe, replace(headline, at=self.at)

        if self.is_rolled_to_hit(battle):
            return self.attempt(battle, table, seize)
        headline = Wrestled(self.key, "success" if self._wins(battle, table) else "failure")
        return wrestled(battle, table, *seize(self.begun(battle), self.subject(battle), headline))

    def chances(self, battle: Battle) -> Chances | None:
        if self.is_rolled_to_hit(battle):
            return super().chances(battle)
        return chances_of(lambda table: "success" if self._wins(battle, table) else "failure")

    def _wins(self, battle: Battle, table: Table) -> bool:
        figure, foe = self.actor(battle), self.subject(battle)
        return not _resists(foe) or wrestling.grapple(figure, foe, battle.rules).lead(table) > 0

    def _entered(self, battle: Battle) -> Hex:
        figure = self.actor(battle)
        return shifted(nearest_hexes(figure, self.subject(battle)), figure.hex)[-1]

    def _stepped_in(self, battle: Battle, figure: Figure) -> Figure:
        """Where maneuvers are limited, this is the one step of its attack."""
        place = self._entered(battle)
        if place != figure.hex and battle.is_turn_of(figure):
            figure = figure.but(began_at=figure.began_at or figure.hex)
            if battle.rules.limits_maneuvers:
                figure = figure.but(steps=max(1, figure.steps), moved=max(1, figure.moved))
        return figure.but(hex=place)


def _resists(foe: Figure) -> bool:
    return foe.side != BYSTANDERS and not foe.is_down and foe.status != "surrendered"


def _captive(battle: Battle, figure: Figure) -> Figure | None:
    return battle.find(figure.grip.target) if figure.grip else None


@frozen
class _OnCaptive(Action):
    """What a holder does to the one that it holds. There is no other target to choose."""

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id, figure.grip.target)] if figure.grip else []

    def obstacle(self, battle: Battle) -> Msg | None:
        figure, foe = self.actor(battle), battle.find(self.target)
        if figure.grip is None or foe is None:
            return Msg("{name} holds nobody", name=figure.name)
        if figure.grip.target != foe.id:
            return Msg("{name} is not holding {other}", name=figure.name, other=foe.name)
        return None


@frozen
class _Contested(Action):
    """A quick contest between the two of a hold, which a tie does not win."""

    maneuver = "attack"
    rated: ClassVar[Callable[[Fighter, Fighter, RuleSet], Contest]]

    def contest(self, battle: Battle) -> Contest:
        return type(self).rated(self.actor(battle), self.subject(battle), battle.rules)

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        return () if self.obstacle(battle) else (told_contest(self.contest(battle)),)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        lead = self.contest(battle).lead(table)
        figure, foe = self.after(table, self.begun(battle), self.subject(battle), lead)
        return wrestled(battle, table, figure, foe, Wrestled(self.key, "success" if lead > 0 else "failure"))

    def after(self, table: Table, figure: Figure, foe: Figure, lead: int) -> tuple[Figure, Figure]:
        """The two, once the figure has won the contest by so much."""
        return figure, foe

    def chances(self, battle: Battle) -> Chances | None:
        contest = self.contest(battle)
        return chances_of(lambda table: "success" if contest.lead(table) > 0 else "failure")


@frozen
class _Pressing(_Contested, _OnCaptive):
    """A contest that the holder starts."""

    @classmethod
    def urgent(cls, battle: Battle, figure: Figure) -> Self | None:
        foe = _captive(battle, figure)
        if foe is None or not (foe.is_foe_of(figure) and foe.is_fighting):
            return None
        action = cls(figure.id, foe.id)
        return None if action.refusal(battle) else action


@frozen
class Takedown(_Pressing):
    key = "takedown"
    name = Msg("Takedown")
    icon = "takedown"
    meaning = Msg("A contest to bring a held foe to the ground. A holder who loses it falls and lets go.")
    rated = wrestling.takedown

    def refusal(self, battle: Battle) -> Msg | None:
        foe = self.subject(battle)
        return None if foe.posture == "standing" else Msg("{name} is not standing", name=foe.name)

    def after(self, table: Table, figure: Figure, foe: Figure, lead: int) -> tuple[Figure, Figure]:
        if lead < 0:
            return fall(table, figure).but(grip=None), foe
        return figure, fall(table, foe) if lead else foe


@frozen
class Pin(_Pressing):
    key = "pin"
    name = Msg("Pin")
    icon = "pin"
    meaning = Msg(
        "A contest of ST against a held foe who is lying. Once pinned, it can only try to break free."
    )
    rated = wrestling.pin

    def refusal(self, battle: Battle) -> Msg | None:
        grip, foe = self.actor(battle).grip, self.subject(battle)
        if grip and grip.pins:
            return Msg("{name} is pinned already", name=foe.name)
        return None if foe.posture == "lying" else Msg("{name} must be taken down first", name=foe.name)

    def after(self, table: Table, figure: Figure, foe: Figure, lead: int) -> tuple[Figure, Figure]:
        if lead <= 0 or figure.grip is None:
            return figure, foe
        # One that the GM lets be pinned on its feet goes down with it.
        return figure.but(grip=figure.grip.but(pins=True)), fall(table, foe)


@frozen
class Strangle(_Pressing):
    key = "strangle"
    name = Msg("Strangle")
    icon = "strangle"
    meaning = Msg("A contest against a foe held by the neck. What it is won by is crushing damage.")
    rated = wrestling.strangle

    def refusal(self, battle: Battle) -> Msg | None:
        grip = self.actor(battle).grip
        if grip and grip.at == "neck":
            return None
        return Msg("{name} is not held by the neck", name=self.subject(battle).name)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        figure, foe, rules = self.begun(battle), self.subject(battle), battle.rules
        lead = self.contest(battle).lead(table)
        if lead <= 0:
            return wrestled(battle, table, figure, foe, Wrestled(self.key, "failure"))
        wound = amended(table, foe.id, hurt(table, figure.id, wrestling.strangling(foe, lead, rules)))
        foe = suffer(table, foe, wound, rules)
        return wrestled(battle, table, figure, foe, Wrestled(self.key, "success", injury=wound.injury))

    def chances(self, battle: Battle) -> Chances | None:
        contest, foe, chances = self.contest(battle), self.subject(battle), super().chances(battle)

        def injury(table: Table) -> int:
            lead = contest.lead(table)
            return wound_of(wrestling.strangling(foe, lead, battle.rules), lead).injury if lead > 0 else 0

        return chances and replace(chances, injury=injury_chances(injury))


@frozen
class BreakFree(_Contested):
    key = "break_free"
    name = Msg("Break free")
    icon = "break-free"
    meaning = Msg("A contest of ST against the holder.")
    rated = wrestling.break_free

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        """One for each holder, those who pin it first."""
        holders = sorted(map(battle.figure, figure.held_by), key=lambda one: not (one.grip and one.grip.pins))
        return [cls(figure.id, holder.id) for holder in holders]

    @classmethod
    def urgent(cls, battle: Battle, figure: Figure) -> Self | None:
        return next(iter(cls.offered(battle, figure))) if figure.held_by else None

    def obstacle(self, battle: Battle) -> Msg | None:
        figure, holder = self.actor(battle), battle.find(self.target)
        if holder is None or not figure.held_by:
            return Msg("nobody is holding {name}", name=figure.name)
        if holder.id not in figure.held_by:
            return Msg("{name} is not holding {other}", name=holder.name, other=figure.name)
        return None

    def after(self, table: Table, figure: Figure, foe: Figure, lead: int) -> tuple[Figure, Figure]:
        return figure, foe.but(grip=None) if lead > 0 else foe

    def _why_not_maneuver(self, battle: Battle) -> Msg | None:
        """It is the one thing that a pin does not forbid."""
        return why_not_maneuver(battle, self.actor(battle).but(pinned=False), "attack")


@frozen
class LetGo(_OnCaptive):
    key = "let_go"
    name = Msg("Let go")
    icon = "let-go"
    meaning = Msg("Ends the hold. It takes no time.")

    @classmethod
    def urgent(cls, battle: Battle, figure: Figure) -> Self | None:
        foe = _captive(battle, figure)
        return cls(figure.id, foe.id) if foe and foe.is_foe_of(figure) and foe.is_down else None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        figure = self.actor(battle)
        told = () if battle.setup else (event(battle, Released(), figure, self.subject(battle)),)
        label = Msg("Let go: {name}", name=figure.name)
        return Outcome(Change(label, battle.with_figures(figure.but(grip=None)), told))
