"""What a fighter can strike with, and how weapons leave its hands."""

from itertools import count

from hexbattle.memo import by_sheet, remembered
from hexbattle.messages import Msg, Term, counted
from hexbattle.rules import derived
from hexbattle.rules.arms import Damage, Reach
from hexbattle.rules.character import MOST_WEAPONS, Character
from hexbattle.rules.consequences import Drop
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.facts import WeaponBroke, WeaponDropped
from hexbattle.rules.fighter import F, Fighter, Hand, Limb, gear_of
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table

BARE_HANDS = "bare"
MISSILE = "spell"  # the id of a missile spell in hand
WEAPON_SIDE: frozenset[Limb] = frozenset({"weapon_arm", "weapon_hand"})
SHIELD_SIDE: frozenset[Limb] = frozenset({"shield_arm", "shield_hand"})
_RELOAD_TURNS = {"bow": 2, "sling": 2, "crossbow": 4}


@remembered(kept=64)
def bare_hands(rules: RuleSet) -> Weapon:
    punch = Damage("thr", Dice(0, rules.book.punch_adds), "cr")
    kick = Damage("thr", Dice(0), "cr")
    modes = (
        Mode(name="punch", damage=punch, reach=Reach((0,) if rules.tactical else (0, 1))),
        Mode(name="kick", damage=kick, reach=Reach((0, 1)), skill_offset=-2, can_parry=False),
    )
    return Weapon(id=BARE_HANDS, name="Bare hands", skill="DX", natural=True, modes=modes)


def at_hand(fighter: Fighter, rules: RuleSet) -> list[Weapon]:
    """A missile spell; what it holds, the main hand first; its natural attacks; and bare hands."""
    held = sorted(fighter.held, key=lambda weapon: fighter.state(weapon).off_hand)
    natural = [weapon for weapon in fighter.character.weapons if weapon.natural and weapon not in held]
    if fighter.missile:
        held.insert(0, fighter.missile)
    if not natural:
        return [*held, bare_hands(rules)]
    return [*held, *natural, *(_beside(natural, rules) if fighter.character.body == "humanoid" else [])]


def _beside(natural: list[Weapon], rules: RuleSet) -> list[Weapon]:
    """Bare hands, without the punch or the kick that the sheet has its own numbers for."""
    own = {name_id(mode.name or weapon.name) for weapon in natural for mode in weapon.modes}
    bare = bare_hands(rules)
    modes = tuple(mode for mode in bare.modes if mode.name not in own)
    return [] if not modes else [bare if modes == bare.modes else bare.but(modes=modes)]


def is_fists(weapon: Weapon) -> bool:
    """Bare hands, or the sheet's own punch."""
    return weapon.natural and any(name_id(mode.name or weapon.name) == "punch" for mode in weapon.modes)


def empty_hands(fighter: Fighter) -> tuple[Hand, ...]:
    """The sound ones that have no weapon or shield in them. A two-handed weapon can be carried in one."""
    weapons = [weapon for weapon in fighter.held if not weapon.natural]
    in_off_hand = sum(fighter.state(weapon).off_hand for weapon in weapons)
    is_taken: dict[Hand, object] = {
        "weapon": len(weapons) > in_off_hand or fighter.crippled & WEAPON_SIDE,
        "shield": in_off_hand or fighter.character.shield or fighter.crippled & SHIELD_SIDE,
    }
    return tuple(hand for hand, taken in is_taken.items() if not taken)


def free_hands(fighter: Fighter) -> tuple[Hand, ...]:
    """The empty ones that do not hold a foe."""
    return tuple(hand for hand in empty_hands(fighter) if not (fighter.grip and hand in fighter.grip.hands))


def why_hands_are_busy(fighter: Fighter, weapon: Weapon, mode: Mode, to_parry: bool = False) -> Msg | None:
    """A hand that holds a foe cannot strike or parry. A kick or a bite needs none."""
    if not (fighter.grip and fighter.grip.hands):
        return None
    is_fist = weapon.natural and (to_parry or "punch" in (name_id(weapon.name), name_id(mode.name)))
    if mode.two_handed or (is_fist and not free_hands(fighter)):
        return Msg("{name} has no hand to spare while holding a foe", name=fighter.name)
    return None


def armed(weapons: list[Weapon]) -> list[Weapon]:
    """These without bare hands, unless that is all there is."""
    return [weapon for weapon in weapons if weapon.id != BARE_HANDS] or weapons


def arsenal(fighter: Fighter, rules: RuleSet) -> list[Weapon]:
    """Those at hand, then the stowed ones."""
    near = at_hand(fighter, rules)
    return near + [weapon for weapon in fighter.character.weapons if weapon not in near]


def missile_mode(weapon: Weapon) -> Mode | None:
    return next((mode for mode in weapon.modes if mode.is_missile), None)


def is_usable(weapon: Weapon) -> bool:
    """Anything but a bow or a gun with nothing left to shoot."""
    return weapon.ammo != 0 or weapon.natural or missile_mode(weapon) is None


