"""A spell of a sheet, in a line."""

from hexbattle.rules.spells import Spell, SpellKind
from hexbattle.text.catalog import later, tr, trn
from hexbattle.text.labels import condition_name
from hexbattle.text.wording import notation

SPELL_KINDS: dict[SpellKind, str] = {
    "regular": later("On one subject"),
    "area": later("On an area"),
    "missile": later("A missile"),
}


def spell_summary(spell: Spell) -> str:
    """`A missile · 1+ FP · 1d burn`."""
    cost = "?" if "cost" in spell.asks else str(spell.cost).replace("-", "–")
    parts = [tr(SPELL_KINDS[spell.kind]), tr("{cost} FP", cost=cost)]
    if spell.time > 1 and spell.kind != "missile":
        parts.append(trn("{span} turn", "{span} turns", spell.time, span=spell.time))
    if spell.damage:
        parts.append(notation(spell.damage))
    if spell.heal:
        parts.append(tr("heals {dice}", dice=notation(spell.heal)))
    if isinstance(spell.effect, str):
        parts.append(condition_name(spell.effect))
    return " · ".join(parts)
