"""The rows of the critical and fumble tables in words."""

from hexbattle.rules.book.rows import Critical, CriticalEffect, FumbleEffect, built_in_critical
from hexbattle.text.catalog import later, tr
from hexbattle.text.wording import ratio

CRITICAL_EFFECTS: dict[CriticalEffect, str] = {
    "major_wound": later("a major wound"),
    "double_shock": later("double shock, and a limb goes numb"),
    "drops_all": later("the victim drops all it holds"),
    "drops_weapon": later("the victim drops a weapon"),
    "dazed": later("the victim is off balance and must Do Nothing next turn"),
    "marked": later("a crushing blow deafens and any other scars"),
    "stunned": later("the victim is stunned"),
    "knocked_out": later("the victim is knocked out"),
    "killed": later("the victim is killed outright"),
    "blinded": later("the victim is blinded and stunned"),
    "eye_blinded": later("the victim is blinded in one eye and stunned"),
    "crippled": later("a limb that is struck is crippled"),
    "crippled_briefly": later("a limb that is struck is crippled for 6 turns"),
    "eye": later("the blow strikes the eye, if it can"),
}
FUMBLE_EFFECTS: dict[FumbleEffect, str] = {
    "breaks": later("the weapon breaks"),
    "hits_self": later("strikes its own arm or leg"),
    "grazes_self": later("strikes its own arm or leg, for half damage"),
    "off_balance": later("off balance: −2 to defenses until its next turn"),
    "unready": later("the weapon turns in the hand and is unready"),
    "dropped": later("the weapon is dropped"),
    "strains_arm": later("the weapon arm is useless for this fight"),
    "falls": later("falls down, or with a ranged weapon is off balance"),
    "nothing": later("nothing worse than a miss"),
}
DR_CHANGES = {
    "half": later("DR is halved"),
    "half_up": later("DR is halved, rounded up"),
    "none": later("DR does not count"),
}
_TIMES = {2: later("double damage"), 3: later("triple damage")}


def critical_text(row: Critical) -> str:
    """The GM's own words if the row has them, and otherwise what it does."""
    return row.text or critical_rules(row)


def critical_rules(row: Critical) -> str:
    """What the row does, whatever its text says."""
    parts = [tr("full damage")] if row.damage == "full" else []
    if row.times in _TIMES:
        parts.append(tr(_TIMES[int(row.times)]))
    elif row.times != 1:
        parts.append(tr("damage ×{times}", times=ratio(row.times)))
    if row.dr != "whole":
        parts.append(tr(DR_CHANGES[row.dr]))
    if row.effect:
        effect = tr(CRITICAL_EFFECTS[row.effect])
        parts.append(tr("if it wounds, {effect}", effect=effect) if row.if_wounded else effect)
    if row.most:
        parts.append(tr("unless crushing, it injures at most {most}", most=row.most))
    text = "; ".join(parts) or tr("an ordinary blow")
    if row.off_trunk:
        text = tr(
            "on the torso or vitals, {row}; elsewhere, {other}", row=text, other=critical_text(row.off_trunk)
        )
    if row.from_behind:
        text = tr("{row} (from behind: {other})", row=text, other=critical_text(row.from_behind))
    return text


def named_critical_text(name: str) -> str:
    """A built-in row, as the log knows it. An unknown name is shown as it is."""
    row = built_in_critical(name)
    return critical_rules(row) if row else name
