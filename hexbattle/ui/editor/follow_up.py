"""Ways into a mode's follow-up and into its effect or a spell's, whose fields depend on one another."""

from typing import Any

from hexbattle.rules.character import Character
from hexbattle.rules.effects import AFFLICTIONS, Effect
from hexbattle.rules.equipment import FollowUp
from hexbattle.text import tr
from hexbattle.text.labels import capital, condition_name
from hexbattle.ui.editor.form import Lens

NAMED = "named"


def follow_up_of(mode: Lens) -> Lens:
    """An empty follow-up stands for none, so that its fields are always there to type in."""
    own = mode["follow_up"]
    return Lens(
        lambda character: own.get(character) or FollowUp(),
        lambda character, new: own.put(character, new if new.damage or new.resist or new.effect else None),
    )


def effect_kind(holder: Lens) -> Lens:
    """None, a condition's name, or `NAMED` for an effect with fields of its own."""
    effect = holder["effect"]

    def get(character: Character) -> str | None:
        now: Effect | str | None = effect.get(character)
        return NAMED if isinstance(now, Effect) else now

    def put(character: Character, kind: Any) -> Character:
        if kind == get(character):
            return character
        return effect.put(character, Effect(name=tr("Poison")) if kind == NAMED else kind)

    return Lens(get, put)


def named_effect(holder: Lens) -> Lens:
    """Its fields may be read once more after another kind has been chosen."""
    effect = holder["effect"]
    return Lens(lambda sheet: now if isinstance(now := effect.get(sheet), Effect) else Effect(), effect.put)


def effect_kinds() -> dict[str | None, str]:
    conditions: dict[str | None, str] = {name: capital(condition_name(name)) for name in AFFLICTIONS}
    return {None: "—", **conditions, NAMED: tr("Named effect")}
