"""Dodge, Block and Parry: their scores, and which of them a fighter has left."""

from collections.abc import Mapping
from typing import NamedTuple

from hexbattle.memo import by_sheet
from hexbattle.messages import Msg, Term
from hexbattle.rules import derived
from hexbattle.rules.character import Character
from hexbattle.rules.conditions import why_not_defend
from hexbattle.rules.equipment import SHIELDS, Mode, Weapon
from hexbattle.rules.fighter import DefenseKind, F, Fighter
from hexbattle.rules.hands import BARE_HANDS, SHIELD_SIDE, WEAPON_SIDE, at_hand, why_hands_are_busy
from hexbattle.rules.modifiers import modifiers, trait_modifiers
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score, score
from hexbattle.rules.situation import Arc


class Threat(NamedTuple):
    """What is being defended against."""

    weapon: Weapon
    mode: Mode
    arc: Arc = "front"
    feint: int = 0
    retreat: bool = False
    is_close: bool = False  # from within its own hex, where there is no room for a shield or a long weapon
    is_burst: bool = False
    by_options: tuple[tuple[DefenseKind, str, int], ...] = ()  # what each option adds to each kind


class Defense(NamedTuple):
    kind: DefenseKind
    score: Score  # without PD
    weapon: Weapon | None = None
    mode: Mode | None = None
    why_not: Msg | None = None

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.weapon.id}" if self.weapon else self.kind

    @property
    def active(self) -> int:
        return max(0, self.score.total)


def dodge_score(fighter: Fighter, rules: RuleSet) -> int:
    """As a sheet shows it, like the next two: with Combat Reflexes and any DB, but without PD."""
    return plain_dodge(fighter, rules) + _on_the_sheet(fighter, "dodge", rules)


def block_score(fighter: Fighter, rules: RuleSet) -> int:
    return _block(fighter.character, rules) + _on_the_sheet(fighter, "block", rules)


def parry_score(fighter: Fighter, weapon: Weapon, mode: Mode, rules: RuleSet) -> int:
    return _parry(fighter.character, weapon, mode, rules) + _on_the_sheet(fighter, "parry", rules)


def shield_pd(fighter: Fighter, rules: RuleSet, arc: Arc) -> int:
    shield = fighter.character.shield
    return SHIELDS[shield].pd if shield and rules.book.passive_defense and arc in ("front", "left") else 0


def why_no_defense(fighter: Fighter, arc: Arc, rules: RuleSet) -> Msg | None:
    """Why there is no active defense at all."""
    if reason := why_not_defend(fighter, rules):
        return reason
    if arc == "rear" and not _sees_sides(fighter):
        return Msg("{name} has no active defense against an attack from behind", name=fighter.name)
    return None


def defenses(fighter: Fighter, threat: Threat, rules: RuleSet, changed: Mapping[str, int]) -> list[Defense]:
    """All that it has, forbidden ones too, in the order that breaks ties: dodge, block, parries."""
    return defenses_with(plain_dodge(fighter, rules), fighter, threat, rules, changed)


def defenses_with(
    dodge: int, fighter: Fighter, threat: Threat, rules: RuleSet, changed: Mapping[str, int]
) -> list[Defense]:
    """Given its `plain_dodge`, which is all that its HP and FP have to do with them."""
    book, is_flail = rules.book, threat.weapon.style == "flail"
    common = {
        "db": _shield_db(fighter, rules, threat.arc),
        "side": _arc_penalty(fighter, threat.arc),
        "feint": -threat.feint,
    }

    def rate(kind: DefenseKind, base: int, own: dict[str, int], is_nimble: bool = False) -> Score:
        if threat.retreat:
            own["retreat"] = 3 if is_nimble else book.retreat_bonus
        if book.guard and fighter.maneuver == "all_out_defense" and fighter.guard == kind:
            own["guard"] = 2
        if threat.by_options:
            own |= {option: added for against, option, added in threat.by_options if against == kind}
        return score(base, modifiers(fighter, kind, rules) | common | own, changed)

    found = [Defense("dodge", rate("dodge", dodge, {}, is_nimble=True))]
    if fighter.character.shield:
        block = rate(
            "block", _block(fighter.character, rules), {"flail": book.block_against_flail} if is_flail else {}
        )
        found.append(Defense("block", block, why_not=_why_not_block(fighter, threat, rules)))
    for weapon, mode in parrying_weapons(fighter, rules):
        own = _parry_modifiers(fighter, weapon, threat, rules)
        parry = rate(
            "parry", _parry(fighter.character, weapon, mode, rules), own, is_nimble=weapon.style == "fencing"
        )
        busy = why_hands_are_busy(fighter, weapon, mode, to_parry=True)
        found.append(
            Defense("parry", parry, weapon, mode, busy or _why_not_parry(fighter, weapon, threat, rules))
        )
    if helpless := why_no_defense(fighter, threat.arc, rules):
        return [defense._replace(why_not=helpless) for defense in found]
    return found


