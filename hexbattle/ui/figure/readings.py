"""The numbers of a figure as the panel shows them, each with the words that explain it."""

from collections.abc import Iterator
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.maneuvers import why_not_move
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving import movement
from hexbattle.rules import defense, derived, hands
from hexbattle.rules.arms import Reach
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fighter import DefenseKind
from hexbattle.rules.locations import protection
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text import later, notation, number, say, signed, term, tr, trn
from hexbattle.text.facts import summed
from hexbattle.text.guns import damage_text, extras
from hexbattle.text.labels import capital
from hexbattle.text.sheets import ENCUMBRANCES, SHIELD_NAMES, armor_summary, pounds
from hexbattle.text.wording import minus

_SOURCES: dict[DefenseKind, str] = {
    "dodge": later("Dodge is the figure's Move, and can be tried any number of times."),
    "block": later("Block comes from the Shield skill."),
    "parry": later("Parry comes from the weapon's skill."),
}


class Reading(NamedTuple):
    value: str
    why: str
    note: str = ""  # beside the value, in small type
    tone: str = ""
    is_struck: bool = False  # it cannot be used now


def speed(figure: Figure) -> Reading:
    source = (
        tr("Speed is (DX + HT) / 4.") if figure.character.speed is None else tr("Speed is set on the sheet.")
    )
    return Reading(number(derived.speed(figure.character)), source + "\n" + tr("The fastest acts first."))


def move(battle: Battle, figure: Figure) -> Reading:
    character, rules = figure.character, battle.rules
    full = derived.move(figure, rules)
    burden = tr(ENCUMBRANCES[derived.encumbrance(character, rules)])
    lines = [
        tr("Basic Move {move}", move=derived.basic_move(character)),
        tr(
            "Carries {weight}: {encumbrance}",
            weight=pounds(derived.load(character, rules)),
            encumbrance=burden,
        ),
    ]
    if derived.is_reeling(figure, rules):
        lines.append(tr("Halved by wounds"))
    if derived.is_tired(figure, rules):
        lines.append(tr("Halved by fatigue"))
    if by_effects := sum(effect.move for effect in figure.effects):
        lines.append(tr("Effects {bonus}", bonus=signed(by_effects)))
    if not battle.is_turn_of(figure):
        return Reading(str(full), "\n".join(lines))
    spent, limit = movement.allowance(battle, figure)
    left = max(0, limit - spent)
    lines.insert(0, tr("{left} of {full} left this turn", left=left, full=full))
    if reason := why_not_move(battle, figure):
        lines.append(capital(say(reason)))
    return Reading(str(left), "\n".join(lines), f"/{full}", "" if left else "muted")


def defenses(figure: Figure, rules: RuleSet) -> dict[DefenseKind, Reading]:
    """Against an ordinary blow to the torso from the front."""
    fist = hands.bare_hands(rules)
    options = defense.defenses(figure, defense.Threat(fist, fist.modes[0]), rules, {})
    pd = 0
    if rules.book.passive_defense:
        pd = protection(figure, "torso", "cr", rules)[0] + defense.shield_pd(figure, rules, "front")
    lacking = {
        "block": Reading("—", tr("It has no shield."), tone="muted"),
        "parry": Reading("—", tr("It holds nothing to parry with."), tone="muted"),
    }
    found: dict[DefenseKind, Reading] = {}
    for kind in _SOURCES:
        of_kind = [option for option in options if option.kind == kind]
        chosen = defense.best(of_kind) or next(iter(of_kind), None)
        found[kind] = _defense(figure, chosen, pd, rules) if chosen else lacking[kind]
    return found


def _defense(figure: Figure, option: defense.Defense, pd: int, rules: RuleSet) -> Reading:
    lines = [tr("Active defense: {sum}", sum=summed(option.score.base, option.score.modifiers))]
    if rules.book.passive_defense:
        lines.append(tr("PD of the torso's armor and the shield: {pd}", pd=signed(pd)))
        if option.kind != "dodge" or (rules.book.dodge_from == "move" and figure.character.dodge is None):
            lines.append(tr(_SOURCES[option.kind]))
    if option.weapon:
        lines.insert(0, term(option.weapon.name))
    elif option.kind == "block" and figure.character.shield:
        lines.insert(0, term(SHIELD_NAMES[figure.character.shield]))
    used = {"block": figure.blocks, "parry": figure.parries}.get(option.kind, 0)
    if used:
        lines.append(trn("Used {n} time since its turn", "Used {n} times since its turn", used))
    if option.why_not:
        why = "\n".join([capital(say(option.why_not)), *lines])
        return Reading(str(option.active + pd), why, tone="danger", is_struck=True)
    is_lowered = any(value < 0 for value in option.score.modifiers.values())
    note = f"{option.active}+{pd}" if pd else ""
    return Reading(str(option.active + pd), "\n".join(lines), note, "warning" if is_lowered else "")


def armor(figure: Figure, rules: RuleSet) -> Reading:
    lines = [tr("DR of the torso: it comes off each blow's damage.")]
    lines += [f"{term(piece.name)}: {armor_summary(piece, rules)}" for piece in figure.character.armor[:12]]
    if figure.character.dr:
        lines.append(tr("Natural DR {dr}", dr=figure.character.dr))
    if by_effects := sum(effect.dr for effect in figure.effects):
        lines.append(tr("Effects {bonus}", bonus=signed(by_effects)))
    return Reading(str(protection(figure, "torso", "cr", rules)[1]), "\n".join(lines))


def weapon(figure: Figure, held: Weapon, rules: RuleSet) -> Reading:
    """The value is its name, and the note its state."""
    troubles = list(_troubles(figure, held))
    states = [*troubles] or _magazine(figure, held)
    if reaches := sorted({y for mode in held.modes for y in hands.reach_now(figure, held, mode)}):
        states.append(tr("reach {reach}", reach=notation(Reach(tuple(reaches)))))
    if figure.state(held).off_hand:
        states.append(tr("off hand"))
    why = "\n".join(_modes(figure, held, rules))
    return Reading(term(held.name), why, " · ".join(states), "warning" if troubles else "muted")


def _magazine(figure: Figure, held: Weapon) -> list[str]:
    mode = hands.missile_mode(held)
    if mode and mode.shots > 1 and (left := hands.loaded(figure, held, mode)) is not None:
        return [tr("{left} of {size} loaded", left=left, size=mode.shots)]
    return [tr("loaded")] if mode and not held.natural else []


def _troubles(figure: Figure, held: Weapon) -> Iterator[str]:
    if readies := figure.state(held).readies:
        yield trn("unready: {n} Ready", "unready: {n} Readies", readies)
    if hands.missile_mode(held) and held.ammo == 0 and not held.natural:
        yield tr("no ammunition")
    elif left := hands.reload_left(figure, held):
        yield trn("{n} turn to load", "{n} turns to load", left)


def _modes(figure: Figure, held: Weapon, rules: RuleSet) -> Iterator[str]:
    for mode in held.modes[:10]:
        damage = derived.damage(figure.character, held, mode, rules)
        parts = (
            capital(term(mode.name)),
            tr("skill {sum}", sum=minus(derived.plain_skill(figure.character, held, mode))),
            damage_text(damage, mode) if mode.is_known else "",
            *extras(mode),
            tr("reach {reach}", reach=notation(mode.reach)) if mode.reach else notation(mode.range),
        )
        yield " · ".join(filter(None, parts))
