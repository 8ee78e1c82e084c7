"""A GCA sheet's attack modes. A field that starts with `char` holds what this character makes of it."""

import re

from hexbattle.importers.arms import Arm, as_on_the_line, unplayed_columns, weapon_without_modes
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gca.entries import Entry, Node
from hexbattle.importers.gca.traits import modifiers
from hexbattle.importers.modes import Written, read_min_st, read_mode
from hexbattle.importers.notation import leading_number, read_range
from hexbattle.importers.sheet import Attack
from hexbattle.importers.skills import UNSKILLED, full_name
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.skills import ATTRIBUTES

_FORMULA = re.compile(r"[$@%]|::|\bST\b")
_SOURCE = re.compile(r'"?(SK|ST|SP):(.+?)"? ?(?:([+-]) ?(\d{1,3}))?"?')
_FOLLOWS = re.compile(r"follow[- ]?up", re.IGNORECASE)
_NO_DAMAGE = ("", "0d", "0", "-")
# The footnotes of the bare-handed attacks only say what is already in their numbers.
_IN_THE_NUMBERS = re.compile(r"(increases?|improves?) [\w ]*damage", re.IGNORECASE)
_PRICED_ONLY = re.compile(
    r"(in)?accurate|(increased|reduced) (range|1/2d)|clumsy|long\b|weak\b", re.IGNORECASE
)


def field(mode: Node, name: str) -> str:
    """GCA leaves some fields uncomputed, and then the data file's own value holds."""
    plain = mode.text(name)
    return (mode.text(f"char{name}") or ("" if _FORMULA.search(plain) else plain)).lstrip("~")


def attack_modes(entry: Entry) -> list[Node]:
    """Modes also hold footnotes, counters, and rolls such as those of the senses."""
    return [
        mode
        for mode in entry.modes
        if field(mode, "damage") not in _NO_DAMAGE
        or any(field(mode, name) not in _NO_DAMAGE for name in ("damtype", "reach", "rangemax"))
    ]


def damage_text(mode: Node) -> str:
    """The dice, the armor divisor, the type and the fragments are in four fields."""
    dice, divisor = field(mode, "damage"), field(mode, "armordivisor").strip("()")
    dice, bracket, fragments = ("" if dice == "0d" else dice).partition("[")
    radius = field(mode, "radius")
    tail = [field(mode, "damtype"), bracket + fragments, radius if "d" in radius and "[" in radius else ""]
    if re.fullmatch(r"\d*[.,]?\d+", divisor):
        dice = dice.strip() + ("" if divisor in ("0", "1") else f"({divisor.replace(',', '.')})")
    elif divisor:
        tail.append(f"({divisor})")
    # A tilde marks a spell's damage for each point of energy.
    return " ".join(filter(None, (dice.strip(), *tail))) + (
        "/point" if mode.text("chardamage").startswith("~") else ""
    )


def range_text(mode: Node) -> str:
    # Thrown weapons come to such as 7.5 yards, with a decimal comma in many countries.
    spans = (re.sub(r"[.,]\d{1,2}$", "", field(mode, name)) for name in ("rangehalfdam", "rangemax"))
    return "/".join(span for span in spans if span not in _NO_DAMAGE)


def line_of(entry: Entry, mode: Node, stowed: bool = False) -> Attack:
    is_ranged, name = _is_ranged(entry, mode), mode.text("name")[:LONGEST_NAME].strip()
    can_parry = not is_ranged and field(mode, "parry").lower() != "no"
    return Attack(
        weapon=entry.title,
        mode="" if name == entry.title or name.startswith("[") else name,
        damage=damage_text(mode),
        skill=leading_number(mode.text("charskillscore")) or 0,
        reach=None if is_ranged else field(mode, "reach"),
        range=range_text(mode) if is_ranged else None,
        parry=leading_number(mode.text("charparryscore")) if can_parry else None,
        block=None if is_ranged else leading_number(mode.text("charblockscore")) or None,
        stowed=stowed,
    )


def _is_ranged(entry: Entry, mode: Node) -> bool:
    if mode.text("charreach") and not mode.text("charrangemax"):
        return False
    is_made_melee = any(modifier.name.lower().startswith("melee") for modifier in entry.modifiers)
    return bool(range_text(mode)) and not is_made_melee


