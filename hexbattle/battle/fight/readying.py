"""The Ready maneuver: drawing, readying, regripping, reloading and picking up."""

from collections.abc import Iterable
from typing import Literal

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.engagement import foes_by_distance, strike_distances
from hexbattle.battle.figure import Dropped, Figure
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.headlines import PutDown, Readied
from hexbattle.battle.occupancy import distance, distance_to, nearest_to
from hexbattle.frozen import frozen
from hexbattle.memo import by_sheet
from hexbattle.messages import Msg, Problem, Term
from hexbattle.rules import hands
from hexbattle.rules.character import MOST_WEAPONS
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.facts import WeaponDropped
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.quick_hands import Haste, hurry
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table

Task = Literal["reload", "ready", "shield", "pick_up", "grip", "draw", "draw_off_hand", "stow"]


@frozen
class Readying:
    task: Task
    weapon: Weapon | None = None
    reach: int | None = None  # of a grip
    dropped: Dropped | None = None  # what is picked up
    tops_up: bool = False  # it reloads a gun that could fire as it is


def readyings(battle: Battle, figure: Figure) -> list[Readying]:
    """All that a Ready could do for it now, the most pressing first."""
    before, after = _own_readyings(figure.kit, battle.rules, figure.shield_ready)
    pick_ups = [
        Readying("pick_up", dropped.weapon, dropped=dropped)
        for dropped in battle.dropped
        if distance_to(figure, dropped.hex) <= 1
        and not is_line_blocked(battle.map, nearest_to(figure, dropped.hex), dropped.hex, melee=True)
    ]
    return before + pick_ups + after


@by_sheet
def _own_readyings(
    fighter: Fighter, rules: RuleSet, shield_ready: bool
) -> tuple[list[Readying], list[Readying]]:
    """Those that are more pressing than picking a weapon up, and those that are less."""
    held, at_hand = fighter.held, hands.at_hand(fighter, rules)
    before = [Readying("reload", weapon) for weapon in at_hand if hands.reload_left(fighter, weapon)]
    before += [Readying("ready", weapon) for weapon in held if fighter.state(weapon).readies]
    if fighter.character.shield and not shield_ready:
        before.append(Readying("shield"))
    partly_full = (w for w in at_hand if hands.refill_left(fighter, w) and not hands.reload_left(fighter, w))
    before += [Readying("reload", weapon, tops_up=True) for weapon in partly_full]
    after: list[Readying] = []
    for weapon in held:
        grip = fighter.state(weapon).reach
        reaches = hands.grips(weapon)
        now = reaches[:1] if grip is None else [grip]
        after += [Readying("grip", weapon, reach) for reach in reaches if reach not in now]
    stowed = [weapon for weapon in fighter.character.weapons if weapon not in at_hand]
    after += [Readying("draw", weapon) for weapon in stowed]
    if held and not fighter.crippled & (hands.WEAPON_SIDE | hands.SHIELD_SIDE):
        one_handed = (weapon for weapon in stowed if not all(mode.two_handed for mode in weapon.modes))
        after += [Readying("draw_off_hand", weapon) for weapon in one_handed]
    return before, after + [Readying("stow", weapon) for weapon in held]


def pressing(battle: Battle, figure: Figure, foes_at: Iterable[int] | None = None) -> Readying | None:
    """The Ready that it needs before it can fight on, if there is one.

    `foes_at` is the yards to the foes that count; by default, all that its side knows of.
    """
    if figure.shield_ready and _is_set(figure.kit, battle.rules):
        return None
    possible = []
    for readying in readyings(battle, figure):
        if not why_not_ready(figure, readying):
            if readying.task in ("reload", "ready", "shield") and not readying.tops_up:
                return readying
            possible.append(readying)
    if not any(map(hands.is_usable, figure.held)):
        usable = [r for r in possible if r.weapon and hands.is_usable(r.weapon)]
        own = [r for r in usable if r.dropped and r.dropped.owner == figure.id]
        # One that has claws or a bite and never held a weapon is not short of one.
        has_claws = any(weapon.natural for weapon in figure.character.weapons)
        spare = [r for r in usable if r.task == "draw" and r.weapon and not (has_claws and r.weapon.stowed)]
        found = [r for r in usable if r.dropped and not has_claws]
        return next(iter(own + spare + found), None)
    if foes_at is None:
        foes_at = (distance(figure, foe) for foe in foes_by_distance(battle, figure))
    yards = set(foes_at)
    if yards & strike_distances(figure, battle.rules):
        return None
    return next((r for r in possible if r.task == "grip" and r.reach in yards), None)


@by_sheet
def _is_set(fighter: Fighter, rules: RuleSet) -> bool:
    """The usual case, which is quick to tell: a weapon in hand that is ready, loaded and has one grip."""
    return any(map(hands.is_usable, fighter.held)) and not any(
        fighter.state(weapon).readies or hands.reload_left(fighter, weapon) or hands.grips(weapon)
        for weapon in hands.at_hand(fighter, rules)
    )


