"""A character in a fight: wounds, conditions and what is in its hands. It knows nothing of the map."""

from functools import cache, lru_cache
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import Field

from hexbattle.memo import by_sheet, remembered
from hexbattle.model import Amount, Count, Integer, Model, Name
from hexbattle.rules.character import MOST_WEAPONS, Character
from hexbattle.rules.effects import Effect as Effect
from hexbattle.rules.effects import EffectKind as EffectKind
from hexbattle.rules.effects import Limb as Limb
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.spells import MOST_SPELLS_ON, Casting, SpellOn

Posture = Literal["standing", "kneeling", "sitting", "lying"]
DefenseKind = Literal["dodge", "block", "parry"]
Maneuver = Literal[
    "move",
    "attack",
    "move_and_attack",
    "all_out_attack",
    "all_out_defense",
    "ready",
    "aim",
    "evaluate",
    "feint",
    "change_posture",
    "concentrate",
    "wait",
    "do_nothing",
]
Hand = Literal["weapon", "shield"]
GripPart = Literal["torso", "arm", "leg", "neck"]
DEFENSE_KINDS: tuple[DefenseKind, ...] = get_args(DefenseKind)
LIMBS: tuple[Limb, ...] = get_args(Limb)
LEGS: frozenset[Limb] = frozenset({"near_leg", "far_leg", "foot"})
_NO_LIMBS: frozenset[Limb] = frozenset()
KIT = ("character", "gear", "effects", "grip", "missile", "name")  # the fields of `Fighter.kit`
MAX_EFFECTS = 200
MOST_HEALINGS = 1000
# A name for each casting of a healing spell on one patient since its last day of rest.
HealingSpells = Annotated[tuple[Name, ...], Field(max_length=MOST_HEALINGS)]


class WeaponState(Model):
    weapon: Name  # its id
    held: bool = False
    off_hand: bool = False
    readies: Count = 0  # Ready maneuvers that it needs
    reach: Count | None = None  # where a `*` weapon is gripped; None is its shortest
    fired: Count = 0  # shots since it was loaded
    reloading: Count = 0  # turns spent on it so far
    parries: Count = 0  # since the figure's last turn
    attacked: bool = False  # since the figure's last turn

    def with_changes(self, **changes: object) -> "WeaponState":
        """Equal states are mostly one object, so that what follows from them can be remembered."""
        return _state(**(self.__dict__ | changes))


_state = lru_cache(maxsize=4096)(WeaponState.model_construct)


@by_sheet
def gear_of(*states: WeaponState) -> tuple[WeaponState, ...]:
    return states


class Focus(Model):
    """A foe that is aimed at, evaluated or feinted."""

    target: Name  # its id
    amount: Count  # turns spent, or a feint's margin


class Grip(Model):
    """A hold on another figure."""

    target: Name  # its id
    at: GripPart = "torso"
    # There are none if the GM has allowed a hold without a free hand.
    hands: Annotated[tuple[Hand, ...], Field(max_length=2)] = ("weapon", "shield")
    pins: bool = False


def focus_on(focus: Focus | None, target_id: str) -> int:
    """What an Aim, an Evaluate or a Feint comes to against this target."""
    return focus.amount if focus and focus.target == target_id else 0


