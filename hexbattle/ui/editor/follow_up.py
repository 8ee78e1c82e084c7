"""The weapon editor's ways into a mode's area, cone and follow-up, whose fields depend on one another."""

from typing import Any

from pydantic import ValidationError

from hexbattle.messages import Problem
from hexbattle.rules.character import Character
from hexbattle.rules.effects import AFFLICTIONS, Effect
from hexbattle.rules.equipment import FollowUp, Mode
from hexbattle.text import tr
from hexbattle.text.labels import capital, condition_name
from hexbattle.ui.editor.form import Lens

NAMED = "named"


def checked(mode: Lens) -> Lens:
    """Refuses a mode that no file could hold, such as one with both an area and a cone."""

    def put(character: Character, changed: Mode) -> Character:
        try:
            Mode.model_validate(dict(changed))
        except ValidationError as error:
            problem = error.errors()[0].get("ctx", {}).get("error")
            if isinstance(problem, Problem):
                raise problem from None
        return mode.put(character, changed)

    return Lens(mode.get, put)


def follow_up_of(mode: Lens) -> Lens:
    """An empty follow-up stands for none, so that its fields are always there to type in."""
    own = mode["follow_up"]
    return Lens(
        lambda character: own.get(character) or FollowUp(),
        lambda character, new: own.put(character, new if new.damage or new.resist or new.effect else None),
    )


def effect_kind(follow_up: Lens) -> Lens:
    """None, a condition's name, or `NAMED` for an effect with fields of its own."""
    effect = follow_up["effect"]

    def get(character: Character) -> str | None:
        now: Effect | str | None = effect.get(character)
        return NAMED if isinstance(now, Effect) else now

    def put(character: Character, kind: Any) -> Character:
        if kind == get(character):
            return character
        return effect.put(character, Effect(name=tr("Poison")) if kind == NAMED else kind)

    return Lens(get, put)


def named_effect(follow_up: Lens) -> Lens:
    """Its fields may be read once more after another kind has been chosen."""
    effect = follow_up["effect"]
    return Lens(lambda sheet: now if isinstance(now := effect.get(sheet), Effect) else Effect(), effect.put)


def effect_kinds() -> dict[str | None, str]:
    conditions: dict[str | None, str] = {name: capital(condition_name(name)) for name in AFFLICTIONS}
    return {None: "—", **conditions, NAMED: tr("Named effect")}