def hurried(battle: Battle, figure: Figure, readying: Readying, table: Table) -> Haste | None:
    """Rolls for Fast-Draw as a draw or a reload begins. None if the figure has nothing to roll."""
    weapon, is_reloading = readying.weapon, readying.task == "reload"
    if weapon is None or readying.task not in ("reload", "draw", "draw_off_hand"):
        return None
    if is_reloading and figure.state(weapon).reloading:
        return None
    return hurry(table, figure, weapon, is_reloading, battle.rules)


def turns_needed(figure: Figure, readying: Readying) -> int:
    return hands.refill_left(figure, readying.weapon) if readying.task == "reload" and readying.weapon else 1


def ready(battle: Battle, figure: Figure, readying: Readying, table: Table, haste: Haste) -> Change:
    """Does the task. The `Ready` action has judged it, and has spent the figure's turn if it takes one."""
    weapon = readying.weapon
    left = None
    if weapon is None:
        figure = figure.but(shield_ready=True)
    elif haste.is_botched and readying.task == "reload":
        left = hands.refill_left(figure, weapon)
        if weapon.ammo:
            figure = hands.with_ammo(figure, weapon, weapon.ammo - 1)
    elif haste.is_botched:
        table.note(WeaponDropped(figure.id, weapon.name))
        figure = hands.let_go(table, figure, weapon)
    elif readying.dropped:
        battle, figure = pick_up(battle, figure, readying.dropped)
    elif readying.task == "reload":
        needed = hands.refill_left(figure, weapon)
        turns = min(needed, 1 + haste.turns_saved)  # If it has saved them all, it spends none of its own.
        figure, left = hands.reloaded(figure, weapon, turns), needed - turns
    elif readying.task == "ready":
        left = max(0, figure.state(weapon).readies - 1)
        figure = figure.with_state(weapon, readies=left)
    elif readying.task == "grip":
        figure = figure.with_state(weapon, reach=readying.reach)
    elif readying.task == "stow":
        figure = _stow(figure, weapon)
    else:
        figure = take_in_hand(figure, weapon, off_hand=readying.task == "draw_off_hand")
    headline = Readied(readying.task, weapon.name if weapon else "", readying.reach, left)
    label = Msg("Ready: {name}", name=figure.name)
    told = event(battle, headline, figure, facts=table.take_facts())
    return Change(label, settle(battle, table, figure), (told,))


def drop(battle: Battle, figure_id: str, weapon: Weapon) -> Change:
    """Letting go takes no time."""
    table = Table()
    figure = hands.let_go(table, battle.figure(figure_id), weapon)
    headline = PutDown(weapon=weapon.name)
    label = Msg("Drop: {weapon}", weapon=Term(weapon.name))
    return Change(label, settle(battle, table, figure), (event(battle, headline, figure),))


def pick_up(battle: Battle, figure: Figure, dropped: Dropped, wield: bool = True) -> tuple[Battle, Figure]:
    """The battle without the weapon on its ground, and the figure with it."""
    if reason := why_no_room(figure):
        raise Problem(reason)
    place = battle.dropped.index(dropped)
    figure, weapon = hands.with_found(figure, dropped.weapon, was_own=dropped.owner == figure.id)
    if wield:
        figure = take_in_hand(figure, weapon)
    if (mode := hands.missile_mode(weapon)) and not battle.setup:
        figure = figure.with_state(weapon, fired=max(0, mode.shots - dropped.loaded))
    return battle.but(dropped=battle.dropped[:place] + battle.dropped[place + 1 :]), figure


def why_no_room(figure: Figure) -> Msg | None:
    if len(figure.character.weapons) >= MOST_WEAPONS:
        return Msg("{name} cannot carry any more weapons", name=figure.name)
    return None


def take_in_hand(figure: Figure, weapon: Weapon, off_hand: bool = False) -> Figure:
    """Stows what that hand held. A figure whose weapon arm is crippled always uses its off hand."""
    off_hand = off_hand or bool(figure.crippled & hands.WEAPON_SIDE)
    needs_both = all(mode.two_handed for mode in weapon.modes)
    for held in figure.held:
        if needs_both or figure.state(held).off_hand == off_hand:
            figure = _stow(figure, held)
    return figure.with_state(weapon, held=True, off_hand=off_hand, readies=0, reach=None).but(aim=None)


def _stow(figure: Figure, weapon: Weapon) -> Figure:
    return figure.with_state(weapon, held=False, off_hand=False, readies=0, reach=None, reloading=0)


def why_not_ready(figure: Figure, readying: Readying) -> Msg | None:
    weapon = readying.weapon
    if readying.task == "reload" and weapon:
        if weapon.ammo == 0 and not weapon.natural:
            return Msg("{weapon}: no ammunition left", weapon=Term(weapon.name))
        if figure.steps and hands.reloads_standing_still(weapon):
            return Msg("{weapon}: it cannot be reloaded on the move", weapon=Term(weapon.name))
    is_armless = figure.crippled & hands.WEAPON_SIDE and figure.crippled & hands.SHIELD_SIDE
    return Msg("both arms are crippled") if is_armless and weapon and not weapon.natural else None
