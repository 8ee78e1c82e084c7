"""Shoving and slamming a foe, and what they share with a grapple."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import RESULTS, defense_choice
from hexbattle.battle.actions.choices import Amount, Choice, Switch
from hexbattle.battle.actions.moving import Advance, MoveUp
from hexbattle.battle.actions.outcome import Chances, Outcome, Result, chances_of, injury_chances
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fight.aftermath import settle, steps_taken
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.fight.knockback import edge_warning
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Wrestled
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.closing import RunUp, run_up
from hexbattle.battle.occupancy import distance
from hexbattle.battle.sight.knowledge import known_figures
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.rules import bodily, derived
from hexbattle.rules.attack import Blow, why_not_reach
from hexbattle.rules.concentration import distract
from hexbattle.rules.consequences import Push
from hexbattle.rules.damage import hurt
from hexbattle.rules.defense import has_second_try
from hexbattle.rules.exchange import stray_blow
from hexbattle.rules.knockback import knockback_yards, most_knockback
from hexbattle.rules.landing import Landing, land
from hexbattle.rules.score import Score
from hexbattle.rules.situation import Situation, Strike
from hexbattle.rules.table import Table
from hexbattle.rules.wrestling import Contest, collide, overbear

# From the attacker, its foe and the headline as the rolls leave them, to the three as the move does.
Sequel = Callable[[Figure, Figure, Wrestled], tuple[Figure, Figure, Wrestled]]

_MOST_MODIFIER = 30
_LONG_BOWL = 5  # yards: a contest of ST seldom knocks its loser farther


def wrestled(battle: Battle, table: Table, figure: Figure, foe: Figure, headline: Wrestled) -> Outcome:
    """The outcome of a move between these two, who are given as it leaves them."""
    told = event(battle, headline, figure, foe, table.take_facts())
    after = settle(battle, table, figure, foe)
    label = Msg("Close combat: {name} and {target}", name=figure.name, target=foe.name)
    paths = steps_taken(battle, after, (figure.id, foe.id))
    return Outcome(Change(label, after, (told,), paths), headline.result)


def told_contest(contest: Contest) -> Msg:
    return Msg("A contest: {own} against {other}.", own=contest.score.total, other=contest.resistance.total)


@frozen
class _CloseIn(MoveUp):
    """The walk before a contest, which takes no penalty for running."""

    def label(self, battle: Battle) -> Msg:
        return self.name


@frozen
class BodyAttack(Action):
    """An attack with the body itself, on a foe within a yard."""

    defense: str | None = None
    second_defense: str | None = None
    retreat: bool = False
    modifier: int = 0  # the GM's, to the attack roll

    aims_at = "figure"
    maneuver = "attack"
    skills: ClassVar[tuple[str, ...]]  # the best of which it is made with

    def targets(self, battle: Battle) -> list[Figure]:
        """Its foes, and then any bystander or beaten foe beside it."""
        figure, foes = self.actor(battle), super().targets(battle)
        near = [
            f for f in known_figures(battle, figure) if f.side != figure.side and distance(figure, f) <= 1
        ]
        others = [other for other in near if not (other.is_foe_of(figure) and other.is_fighting)]
        return sorted([*foes, *others], key=lambda other: distance(figure, other))

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        foe = battle.find(self.target)
        if foe is None or not self.is_rolled_to_hit(battle):
            return ()
        second = replace(defense_choice(self.second_defense), key="second_defense", name=Msg("Second try"))
        return (
            defense_choice(self.defense),
            *([second] if has_second_try(foe, battle.rules) else []),
            Switch("retreat", Msg("Retreat"), self.retreat),
            Amount("modifier", Msg("Modifier"), self.modifier, -_MOST_MODIFIER, _MOST_MODIFIER),
        )

    def score(self, battle: Battle) -> Score | None:
        is_rolled = battle.find(self.target) and not self.obstacle(battle) and self.is_rolled_to_hit(battle)
        return self.blow(battle).skill if is_rolled else None

    def obstacle(self, battle: Battle) -> Msg | None:
        return Msg("a figure cannot attack itself") if self.target == self.figure else None

    def refusal(self, battle: Battle) -> Msg | None:
        foe = self.subject(battle)
        if foe.character.has("diffuse"):
            return Msg("{name} is Diffuse, and cannot be held, shoved or slammed", name=foe.name)
        return self.blow(battle).refusal if self.is_rolled_to_hit(battle) else self._why_out_of_reach(battle)

    def preparation(self, battle: Battle) -> Action | None:
        """A walk up to the foe."""
        if battle.find(self.target) is None or not self._why_out_of_reach(battle):
            return None
        up = MoveUp if self.is_rolled_to_hit(battle) else _CloseIn
        return up(self.figure, self.target, strikes=(self.strike(battle),)).or_advance(battle)

    def chances(self, battle: Battle) -> Chances | None:
        blow = self.blow(battle)
        return chances_of(lambda table: RESULTS[land(table, blow).result])

    @abstractmethod
    def is_rolled_to_hit(self, battle: Battle) -> bool:
        """Whether it is an attack roll against a defense here, and no contest."""

    def strike(self, battle: Battle) -> Strike:
        return bodily.body_strike(self.actor(battle), self.skills)

    def penalties(self) -> dict[str, int]:
        return {"free": self.modifier}

    def situation(self, battle: Battle) -> Situation:
        return situation(battle, self.actor(battle), self.subject(battle))

    def blow(self, battle: Battle) -> Blow:
        strike = replace(
            self.strike(battle),
            defense=self.defense,
            second_defense=self.second_defense,
            retreat=self.retreat,
        )
        figure, foe = self.actor(battle), self.subject(battle)
        return bodily.body_blow(figure, foe, self.situation(battle), strike, self.penalties(), battle.rules)

    def begun(self, battle: Battle) -> Figure:
        figure = super().begun(battle).but(aim=None, evaluate=None)
        has_run = battle.rules.limits_maneuvers and figure.steps > 1
        return figure.but(maneuver="move_and_attack") if has_run else figure

    def attempt(self, battle: Battle, table: Table, sequel: Sequel) -> Outcome:
        """The attack, the defense and the sequel. A miss at one of a hold is rolled again at the other."""

        def roll(now: Battle, figure: Figure, blow: Blow) -> tuple[Outcome, Landing]:
            figure, foe, landing = bodily.lay_hands(
                table, figure, now.figure(blow.target.id), blow, now.rules
            )
            figure, foe, headline = sequel(figure, foe, _headline(self.key, blow, landing))
            if headline.injury or (blow.tries and landing.defenses):
                foe = distract(table, foe)
            return wrestled(now, table, figure, foe, headline), landing

        blow = self.blow(battle)
        first, landing = roll(battle, self.begun(battle), blow)
        other = battle.find(blow.situation.entangled)
        if other is None or landing.result != "miss" or landing.grade == "fumble":
            return first
        again, missed = stray_blow(blow, other, self.at_figure(other.id).situation(battle)), first.change
        second, _ = roll(missed.battle, self.actor(missed.battle), again)
        return replace(first, change=_after(missed, second.change))

    def _why_out_of_reach(self, battle: Battle) -> Msg | None:
        strike = self.strike(battle)
        return why_not_reach(self.actor(battle), strike.weapon, strike.mode, self.situation(battle))


def _chance_to_lead(contest: Contest, by: int) -> Fraction:
    chances = chances_of(lambda table: "success" if contest.lead(table) >= by else "failure")
    assert chances
    return chances.success


def _after(earlier: Change, later: Change) -> Change:
    return replace(later, events=earlier.events + later.events, paths=earlier.paths + later.paths)


def _headline(move: str, blow: Blow, landing: Landing) -> Wrestled:
    is_stopped = landing.result == "defended" and blow.tries
    by = blow.tries[len(landing.defenses) - 1].kind if is_stopped else None
    return Wrestled(move, RESULTS[landing.result], by=by)


@frozen
class Shove(BodyAttack):
    key = "shove"
    name = Msg("Shove")
    icon = "shove"
    meaning = Msg("Pushes a neighbor back, and injures nothing.")
    skills = ("DX",)

    def is_rolled_to_hit(self, battle: Battle) -> bool:
        return True

    def strike(self, battle: Battle) -> Strike:
        return bodily.body_strike(self.actor(battle), self.skills, damage="thr")

    def warning(self, battle: Battle) -> Msg | None:
        figure, foe = self.actor(battle), self.subject(battle)
        most = 2 * derived.thrust(figure.character, battle.rules).full
        return edge_warning(battle, figure, foe, knockback_yards(foe, most, battle.rules))

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        def push(figure: Figure, foe: Figure, headline: Wrestled) -> tuple[Figure, Figure, Wrestled]:
            if headline.result == "success" and (
                yards := bodily.shove_yards(table, figure, foe, battle.rules)
            ):
                table.cause(Push(foe.id, figure.id, yards))
            return figure, foe, headline

        return self.attempt(battle, table, push)


@frozen
class Slam(BodyAttack):
    key = "slam"
    name = Msg("Slam")
    icon = "slam"
    meaning = Msg("Runs up to a foe and into it, to knock it down. A longer run hits harder.")
    skills = ("DX", "Brawling")

    def is_rolled_to_hit(self, battle: Battle) -> bool:
        return battle.rules.book.slam_by == "attack"

    def targets(self, battle: Battle) -> list[Figure]:
        return [other for other in super().targets(battle) if not other.is_down]

    def hexes(self, battle: Battle) -> Collection[Hex]:
        run = self._run(battle)
        return [step.hex for step in run.way] if run else ()

    def warning(self, battle: Battle) -> Msg | None:
        run = self._run(battle)
        assert run
        there, yards = run.change.battle, _LONG_BOWL
        if self.is_rolled_to_hit(battle):
            yards = most_knockback(self.subject(there), self._collision(run).on_foe.force, battle.rules)
        return edge_warning(there, self.actor(there), self.subject(there), yards)

    def why_not(self, battle: Battle, any_turn: bool = False) -> Msg | None:
        """The list asks this about several foes, and one beyond its whole Move needs no search for a way."""
        figure, foe = self.actor(battle), battle.find(self.target)
        most = max(1, derived.move(figure, battle.rules)) + 1
        if foe and (yards := distance(figure, foe)) > most:
            return Msg("{yards} yd away; a slam reaches {most} yd", yards=yards, most=most)
        return super().why_not(battle, any_turn)

    def obstacle(self, battle: Battle) -> Msg | None:
        if self.target != self.figure and self._run(battle) is None:
            return movement.no_way(self.actor(battle))
        return super().obstacle(battle)

    def refusal(self, battle: Battle) -> Msg | None:
        figure, foe, run = self.actor(battle), self.subject(battle), self._run(battle)
        assert run
        if distance(figure, foe) == 0:
            return Msg("there is no room for a slam within one hex")
        if foe.is_down and not self.is_rolled_to_hit(battle):
            return Msg("{name} is down, and can take no part in a contest", name=foe.name)
        too_far = movement.why_not_walk(battle, figure, run.way) if run.way else None
        return too_far or super().refusal(run.change.battle)

    def preparation(self, battle: Battle) -> Action | None:
        """The run is part of it, so only a foe beyond its Move takes a walk first."""
        run = self._run(battle)
        figure, advance = self.actor(battle), Advance(self.figure, self.target)
        is_too_far = run and run.way and movement.why_not_walk(battle, figure, run.way)
        return advance if is_too_far and not figure.has_acted and not advance.why_not(battle) else None

    def score(self, battle: Battle) -> Score | None:
        run = self._run(battle)
        return super().score(run.change.battle) if run else None

    def notes(self, battle: Battle) -> tuple[Msg, ...]:
        run = self._run(battle)
        if run is None:
            return ()
        if self.is_rolled_to_hit(battle):
            dealt, taken = (hit.force.damage.dice for hit in self._collision(run))
            return (Msg("It deals {dealt} crushing, and takes {taken}.", dealt=dealt, taken=taken),)
        figure, foe = self.actor(battle), self.subject(battle)
        dx, st = collide(figure, foe, battle.rules), overbear(figure, foe, run.hexes)
        then = Msg("Then one of ST: {own} against {other}.", own=st.score.total, other=st.resistance.total)
        return told_contest(dx), then

    def strike(self, battle: Battle) -> Strike:
        figure = self.actor(battle)
        return bodily.body_strike(figure, (*self.skills, *(["Shield"] if figure.character.shield else [])))

    def situation(self, battle: Battle) -> Situation:
        return replace(super().situation(battle), has_run=False, has_overrun=False, is_wild=False)

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        run = self._run(battle)
        assert run
        there, rules = run.change.battle, battle.rules

        def crash(figure: Figure, foe: Figure, headline: Wrestled) -> tuple[Figure, Figure, Wrestled]:
            if headline.result != "success":
                return figure, foe, headline
            figure, foe, wound = bodily.crash(
                table, figure, foe, self.at_figure(foe.id)._collision(run), rules
            )
            return figure, foe, replace(headline, injury=wound.injury)

        if self.is_rolled_to_hit(battle):
            done = self.attempt(there, table, crash)
        else:
            figure, foe, is_won = bodily.bowl_over(
                table, self.begun(there), self.subject(there), run.hexes, rules
            )
            done = wrestled(there, table, figure, foe, Wrestled(self.key, "success" if is_won else "failure"))
        return replace(done, change=_after(run.change, done.change))

    def chances(self, battle: Battle) -> Chances | None:
        run = self._run(battle)
        assert run
        there = run.change.battle
        figure, foe = self.actor(there), self.subject(there)
        if not self.is_rolled_to_hit(battle):
            # The two contests are walked apart: together they have a thousand branches.
            met = _chance_to_lead(collide(figure, foe, battle.rules), by=0)
            won = met * _chance_to_lead(overbear(figure, foe, run.hexes), by=1)
            results: dict[Result, Fraction] = {"success": won, "failure": 1 - won}
            return Chances({result: chance for result, chance in results.items() if chance})
        chances, blow, hit = super().chances(there), self.blow(there), self._collision(run).on_foe
        injury = injury_chances(
            lambda t: hurt(t, figure.id, hit).injury if land(t, blow).result == "hit" else 0
        )
        return chances and replace(chances, injury=injury)

    def _run(self, battle: Battle) -> RunUp | None:
        """None if it has no target, or no way to it."""
        foe = battle.find(self.target)
        return run_up(battle, self.actor(battle), foe) if foe else None

    def _collision(self, run: RunUp) -> bodily.Collision:
        """The foe's hex counts toward the velocity."""
        there = run.change.battle
        return bodily.collision(self.actor(there), self.subject(there), run.hexes + 1, there.rules)
