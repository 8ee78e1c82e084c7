"""The `figures` of a JSON answer, which is the same in every command."""

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.rules import derived, hands
from hexbattle.rules.conditions import conditions
from hexbattle.rules.defense import Threat, defenses


def report_figures(battle: Battle) -> list[dict[str, object]]:
    """In turn order."""
    return [_report(battle, figure) for figure in battle.order()]


def _report(battle: Battle, figure: Figure) -> dict[str, object]:
    return {
        "id": figure.id,
        "name": figure.name,
        "side": figure.side,
        "hex": [*figure.hex],
        "hp": battle.hp(figure),
        "full_hp": battle.full_hp(figure),
        "fp": derived.fp(figure, battle.rules),
        "move": derived.move(figure, battle.rules),
        "speed": derived.speed(figure.character),
        "dodge": _dodge(battle, figure),
        "conditions": list(conditions(figure, battle.rules)),
    }


def _dodge(battle: Battle, figure: Figure) -> int:
    """Against a plain blow from the front, as the figure now is, without PD."""
    fists = hands.bare_hands(battle.rules)
    possible = defenses(figure, Threat(fists, fists.modes[0]), battle.rules, {})
    return next(defense.active for defense in possible if defense.kind == "dodge")
