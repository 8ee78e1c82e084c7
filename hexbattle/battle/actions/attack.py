"""Attacking a figure with a weapon, in any of the attack maneuvers."""

from collections.abc import Collection
from typing import Literal

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import OneOf, Option
from hexbattle.battle.actions.focus import Aim
from hexbattle.battle.actions.moving import MoveUp
from hexbattle.battle.actions.outcome import Chances, Outcome
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.attacks import attack, targets_of, usual_orders
from hexbattle.battle.fight.blast_odds import blow_odds
from hexbattle.battle.fight.blasts import Blast
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.fight.knockback import edge_warning
from hexbattle.battle.fight.maneuvers import why_not_turn
from hexbattle.battle.fight.templates import covered_hexes
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Refusal, Term
from hexbattle.rules import hands
from hexbattle.rules.attack import Blow, judge, why_not_reach
from hexbattle.rules.exchange import blow_count, expected_blow
from hexbattle.rules.knockback import most_knockback
from hexbattle.rules.situation import Orders, Strike
from hexbattle.rules.table import Table

RESULTS: dict[str, Literal["success", "defended", "failure"]] = {
    "hit": "success",
    "defended": "defended",
    "miss": "failure",
}
_LOWEST_ROLL = 3


def defense_choice(value: str | None) -> OneOf:
    """The target's defense, for any action that allows one. Its value is a `Strike`'s `defense`."""
    options = (
        Option(None, Msg("the best defense")),
        Option("dodge", Msg("dodge")),
        Option("parry", Msg("parry")),
        Option("block", Msg("block")),
        Option("none", Msg("no defense")),
    )
    return OneOf("defense", Msg("Defense"), value, options)


@frozen
class Attack(Action):
    orders: Orders | None = None  # None: its usual blow at that target

    key = "attack"
    name = Msg("Attack")
    icon = "attack"
    aims_at = "figure"
    maneuver = "attack"

    def orders_in(self, battle: Battle) -> Orders:
        if self.orders:
            return self.orders
        attacker, target = self.actor(battle), self.subject(battle)
        return usual_orders(battle, attacker, target, situation(battle, attacker, target))

    def blow(self, battle: Battle) -> Blow:
        """The first blow, judged."""
        attacker, target = self.actor(battle), self.subject(battle)
        return judge(
            attacker, target, situation(battle, attacker, target), self.orders_in(battle), battle.rules
        )

    @classmethod
    def choice_keys(cls) -> tuple[str, ...]:
        """Its choices are all in `orders`, which the card and the command line each have a form for."""
        return ()

    def title(self, battle: Battle) -> Msg:
        target = battle.find(self.target)
        return Msg("Attack {name}", name=target.name) if target else self.name

    def hexes(self, battle: Battle) -> Collection[Hex]:
        """Those of every blow that spreads, since an Extra Attack may be a dragon's breath."""
        if self.why_impossible(battle):
            return ()
        attacker, orders = self.actor(battle), self.orders_in(battle)
        weapons = (
            *attacker.character.weapons,
            *(one.weapon for one in (orders.first, *orders.later.values())),
        )
        if not any(mode.spreads for weapon in weapons for mode in weapon.modes):
            return ()
        targets = targets_of(battle, attacker, self.subject(battle).id, orders)
        blows = (
            expected_blow(attacker, targets, orders, battle.rules, n)
            for n in range(blow_count(attacker, orders))
        )
        blasts = (Blast.aimed(blow, battle) for blow in blows if blow.strike.mode.spreads)
        return [place for blast in blasts for place in covered_hexes(battle.map, blast.template)]

    def why_not_now(self, battle: Battle) -> Msg | None:
        return why_not_turn(battle, self.actor(battle), may_wait=True)

    def obstacle(self, battle: Battle) -> Msg | None:
        if self.target == self.figure:
            return Msg("a figure cannot attack itself")
        strike = self.orders_in(battle).first
        if not strike.mode.is_known:
            return Msg("{weapon}: its damage is not known", weapon=Term(strike.weapon.name))
        return None

    def warning(self, battle: Battle) -> Msg | None:
        if not (battle.rules.knockback and battle.map.terrain.drop):
            return None
        blow, target = self.blow(battle), self.subject(battle)
        yards = most_knockback(target, blow.force, battle.rules, blow.volley.most_hits)
        return edge_warning(battle, self.actor(battle), target, yards)

    def refusal(self, battle: Battle) -> Msg | None:
        return self.blow(battle).refusal

    def preparation(self, battle: Battle) -> Action | None:
        """A Ready that the weapon waits for, a walk to or toward the foe, or an Aim for a hopeless shot."""
        if battle.find(self.target) is None:
            return None
        attacker, blow = self.actor(battle), self.blow(battle)
        weapon, mode = blow.strike.weapon, blow.strike.mode
        if ready := Ready.before_using(battle, attacker, weapon, blow.situation.yards):
            return ready
        if why_not_reach(attacker, weapon, mode, blow.situation):
            modes = dict.fromkeys((mode,) if self.orders else (mode, *weapon.modes))
            strikes = (Strike(weapon, m) for m in modes if not hands.why_not_ready(attacker, weapon, m))
            return MoveUp(self.figure, self.target, strikes=tuple(strikes)).or_advance(battle)
        is_hopeless = not mode.is_melee and blow.skill.total < _LOWEST_ROLL
        may_aim = is_hopeless and not attacker.has_acted and not attacker.is_blind
        if may_aim and not hands.why_not_ready(attacker, weapon, mode):
            return Aim(self.figure, self.target)
        return None

    def perform_if_allowed(self, battle: Battle, table: Table) -> Outcome | None:
        """Striking judges the blow anyway, before any die, and judging is most of an attack's work."""
        if self.why_impossible(battle) or self.why_not_now(battle) or self._why_not_maneuver(battle):
            return None
        try:
            return self._done(battle, table, force=False)
        except Refusal:
            return None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        done = attack(battle, self.figure, self.subject(battle).id, self.orders_in(battle), table, force)
        results = [struck.landing.result for struck in done.blows]
        return Outcome(done.change, "success" if "hit" in results else RESULTS[results[0]])

    def chances(self, battle: Battle) -> Chances:
        """Those of the first blow."""
        found = blow_odds(battle, self.blow(battle))
        return Chances({RESULTS[result]: found.chance(result) for result in found.results}, found.injury)