class Fighter(Model):
    id: Name = ""
    name: Name
    character: Character
    lost: Annotated[int, Field(ge=-10_000_000, le=10**12)] = 0  # HP
    fatigue: Count = 0  # points spent
    posture: Posture = "standing"
    stunned: bool = False
    unconscious: bool = False
    collapsed: bool = False  # it is unconscious for want of FP
    dead: bool = False
    surprised: bool = False
    fallen: bool = False  # it lies at the bottom of a drop, out of the fight
    shock: Annotated[Integer, Field(ge=0, le=10**12)] = 0  # HP lost since its last turn
    shock_doubled: bool = False  # by a critical, which also lifts the cap
    effects: Annotated[tuple[Effect, ...], Field(max_length=MAX_EFFECTS)] = ()

    # These stand until its next turn begins.
    maneuver: Maneuver | None = None
    guard: DefenseKind | None = None  # fourth edition's All-Out Defense with +2 to this
    blocks: Count = 0
    parries: Count = 0
    retreated: bool = False
    retreated_from: Name | None = None  # that attacker's id
    has_tumbled: bool = False  # has tried an acrobatic dodge

    grip: Grip | None = None
    # These follow from the others' grips, so they are not saved: see `battle.holds`.
    held_by: tuple[Name, ...] = Field(default=(), exclude=True)  # ids
    pinned: bool = Field(default=False, exclude=True)
    casting: Casting | None = None
    missile: Weapon | None = None  # a spell in its hand
    spells_on: Annotated[tuple[SpellOn, ...], Field(max_length=MOST_SPELLS_ON)] = ()
    healed_by: HealingSpells = ()
    had_first_aid: bool = False  # since the last fight ended
    fight_fatigue: Count = 0  # the FP that the last fight cost, until they are charged or it rests

    aim: Focus | None = None
    evaluate: Focus | None = None
    feint: Focus | None = None
    gear: tuple[WeaponState, ...] | None = None  # None: the first weapon is ready and loaded
    shield_ready: bool = True
    # Both are noted when it first loses or gains a weapon, which must change neither its turn nor its sheet.
    first_weapons_weight: Amount | None = None
    weapon_order: Annotated[tuple[Name, ...], Field(max_length=2 * MOST_WEAPONS)] = ()  # ids

    @property
    def is_down(self) -> bool:
        return self.dead or self.unconscious

    @property
    def is_in_hold(self) -> bool:
        """Whether it holds somebody or is held."""
        return bool(self.grip or self.held_by)

    def has_effect(self, kind: EffectKind) -> bool:
        return bool(self.effects) and any(effect.kind == kind for effect in self.effects)

    @property
    def is_blind(self) -> bool:
        return self.character.has("blind") or self.has_effect("blinded")

    @property
    def crippled(self) -> frozenset[Limb]:
        if not self.effects:
            return _NO_LIMBS
        return frozenset(effect.limb for effect in self.effects if effect.kind == "crippled" and effect.limb)

    @property
    def states(self) -> tuple[WeaponState, ...]:
        return _first_gear(self.character) if self.gear is None else self.gear

    def state(self, weapon: Weapon) -> WeaponState:
        for state in self.gear or self.states:
            if state.weapon == weapon.id:
                return state
        return _stowed(weapon.id)

    def with_state(self, weapon: Weapon, **changes: object) -> Self:
        return self.but(gear=_gear_with(self.states, weapon.id, **changes))

    @property
    def kit(self) -> "Fighter":
        """With only what its hands depend on. Equal kits are mostly one object, and so fit for a cache."""
        asked, kit = _last_kit[0]
        if asked is not self or kit is None:
            effects = self.effects and _same_effects(self.effects)
            kit = _kit(self.character, self.gear, effects, self.grip, self.missile, self.name)
            _last_kit[0] = self, kit
        return kit

    @property
    def held(self) -> tuple[Weapon, ...]:
        """The weapons in its hands, ready or not."""
        return _held(self.character, self.gear or self.states)

    def without_aim(self) -> Self:
        return self.but(aim=None) if self.aim else self

    def with_effect(self, effect: Effect) -> Self:
        """A named one takes the place of one of the same name. Blindness spoils an Aim."""
        if effect.kind not in ("named", "eye_blinded") and effect in self.effects:
            return self
        kept = [old for old in self.effects if not (effect.name and effect.renews(old))]
        aim = None if effect.kind == "blinded" else self.aim
        return self.but(effects=(*kept, effect)[-MAX_EFFECTS:], aim=aim)


# One choice asks for the same fighter's several times over.
_last_kit: list[tuple[Fighter | None, Fighter | None]] = [(None, None)]


@remembered()
def _first_gear(character: Character) -> tuple[WeaponState, ...]:
    first = next((w for w in character.weapons if not w.stowed and not w.natural), None)
    return (WeaponState(weapon=first.id, held=True),) if first else ()


@remembered(kept=4096)
def _gear_with(gear: tuple[WeaponState, ...], weapon_id: str, **changes: object) -> tuple[WeaponState, ...]:
    state = next((state for state in gear if state.weapon == weapon_id), _stowed(weapon_id))
    return gear_of(*(other for other in gear if other.weapon != weapon_id), state.with_changes(**changes))


@by_sheet
def _held(character: Character, gear: tuple[WeaponState, ...]) -> tuple[Weapon, ...]:
    ids = [state.weapon for state in gear if state.held]
    return tuple(weapon for weapon in character.weapons if weapon.id in ids)


@by_sheet
@lru_cache(maxsize=1024)
def _same_effects(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return effects


@by_sheet
def _kit(
    character: Character,
    gear: tuple[WeaponState, ...] | None,
    effects: tuple[Effect, ...],
    grip: Grip | None,
    missile: Weapon | None,
    name: str,
) -> Fighter:
    return _blank().but(
        character=character, gear=gear, effects=effects, grip=grip, missile=missile, name=name
    )


@cache
def _blank() -> Fighter:
    return Fighter(name="", character=Character())


@lru_cache(maxsize=1024)
def _stowed(weapon_id: str) -> WeaponState:
    return WeaponState(weapon=weapon_id)


# Procedures give back the kind of fighter that they were given.
F = TypeVar("F", bound=Fighter)
