"""The attack on the card: the GM's choices so far, and what the rules make of them."""

from dataclasses import replace
from typing import Any, Literal

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.attack_choices import attack_choices, with_choice
from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.choices import Choice, Value
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight.attacks import targets_of, usual_orders, usual_strike
from hexbattle.battle.fight.engagement import situation
from hexbattle.document.action_draft import ActionDraft
from hexbattle.document.pending import Procedure
from hexbattle.messages import Msg, Refusal, Term
from hexbattle.rules import hands
from hexbattle.rules.arms import Damage, Range, Reach
from hexbattle.rules.attack import Blow, why_not_reach
from hexbattle.rules.bursts import most_shots
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.exchange import blow_count, expected_blow
from hexbattle.rules.landing import DEFENSE_KEYS, defense_scores
from hexbattle.rules.options import OPTIONS, offered
from hexbattle.rules.ranking import aims
from hexbattle.rules.situation import Orders, Strike
from hexbattle.rules.table import Question, Slot, Table

Side = Literal["skill", "defense"]
_ROLL_ORDER = ("attack", "location", "side", *DEFENSE_KEYS, "critical", "damage")


class Draft:
    def __init__(self, battle: Battle, attacker_id: str, target_id: str) -> None:
        self._ids = attacker_id, target_id
        self._read(battle)
        self.orders = usual_orders(battle, self.attacker, self.target, self.situation)
        self.editing = 0  # which blow of a double attack the choices are for
        self.is_overruled = False
        self._is_weapon_chosen = self._is_part_chosen = False

    @property
    def figures(self) -> tuple[str, str]:
        return self._ids

    @property
    def blows(self) -> int:
        return blow_count(self.attacker, self.orders)

    @property
    def is_part_remembered(self) -> bool:
        """Whether the blow is aimed where the last one was, and the GM has not chosen that anew."""
        return not self._is_part_chosen and self.strike.at != "torso"

    def follow(self, battle: Battle, has_dice: bool) -> list[Msg]:
        """Until the GM chooses a weapon or rolls, it is the one that suits the changed battle."""
        self._read(battle)
        lost: list[Msg] = []
        first = self.orders.first
        first = self._carry_over(first, lost) if self._is_weapon_chosen or has_dice else self._usual(first)
        later = {
            n: self._still_aimed(self._carry_over(one, lost), lost) for n, one in self.orders.later.items()
        }
        self.orders = replace(self.orders, first=self._still_aimed(first, lost), later=later)
        self.editing = min(self.editing, self.blows - 1)
        return list(dict.fromkeys((*lost, *self._drop_options())))

    def _usual(self, strike: Strike) -> Strike:
        usual = usual_strike(self.battle, self.attacker, self.target, self.situation)
        return self._fitted(replace(strike, weapon=usual.weapon, mode=usual.mode))

    def _fitted(self, strike: Strike) -> Strike:
        """With no more shots than this mode can fire, and no part chosen for a blast."""
        if strike.shots and strike.shots >= most_shots(self.attacker, strike):
            strike = replace(strike, shots=None)
        return replace(strike, at="torso") if strike.mode.spreads else strike

    def _carry_over(self, strike: Strike, lost: list[Msg]) -> Strike:
        """With the same weapon and mode, as the sheet now has them."""
        if not strike.weapon.id:
            return strike  # An Other attack is on no sheet.
        owned = (w for w in hands.arsenal(self.attacker, self.battle.rules) if w.id == strike.weapon.id)
        for weapon in owned:
            named = [mode for mode in weapon.modes if mode.name == strike.mode.name]
            for mode in [strike.mode] if strike.mode in named else named:
                # Damage that the sheet does not give was typed on the card.
                mode = mode if mode.is_known else mode.but(damage=strike.mode.damage)
                return self._fitted(replace(strike, weapon=weapon, mode=mode))
        usual = self._usual(strike)
        names = {"old": Term(strike.weapon.name), "new": Term(usual.weapon.name)}
        lost.append(Msg("{old}: that attack is gone, so the card now has {new}.", **names))
        return usual

    def _still_aimed(self, strike: Strike, lost: list[Msg]) -> Strike:
        if strike.target and not self.battle.find(strike.target):
            lost.append(
                Msg("The target of a later blow is gone, so it goes to {name}.", name=self.target.name)
            )
            strike = replace(strike, target=None)
        if strike.at in aims(self.battle.find(strike.target) or self.target, self.battle.rules):
            return strike
        lost.append(Msg("The chosen part can no longer be aimed at, so the blow goes to the torso."))
        return replace(strike, at="torso")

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
        if "mode" in changes:
            strike = self._fitted(strike)
        if self.editing:
            self.orders = replace(self.orders, later={**self.orders.later, self.editing: strike})
        else:
            self.orders = replace(self.orders, first=strike)
        self._is_weapon_chosen |= "mode" in changes
        self._is_part_chosen |= "at" in changes
        self._drop_options()

    def aim_blow(self, target: str) -> None:
        """Turns the later blow that is being edited on this figure, with the defense that suits it."""
        at = (
            self.strike.at
            if self.strike.at in aims(self.battle.figure(target), self.battle.rules)
            else "torso"
        )
        self.choose(
            target=None if target == self.target.id else target,
            at=at,
            defense=None,
            second_defense=None,
            retreat=False,
        )

    def adopt(self, orders: Orders) -> None:
        """Takes orders that were made elsewhere, such as one of the best options."""
        self.orders, self.editing = orders, 0
        self._is_weapon_chosen = self._is_part_chosen = True

    def choices(self) -> tuple[Choice, ...]:
        return attack_choices(self.blow(index=0))

    def choose_option(self, key: str, value: Value) -> None:
        self.orders = with_choice(self.blow(index=0), key, value)
        self.editing = min(self.editing, self.blows - 1)
        self._drop_options()

    def _drop_options(self) -> list[Msg]:
        """Takes away those that no longer apply, such as a Rapid Strike with a bow, and names them."""
        if not self.orders.options:
            return []
        possible = set(offered(self.blow(index=0).occasion))
        lost = [name for name in self.orders.options if name not in possible]
        if lost:
            kept = {name: level for name, level in self.orders.options.items() if name in possible}
            self.orders = replace(self.orders, options=kept)
            later = {place: strike for place, strike in self.orders.later.items() if place < self.blows}
            self.orders, self.editing = replace(self.orders, later=later), min(self.editing, self.blows - 1)
        return [
            Msg("{option}: it is no longer possible, so it is off.", option=OPTIONS[name].title)
            for name in lost
        ]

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
        targets = targets_of(self.battle, self.attacker, self.target.id, self.orders)
        place = self.editing if index is None else index
        return expected_blow(self.attacker, targets, self.orders, self.battle.rules, place)

    @property
    def action(self) -> Attack:
        return Attack(*self._ids, orders=self.orders)

    def preparation(self) -> Action | None:
        """Until the GM has chosen a mode, any of the weapon's may bring the foe within reach."""
        strike = self.orders.first
        is_short = why_not_reach(self.attacker, strike.weapon, strike.mode, self.situation)
        wish = Attack(*self._ids) if is_short and not self._is_weapon_chosen else self.action
        return wish.preparation(self.battle)

    def procedure(self) -> Procedure:
        battle, action, force = self.battle, self.action, self.is_overruled
        refusal = next(filter(None, (self.blow(index).refusal for index in self.orders.later)), None)

        def run(table: Table) -> Change:
            if refusal and not force:
                raise Refusal(refusal)
            return action.perform(battle, table, force).change

        return run

    def rolls_after(self, asked: Question) -> list[Question]:
        blow, index = self.blow(index=asked.slot.blow), asked.slot.blow
        if asked.slot.key not in _ROLL_ORDER or asked.slot.occurrence:
            return []
        attacker, target = self.attacker.id, blow.target.id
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


def draft_of(battle: Battle, action: Action) -> Draft | ActionDraft:
    """The form that the card gives this action. An attack on an area is an action like any other."""
    if not (isinstance(action, Attack) and action.target):
        return ActionDraft(battle, action)
    if (spread := AttackArea.in_place_of(battle, action)) is not action:
        return ActionDraft(battle, spread)
    draft = Draft(battle, action.figure, action.target)
    if action.orders:
        draft.adopt(action.orders)
    return draft
