"""A fighter stripped of all that makes little difference to a blow.

Much the same question comes up in every fight of a forecast, and so it gets the very same two fighters.
"""

from functools import lru_cache

from hexbattle.battle.tactics.arms import needs_a_spell
from hexbattle.memo import by_identities, remembered
from hexbattle.rules import derived, upkeep
from hexbattle.rules.character import Character
from hexbattle.rules.effects import Effect
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import Fighter, Focus, Grip, Posture, WeaponState, focus_on
from hexbattle.rules.ruleset import RuleSet

_ATTACKER, TARGET = "attacker", "target"  # the ids of the stripped ones
_MOST_SHOCK = 8
# Most figures are the very same from one choice to the next.
_by_figure = by_identities(64)
_OF_NO_ACCOUNT = {"id", "name", "portrait", "notes", "reminders", "spells", "emblem", "color", "tactic"}


def can_spare_fp(fighter: Fighter, rules: RuleSet) -> bool:
    """Whether a tactic may spend one on a blow. While it may, its fatigue makes no difference."""
    return 2 * fighter.fatigue < derived.full_fp(fighter.character, rules) - 1


def as_attacker(fighter: Fighter, foe_id: str, rules: RuleSet) -> Fighter:
    attacker = _unfocused(fighter, rules)
    if not (fighter.aim or fighter.evaluate or fighter.feint):
        return attacker
    return _focused(
        attacker, *(focus_on(kept, foe_id) for kept in (fighter.aim, fighter.evaluate, fighter.feint))
    )


@_by_figure
def _unfocused(f: Fighter, rules: RuleSet) -> Fighter:
    fatigue = f.fatigue if f.fatigue > 0 and not can_spare_fp(f, rules) else 0
    state = f.posture, _felt(f, rules), bool(f.held_by), fatigue
    return _attacker(_stripped(f.kit, True), *state)


def _felt(fighter: Fighter, rules: RuleSet) -> int:
    """Its shock, as far as that makes a difference."""
    if not fighter.shock or not derived.shock_penalty(fighter, rules):
        return 0
    most = rules.book.shock_cap or _MOST_SHOCK
    return min(fighter.shock, most * derived.hp_per_shock(fighter.character, rules))


@remembered(kept=4096)
def _attacker(kit: Fighter, posture: Posture, shock: int, is_held: bool, fatigue: int) -> Fighter:
    held_by = (TARGET,) if is_held else ()
    return kit.but(id=_ATTACKER, posture=posture, shock=shock, held_by=held_by, fatigue=fatigue)


@remembered(kept=4096)
def _focused(attacker: Fighter, *amounts: int) -> Fighter:
    aim, evaluate, feint = (Focus(target=TARGET, amount=n) if n else None for n in amounts)
    return attacker.but(aim=aim, evaluate=evaluate, feint=feint) if any(amounts) else attacker


def after_aiming(attacker: Fighter) -> Fighter:
    """One from `as_attacker`, after one more turn of Aim."""
    aim, evaluate, feint = (
        focus_on(kept, TARGET) for kept in (attacker.aim, attacker.evaluate, attacker.feint)
    )
    return _focused(attacker, aim + 1, evaluate, feint)


@remembered(kept=4096)
def _stripped(kit: Fighter, is_rested: bool) -> Fighter:
    """One object for five bandits alike, whatever their names and however many arrows they have left."""
    fighter = upkeep.rested(kit) if is_rested else kit
    gear = tuple(
        sorted((s for s in fighter.states if s != WeaponState(weapon=s.weapon)), key=lambda s: s.weapon)
    )
    effects = tuple(effect.but(turns=None) for effect in fighter.effects)
    missile = kit.missile and kit.missile.model_dump_json()
    return _alike(_written(kit.character), gear, effects, kit.grip and kit.grip.but(target=""), missile)


@remembered()
def _written(character: Character) -> str:
    """An ammunition count above a magazine's makes no difference to one attack."""
    own = (weapon for weapon in character.weapons if not needs_a_spell(character, weapon))
    weapons = (w.but(ammo=w.ammo and min(w.ammo, max(m.shots for m in w.modes))) for w in own)
    return character.but(weapons=tuple(weapons)).model_dump_json(exclude=_OF_NO_ACCOUNT)


@lru_cache(maxsize=4096)
def _alike(
    sheet: str,
    gear: tuple[WeaponState, ...],
    effects: tuple[Effect, ...],
    grip: Grip | None,
    missile: str | None,
) -> Fighter:
    spell = Weapon.model_validate_json(missile) if missile else None
    return Fighter(name="", character=_read(sheet), gear=gear, effects=effects, grip=grip, missile=spell)


_read = lru_cache(maxsize=1024)(Character.model_validate_json)
_DEFENDING = (
    "posture",
    "stunned",
    "surprised",
    "pinned",
    "held_by",
    "maneuver",
    "guard",
    "blocks",
    "parries",
)
_THAT_COUNT = ("all_out_attack", "all_out_defense", "move_and_attack")  # of the maneuvers


@_by_figure
def as_target(fighter: Fighter, rules: RuleSet) -> Fighter:
    return _as_target(fighter, rules, is_rested=False)


@_by_figure
def as_rested_target(fighter: Fighter, rules: RuleSet) -> Fighter:
    """With all its defenses back."""
    return _as_target(fighter, rules, is_rested=True)


def _as_target(fighter: Fighter, rules: RuleSet, is_rested: bool) -> Fighter:
    """Its wounds are rounded to one of three: slight, serious, or reeling."""
    lost = fighter.lost
    if lost > 0:
        full = derived.full_hp(fighter.character, rules)
        lost = full - 1 if derived.is_reeling(fighter, rules) else 0 if 3 * lost < full else full // 3
    fatigue = fighter.fatigue if derived.is_tired(fighter, rules) else 0
    f, maneuver = fighter, fighter.maneuver if fighter.maneuver in _THAT_COUNT else None
    spent = (None, None, 0, 0) if is_rested else (maneuver, f.guard, f.blocks, f.parries)
    return _target(
        _stripped(f.kit, is_rested),
        lost,
        fatigue,
        f.posture,
        f.stunned,
        f.surprised,
        f.pinned,
        f.held_by,
        *spent,
    )


@remembered(kept=4096)
def _target(kit: Fighter, lost: int, fatigue: int, *state: object) -> Fighter:
    return kit.but(id=TARGET, lost=lost, fatigue=fatigue, **dict(zip(_DEFENDING, state, strict=True)))