def _sees_sides(fighter: Fighter) -> bool:
    return fighter.character.has("peripheral_vision") or fighter.character.has("vision_360")


def _arc_penalty(fighter: Fighter, arc: Arc) -> int:
    if arc == "front" or fighter.character.has("vision_360"):
        return 0
    is_penalized = arc == "rear" if _sees_sides(fighter) else arc != "rear"
    return -2 if is_penalized else 0


def _parry_modifiers(fighter: Fighter, weapon: Weapon, threat: Threat, rules: RuleSet) -> dict[str, int]:
    found = {}
    if threat.weapon.style == "flail":
        found["flail"] = -4
    if weapon.natural and threat.mode.is_swung and not threat.weapon.natural:
        found["unarmed"] = -3
    if threat.mode.thrown:
        found["thrown"] = -2 if threat.weapon.style == "small" else -1
    if rules.book.further_parries == "penalized":
        each = -2 if weapon.style == "fencing" else -4
        found["repeated"] = fighter.state(weapon).parries * (
            each // 2 if fighter.character.has("weapon_master") else each
        )
    return found


def best(possible: list[Defense]) -> Defense | None:
    allowed = [defense for defense in possible if defense.why_not is None]
    return max(allowed, key=lambda defense: defense.active, default=None)


def has_second_try(fighter: Fighter, rules: RuleSet) -> bool:
    return fighter.maneuver == "all_out_defense" and not (fighter.guard and rules.book.guard)


def spend(fighter: F, defense: Defense, rules: RuleSet) -> F:
    fighter = fighter.without_aim()
    if defense.kind == "block":
        return fighter.but(blocks=fighter.blocks + 1)
    if defense.weapon is None:
        return fighter
    state = fighter.state(defense.weapon)
    is_unready = defense.weapon.unbalanced and rules.book.unbalanced_needs_ready
    return fighter.but(parries=fighter.parries + 1).with_state(
        defense.weapon, parries=state.parries + 1, readies=max(state.readies, int(is_unready))
    )


def parrying_weapons(fighter: Fighter, rules: RuleSet) -> list[tuple[Weapon, Mode]]:
    """Each with its best mode. Bare hands count only when empty, and if the sheet has no punch."""
    return _parrying_weapons(fighter.kit, rules)


@by_sheet
def _parrying_weapons(fighter: Fighter, rules: RuleSet) -> list[tuple[Weapon, Mode]]:
    found: list[tuple[Weapon, Mode]] = []
    for weapon in at_hand(fighter, rules):
        modes = [mode for mode in weapon.modes if mode.is_melee and mode.can_parry]
        if modes and not (weapon.id == BARE_HANDS and (found or fighter.held)):
            found.append(
                (weapon, max(modes, key=lambda mode: _parry(fighter.character, weapon, mode, rules)))
            )
    return found


def _shield_db(fighter: Fighter, rules: RuleSet, arc: Arc) -> int:
    shield = fighter.character.shield
    return SHIELDS[shield].db if shield and rules.book.shield_db and arc in ("front", "left") else 0


def _on_the_sheet(fighter: Fighter, kind: DefenseKind, rules: RuleSet) -> int:
    return sum(trait_modifiers(fighter.character.traits, kind).values()) + _shield_db(fighter, rules, "front")