def reload_turns(weapon: Weapon, mode: Mode) -> int:
    if mode.reload is not None:
        return mode.reload
    return _RELOAD_TURNS.get(name_id(mode.skill or weapon.skill), 0 if weapon.natural else 1)


def reload_left(fighter: Fighter, weapon: Weapon) -> int:
    """Turns of reloading before it can shoot; 0 if it is loaded."""
    mode, state = missile_mode(weapon), fighter.state(weapon)
    if mode is None or state.fired < mode.shots or not reload_turns(weapon, mode):
        return 0
    return max(1, reload_turns(weapon, mode) - state.reloading)


def refill_left(fighter: Fighter, weapon: Weapon) -> int:
    """Turns of reloading before more is in it, whether it is empty or is being topped up. 0 if it is full."""
    mode, state = missile_mode(weapon), fighter.state(weapon)
    if mode is None or state.fired >= mode.shots:
        return reload_left(fighter, weapon)
    has_spare = weapon.ammo is None or weapon.natural or weapon.ammo > mode.shots - state.fired
    turns = reload_turns(weapon, mode)
    return max(1, turns - state.reloading) if state.fired and has_spare and turns else 0


def reloaded(fighter: F, weapon: Weapon, turns: int) -> F:
    """After so many more turns of reloading. With `reload_each` they put in one round at a time."""
    mode, state = missile_mode(weapon), fighter.state(weapon)
    if mode is None or turns < refill_left(fighter, weapon):
        return fighter.with_state(weapon, reloading=state.reloading + turns)
    if not mode.reload_each:
        # The count lasts out the turn, since a crossbow is still being spanned on the spot.
        return fighter.with_state(weapon, reloading=state.reloading + turns, fired=0)
    rounds, begun = divmod(state.reloading + turns, reload_turns(weapon, mode))
    fired = max(0, min(state.fired, mode.shots) - max(1, rounds))
    return fighter.with_state(weapon, reloading=begun if fired else 0, fired=fired)


def loaded(fighter: Fighter, weapon: Weapon, mode: Mode) -> int | None:
    """The shots that it can fire before it must reload. None if they never run out."""
    limits = [] if (rounds := _rounds(fighter, weapon)) is None else [rounds]
    size = _magazine(weapon, mode)
    if reload_turns(weapon, mode):
        limits.append(max(0, size - fighter.state(weapon).fired))
    elif size > 1:
        limits.append(size)
    return min(limits, default=None)


def _rounds(fighter: Fighter, weapon: Weapon) -> int | None:
    """All that are left, if they are counted. Orders hold the weapon as it was before the attack."""
    return None if weapon.natural else (fighter.character.weapon(weapon.id) or weapon).ammo


def _magazine(weapon: Weapon, mode: Mode) -> int:
    """Its size. A weapon has one magazine, so a mode that names no size has that of the first."""
    return mode.shots if mode.shots > 1 else (missile_mode(weapon) or mode).shots


def reloads_standing_still(weapon: Weapon) -> bool:
    mode = missile_mode(weapon)
    return mode is not None and name_id(mode.skill or weapon.skill) == "crossbow"


def for_its_body(fighter: Fighter, yards: tuple[int, ...]) -> tuple[int, ...]:
    """A round figure cannot enter a foe's hex, so its reach C takes in the hexes next to it."""
    if 0 in yards and 1 not in yards and fighter.character.is_round:
        return (0, 1, *yards[1:])
    return yards


def reach_now(fighter: Fighter, weapon: Weapon, mode: Mode) -> tuple[int, ...]:
    """The distances that the mode strikes at, as the weapon is gripped. A held figure has only reach C."""
    if mode.reach is None:
        return ()
    yards = mode.reach.yards
    if mode.reach.needs_ready:
        grip = fighter.state(weapon).reach
        yards = yards[:1] if grip is None else tuple(y for y in yards if y == grip)
    return tuple(y for y in yards if y == 0) if fighter.held_by else for_its_body(fighter, yards)


def grips(weapon: Weapon) -> list[int]:
    """The reaches that a Ready maneuver can change between."""
    reaches = {y for mode in weapon.modes if mode.reach and mode.reach.needs_ready for y in mode.reach.yards}
    return sorted(reaches) if len(reaches) > 1 else []


def why_not_ready(fighter: Fighter, weapon: Weapon, mode: Mode) -> Msg | None:
    state, name = fighter.state(weapon), Term(weapon.name)
    if not (state.held or weapon.natural or not weapon.id):
        return Msg("{weapon}: not in hand; it takes a Ready", weapon=name)
    if weapon.id == MISSILE and fighter.missile is None:
        return Msg("{weapon}: the spell is spent", weapon=name)
    if state.readies:
        return counted(
            "{weapon}: unready; it takes {n} Ready",
            "{weapon}: unready; it takes {n} Readies",
            state.readies,
            weapon=name,
        )
    is_one_handed = len(fighter.held) > 1 or fighter.crippled & (WEAPON_SIDE | SHIELD_SIDE)
    if mode.two_handed and is_one_handed:
        return Msg("{weapon}: needs both hands", weapon=name)
    if reason := why_hands_are_busy(fighter, weapon, mode):
        return reason
    if mode.is_missile and _rounds(fighter, weapon) == 0:
        return Msg("{weapon}: no ammunition left", weapon=name)
    if mode.is_missile and (left := reload_left(fighter, weapon)):
        return counted(
            "{weapon}: not loaded; {n} turn of reloading left",
            "{weapon}: not loaded; {n} turns of reloading left",
            left,
            weapon=name,
        )
    return None


