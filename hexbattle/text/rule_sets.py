"""Rule sets in words: their titles, and their switches in a line."""

from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.rule_sets import ready_made
from hexbattle.text.catalog import later, tr, trn
from hexbattle.text.house_labels import SWITCHES
from hexbattle.text.labels import rules_name

_READY_MADE = {
    "classic": later("Classic 3e"),
    "fourth": later("Fourth edition"),
    "fixed": later("Fixed damage"),
    "maximum": later("A critical does maximum damage"),
    "armor": later("Armor beats the average blow"),
}


def set_title(rules: RuleSet) -> str:
    """Its own name or a ready-made set's, or else its edition and its kind of damage."""
    key = next((key for key, ready in ready_made().items() if ready == rules), None)
    return tr(_READY_MADE[key]) if key else rules_name(rules)


def switch_values(rules: RuleSet) -> dict[str, object]:
    """Each switch as it is played. Maneuver limits, left out, follow tactical movement."""
    values = {name: getattr(rules, name) for name in SWITCHES}
    return values | {"maneuver_limits": rules.limits_maneuvers}


def switches_summary(rules: RuleSet) -> str:
    """Such as "Fourth edition · Fixed damage. On: Shock. Off: Hit locations."."""
    chosen: list[str] = []
    on: list[str] = []
    off: list[str] = []
    for name, value in switch_values(rules).items():
        label = SWITCHES[name]
        if name == "block_two_thirds" and rules.edition != "3e":
            continue
        if isinstance(value, bool):
            (on if value else off).append(tr(label.title))
        else:
            chosen.append(tr(label.choices[str(value)]) if label.choices else f"{tr(label.title)} {value}")
    lines = [" · ".join(chosen) + "."]
    if on:
        lines.append(tr("On: {switches}.", switches=", ".join(on)))
    if off:
        lines.append(tr("Off: {switches}.", switches=", ".join(off)))
    return " ".join(lines)


def changes_count(rules: RuleSet) -> str:
    count = len(rules.house.changes)
    return trn("{n} house rule", "{n} house rules", count) if count else tr("No house rules")


def rules_summary(rules: RuleSet) -> str:
    return f"{switches_summary(rules)} {changes_count(rules)}."