def plain_dodge(fighter: Fighter, rules: RuleSet) -> int:
    """Before any modifier."""
    character, book = fighter.character, rules.book
    if character.dodge is None and book.dodge_from == "move":
        return derived.move(fighter, rules)
    dodge = character.dodge
    if dodge is None:
        dodge = int(derived.speed(character)) + 3 - derived.encumbrance(character, rules)
    for is_slowed in (derived.is_reeling, derived.is_tired):
        if is_slowed(fighter, rules):
            dodge = book.halve(dodge)
    return dodge + (character.offsets.dodge if book.sheet_offsets else 0)


@by_sheet
def _block(character: Character, rules: RuleSet) -> int:
    book, skill = rules.book, character.level("Shield")
    share = 2 * skill // 3 if rules.blocks_at_two_thirds else skill // 2
    return book.defense_base + share + (character.offsets.block if book.sheet_offsets else 0)


@by_sheet
def _fences(character: Character, weapon: Weapon, rules: RuleSet) -> bool:
    is_light = derived.encumbrance(character, rules) <= 1 and character.shield in (None, "buckler", "small")
    return weapon.style == "fencing" and is_light


@by_sheet
def _parry(character: Character, weapon: Weapon, mode: Mode, rules: RuleSet) -> int:
    book = rules.book
    skill = derived.plain_skill(character, weapon, mode)
    parry = skill // 2
    if weapon.style == "small":
        parry -= 1
    elif book.two_thirds_parries:
        if weapon.style == "staff" or _fences(character, weapon, rules):
            parry = 2 * skill // 3
    elif weapon.style == "staff":
        parry += 2
    elif weapon.style == "fencing":
        parry -= derived.encumbrance(character, rules)
    offset = mode.parry_offset + character.offsets.parry if book.sheet_offsets else 0
    return book.defense_base + parry + offset


def _why_not_block(fighter: Fighter, threat: Threat, rules: RuleSet) -> Msg | None:
    if threat.is_burst:
        return Msg("a burst cannot be blocked")
    if fighter.crippled & SHIELD_SIDE:
        return Msg("the shield arm is crippled")
    if not fighter.shield_ready:
        return Msg("the shield is unready")
    if threat.arc == "right":
        return Msg("a shield cannot block on the weapon side")
    if threat.arc == "rear":
        return Msg("a shield cannot block behind its bearer")
    if threat.is_close:
        return Msg("there is no room to block in close combat")
    if fighter.blocks >= (rules.book.all_out_blocks if fighter.maneuver == "all_out_defense" else 1):
        return Msg("no block is left this turn")
    return None


def _why_not_parry(fighter: Fighter, weapon: Weapon, threat: Threat, rules: RuleSet) -> Msg | None:
    book, state, name = rules.book, fighter.state(weapon), Term(weapon.name)
    if threat.mode.is_missile:
        return Msg("a missile cannot be parried")
    if threat.mode.thrown and not book.parries_thrown:
        return Msg("a thrown weapon cannot be parried")
    if threat.arc == ("right" if state.off_hand else "left"):
        return Msg("a weapon cannot parry on the other side of the body")
    if threat.is_close and not (weapon.natural or any(m.reach and 0 in m.reach.yards for m in weapon.modes)):
        return Msg("{weapon}: too long to parry in close combat", weapon=name)
    if state.readies:
        return Msg("{weapon}: unready, so it cannot parry", weapon=name)
    if weapon.id == BARE_HANDS and fighter.crippled & WEAPON_SIDE and fighter.crippled & SHIELD_SIDE:
        return Msg("both arms are crippled")
    if book.further_parries == "limited":
        is_all_out = fighter.maneuver == "all_out_defense"
        fences = _fences(fighter.character, weapon, rules)
        if not (fences and is_all_out) and fighter.parries >= (2 if fences or is_all_out else 1):
            return Msg("no parry is left this turn")
    if weapon.style == "fencing" and threat.weapon.style == "flail" and not book.fencing_parries_flail:
        return Msg("a fencing weapon cannot parry a flail")
    if weapon.unbalanced and state.attacked and not book.unbalanced_needs_ready:
        return Msg("{weapon}: unbalanced, so it cannot parry after attacking", weapon=name)
    if fighter.maneuver == "move_and_attack" and not book.parries_on_the_move:
        return Msg("there is no parry after an attack on the move")
    return None