def can_strike_twice(attacker: Fighter, weapon: Weapon, mode: Mode, rules: RuleSet) -> bool:
    if mode.is_melee:
        return not (weapon.unbalanced and rules.book.unbalanced_needs_ready)
    if _rounds(attacker, weapon) == 1:
        return False
    shots_left = _magazine(weapon, mode) - attacker.state(weapon).fired
    return mode.is_missile and (shots_left > 1 or not reload_turns(weapon, mode))


def other_ready_weapons(attacker: Fighter, weapon: Weapon) -> list[Weapon]:
    return [held for held in attacker.held if held.id != weapon.id and not attacker.state(held).readies]


def is_heroic_with(fighter: Fighter, weapon: Weapon, mode: Mode) -> bool:
    return fighter.character.has("heroic_archer") and name_id(mode.skill or weapon.skill) == "bow"


def with_weapon(fighter: F, weapon: Weapon) -> F:
    """With this in place of the weapon of the same id."""
    return fighter.but(character=_with_weapon(fighter.character, weapon))


def with_ammo(fighter: F, weapon: Weapon, ammo: int) -> F:
    return with_weapon(fighter, _with_ammo(weapon, ammo))


# The fights of a forecast get the very same sheets from these, and with them all that is known of those.
@remembered()
def _with_ammo(weapon: Weapon, ammo: int) -> Weapon:
    return weapon.but(ammo=ammo)


@by_sheet
def _with_weapon(character: Character, weapon: Weapon) -> Character:
    return character.but(weapons=tuple(weapon if own.id == weapon.id else own for own in character.weapons))


@remembered()
def _with_id(weapon: Weapon, weapon_id: str) -> Weapon:
    return weapon.but(id=weapon_id)


@by_sheet
def _with_weapons(character: Character, *weapons: Weapon) -> Character:
    return character.but(weapons=weapons)


@remembered()
def _without(character: Character, weapon_id: str) -> Character:
    return character.but(weapons=tuple(own for own in character.weapons if own.id != weapon_id))


def with_found(fighter: F, weapon: Weapon, was_own: bool) -> tuple[F, Weapon]:
    """The fighter with a weapon from the ground, and that weapon. Its own goes back to its old place."""
    fighter = _noting_kit(fighter)
    weapons, order = fighter.character.weapons, fighter.weapon_order
    if was_own and weapon.id in order and fighter.character.weapon(weapon.id) is None:
        weapons = tuple(sorted((*weapons, weapon), key=lambda own: order.index(own.id)))
    else:
        weapon = _with_id(weapon, next(f"w{n}" for n in count(1) if f"w{n}" not in order))
        weapons, order = (*weapons, weapon), (*order, weapon.id)[-2 * MOST_WEAPONS :]
    character = _with_weapons(fighter.character, *weapons)
    return fighter.but(character=character, gear=fighter.states, weapon_order=order), weapon


def _noting_kit(fighter: F) -> F:
    ids = tuple(weapon.id for weapon in fighter.character.weapons)
    is_current = tuple(known for known in fighter.weapon_order if known in ids) == ids
    weight = (
        derived.weapon_weight(fighter.character)
        if fighter.first_weapons_weight is None
        else fighter.first_weapons_weight
    )
    return fighter.but(first_weapons_weight=weight, weapon_order=fighter.weapon_order if is_current else ids)


def without(fighter: F, weapon: Weapon) -> F:
    fighter = _noting_kit(fighter)
    gear = gear_of(*(state for state in fighter.states if state.weapon != weapon.id))
    return fighter.but(character=_without(fighter.character, weapon.id), gear=gear)


def let_go(table: Table, fighter: F, weapon: Weapon, thrown_at: str | None = None) -> F:
    own = fighter.character.weapon(weapon.id)
    if own is None or own.natural:
        return fighter
    table.cause(Drop(fighter.id, own, thrown_at, fighter.state(own).fired))
    return without(fighter, own)


def drop(table: Table, fighter: F, *weapons: Weapon) -> F:
    for weapon in weapons:
        if weapon in fighter.held and not weapon.natural:
            table.note(WeaponDropped(fighter.id, weapon=weapon.name))
            fighter = let_go(table, fighter, weapon)
    return fighter


def shatter(table: Table, fighter: F, weapon: Weapon) -> F:
    table.note(WeaponBroke(fighter.id, weapon=weapon.name))
    return without(fighter, weapon)
