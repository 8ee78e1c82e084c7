"""The attack on the card: the GM's choices so far, and what the rules make of them."""

from dataclasses import replace
from typing import Any, Literal

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight.attacks import attack, usual_strike
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.fight.maneuvers import why_not_turn
from hexbattle.document.pending import Procedure
from hexbattle.messages import Msg, Refusal
from hexbattle.rules import hands
from hexbattle.rules.arms import Damage, Range, Reach
from hexbattle.rules.attack import Blow, judge
from hexbattle.rules.blow import DEFENSE_KEYS, defense_scores
from hexbattle.rules.defense import spend
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.exchange import second_blow
from hexbattle.rules.ranking import aims
from hexbattle.rules.situation import AllOut, Orders, Strike
from hexbattle.rules.table import Question, Slot, Table

Side = Literal["skill", "defense"]
_ROLL_ORDER = ("attack", "location", "side", *DEFENSE_KEYS, "critical", "damage")


class Draft:
    def __init__(self, battle: Battle, attacker_id: str, target_id: str) -> None:
        self._ids = attacker_id, target_id
        self._read(battle)
        self.orders = Orders(usual_strike(battle, self.attacker, self.target, self.situation))
        self.editing = 0  # which blow of a double attack the choices are for
        self.is_overruled = False
        self._is_weapon_chosen = False

    def follow(self, battle: Battle) -> None:
        """The battle has changed under the card. Choices stand as far as they still can."""
        self._read(battle)
        strike = self.orders.first
        kept = next((w for w in hands.arsenal(self.attacker, battle.rules) if w.id == strike.weapon.id), None)
        if not strike.weapon.id:
            pass  # an Other attack, which is on no sheet
        elif self._is_weapon_chosen and kept and strike.mode in kept.modes:
            strike = replace(strike, weapon=kept)
        else:
            usual = usual_strike(battle, self.attacker, self.target, self.situation)
            strike = replace(strike, weapon=usual.weapon, mode=usual.mode)
        if strike.at not in aims(self.target, battle.rules):
            strike = replace(strike, at="torso")
        self.orders, self.editing = replace(self.orders, first=strike, second=None), 0

    def _read(self, battle: Battle) -> None:
        self.battle = battle
        self.attacker, self.target = map(battle.figure, self._ids)
        self.situation = situation(battle, self.attacker, self.target)

    @property
    def strike(self) -> Strike:
        """The choices for the blow being edited."""
        return self.blow().strike if self.editing else self.orders.first

    def choose(self, **changes: Any) -> None:
        """Changes fields of `strike`."""
        strike = replace(self.strike, **changes)
        self.orders = (
            replace(self.orders, second=strike) if self.editing else replace(self.orders, first=strike)
        )
        self._is_weapon_chosen |= "mode" in changes

    def choose_all_out(self, all_out: AllOut | None) -> None:
        self.orders, self.editing = replace(self.orders, all_out=all_out, second=None), 0

    def modifiers(self, side: Side) -> dict[str, int]:
        """The GM's own."""
        return dict(self.orders.skill_modifiers if side == "skill" else self.orders.defense_modifiers)

    def set_modifier(self, side: Side, reason: str, value: int | None) -> None:
        """None gives the reason back to the program."""
        changed = {name: amount for name, amount in self.modifiers(side).items() if name != reason}
        changed |= {} if value is None else {reason: value}
        if side == "skill":
            self.orders = replace(self.orders, skill_modifiers=changed)
        else:
            self.orders = replace(self.orders, defense_modifiers=changed)

    def blow(self, index: int | None = None) -> Blow:
        """The blow being edited, or that one."""
        rules, orders, lie = self.battle.rules, self.orders, self.situation
        if not (self.editing if index is None else index):
            return judge(self.attacker, self.target, lie, orders, rules)
        # The second blow is shown as it stands if the first has drawn its defense.
        target = self.target
        for defense in self.blow(index=0).tries[:1]:
            target = spend(target, defense, rules).but(retreated=target.retreated or orders.first.retreat)
        return second_blow(self.attacker.but(aim=None), target, lie, orders, rules, force=False)

    @property
    def refusal(self) -> Msg | None:
        reason = why_not_turn(self.battle, self.attacker, may_wait=True) or self.blow(index=0).refusal
        return reason or (self.blow(index=1).refusal if self.orders.second else None)

    def procedure(self) -> Procedure:
        battle, orders, force, refusal = self.battle, self.orders, self.is_overruled, self.refusal

        def run(table: Table) -> Change:
            if refusal and not force:
                raise Refusal(refusal)
            return attack(battle, *self._ids, orders, table, force).change

        return run

    def rolls_after(self, asked: Question) -> list[Question]:
        """Those that are likely to follow, so that all the dice on the table can be typed in at once."""
        blow, index = self.blow(index=asked.slot.blow), asked.slot.blow
        if asked.slot.key not in _ROLL_ORDER or asked.slot.occurrence:
            return []
        attacker, target = self._ids
        is_random, dice = blow.at == "random", blow.force.damage.dice.count
        scores = defense_scores(blow, "torso" if blow.at == "random" else blow.at)
        rolls = [Question(Slot(index, attacker, "location"))] * is_random
        rolls += [
            Question(Slot(index, target, key), score=None if is_random else score)
            for key, score in zip(DEFENSE_KEYS, scores, strict=False)
        ]
        if blow.rules.damage == "rolled" and dice and blow.at != "weapon":
            rolls.append(Question(Slot(index, attacker, "damage"), dice))
        place = _ROLL_ORDER.index(asked.slot.key)
        return [roll for roll in rolls if _ROLL_ORDER.index(roll.slot.key) > place]

    def choose_other(self, name: str, skill: int, damage: Damage | None, span: Reach | Range) -> None:
        """An attack that is on no sheet: a stool, a fireball."""
        mode = Mode(
            damage=damage,
            reach=span if isinstance(span, Reach) else None,
            range=span if isinstance(span, Range) else None,
            reload=0,
        )
        mode = mode.but(skill_offset=skill - self.attacker.character.dx)
        weapon = Weapon(name=name or "Other attack", skill="DX", modes=(mode,), ammo=None)
        self.choose(weapon=weapon, mode=mode)