def read_arm(
    character: Character,
    entry: Entry,
    modes: list[Node],
    doubts: Doubts,
    pounds: float | None = None,
    stowed: bool = False,
) -> Arm:
    """`pounds` is None for a natural attack. The parries are matched to the sheet later."""
    blows = _with_riders(modes)
    lines = tuple(line_of(entry, mode, stowed) for mode, _ in blows)
    first = blows[0][0]
    parries = [
        field(mode, "parry") for (mode, _), line in zip(blows, lines, strict=True) if line.parry is not None
    ]
    skill, min_st = skill_for(character, first), read_min_st(field(first, "minst"))
    weapon = weapon_without_modes(
        entry.title, skill, min_st, parries, weight=pounds or 0, natural=pounds is None, stowed=stowed
    )
    read = (
        _mode(character, weapon, raw, line, (*riders, *_notes(entry, raw, weapon)), doubts)
        for (raw, riders), line in zip(blows, lines, strict=True)
    )
    return Arm(weapon.but(modes=tuple(read)), lines)


def _with_riders(modes: list[Node]) -> list[tuple[Node, list[str]]]:
    """A mode called Follow-up is no attack of its own, but a note on the one before it."""
    blows: list[tuple[Node, list[str]]] = []
    for mode in modes:
        if blows and _FOLLOWS.search(mode.text("name")):
            blows[-1][1].append(f"follow-up {damage_text(mode)}")
        else:
            blows.append((mode, []))
    return blows


def skill_for(character: Character, mode: Node) -> str:
    """The skill or attribute behind a mode's level."""
    name, penalty = _source(mode.text("charskillused"))
    if character.learned(name) or (name.lower() in ATTRIBUTES and penalty > UNSKILLED):
        return name
    # Naming the skill that it lacks lets training improve the attack.
    options = map(_source, re.split(r",(?![^(]*\))", mode.text("skillused")))
    meant = (
        each
        for each, less in options
        if each and not less and "!" not in each and each.lower() not in ATTRIBUTES
    )
    return next(meant, name or "DX")


def _source(text: str) -> tuple[str, int]:
    """`"SK:Guns (Pistol)"-2` is that skill at -2."""
    match = _SOURCE.fullmatch(text.strip())
    if match is None:
        return "", 0
    name, _, specialty = match[2][:LONGEST_NAME].strip().removesuffix(")").partition(" (")
    name = "Per" if name == "Perception" else full_name(name, specialty)
    return name, int(match[3] + match[4]) if match[3] else 0


def _notes(entry: Entry, mode: Node, weapon: Weapon) -> list[str]:
    footnotes = re.findall(r"\{([^{}]*)\}", mode.text("itemnotes"))
    radius = leading_number(field(mode, "radius"))
    # What an item's modifier gives by a bonus is already in the line's numbers.
    counted = tuple(each.name for each in entry.modifiers if each.text("gives") and not weapon.natural)
    return [
        *unplayed_columns(weapon, field(mode, "minst"), field(mode, "parry")),
        *([f"Area Effect, {radius} yards"] if radius else []),
        *(note for note in footnotes if not (weapon.natural and _IN_THE_NUMBERS.search(note))),
        entry.text("ref/usernotes"),
        *(
            str(each)
            for each in modifiers(entry)
            if not (each.name.startswith(counted) or _PRICED_ONLY.match(each.name))
            and not (radius and each.name.lower().startswith("area effect"))
        ),
    ]


def _mode(
    character: Character, weapon: Weapon, raw: Node, line: Attack, notes: tuple[str, ...], doubts: Doubts
) -> Mode:
    written = Written(
        weapon=line.weapon,
        name=line.mode,
        damage=line.damage,
        reach=line.reach,
        range=line.range or "",
        strength=field(raw, "minst"),
        accuracy=field(raw, "acc"),
        rate_of_fire=field(raw, "rof"),
        recoil=field(raw, "rcl"),
        bulk=field(raw, "bulk"),
        shots=field(raw, "shots"),
        skill=skill_for(character, raw),
        notes=notes,
    )
    mode = read_mode(written, weapon, line.parry is not None, doubts)
    spans = (raw.text(name).replace("ST*", "x") for name in ("rangehalfdam", "rangemax"))
    by_strength = read_range("/".join(filter(None, spans)))
    base = re.match("thr|sw|", raw.text("dmg") or raw.text("damage"))
    return as_on_the_line(character, weapon, mode, line, by_strength, base[0] if base else "", doubts)
