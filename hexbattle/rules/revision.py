"""Changes to a sheet that carry other numbers along: a new attribute score, and a newer import."""

from hexbattle.model import whole
from hexbattle.rules import derived
from hexbattle.rules.character import Character, with_ids
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Armor
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.skills import Attribute, bounded_level
from hexbattle.rules.spells import DOINGS, Spell


def with_attribute(character: Character, attribute: Attribute, score: int | None) -> Character:
    """Skills, spells and the totals of an imported sheet keep their distance from their attribute."""
    changed = character.but(**{attribute: score})
    if character.source:
        changed = _with_totals_moved(character, changed)
    skills = tuple(
        skill.but(level=bounded_level(skill.level + _gain(character, changed, skill.attribute)))
        if skill.attribute
        else skill
        for skill in character.skills
    )
    gain = _gain(character, changed, "iq")
    spells = tuple(spell.but(level=bounded_level(spell.level + gain)) for spell in character.spells)
    return changed.but(skills=skills, spells=spells)


def with_spell(character: Character, spell: Spell) -> Character:
    """At the level that one point buys: IQ + Magery - 2. It replaces one of its name, and takes its level."""
    if known := character.spell(spell.name):
        spells = (spell.but(level=known.level) if old is known else old for old in character.spells)
        return character.but(spells=tuple(spells))
    level = bounded_level(character.iq + character.trait_level("magery") - 2)
    return character.but(spells=(*character.spells, spell.but(level=level)))


def _gain(old: Character, new: Character, attribute: str) -> int:
    return new.attribute(attribute) - old.attribute(attribute)


def _with_totals_moved(old: Character, new: Character) -> Character:
    for total, attribute in (("hp", "st"), ("fp", "ht"), ("will", "iq"), ("per", "iq")):
        if (value := getattr(new, total)) is not None:
            new = new.but(**{total: max(0, value + _gain(old, new, attribute))})
    if new.speed is not None:
        new = new.but(speed=whole(max(0, new.speed + (_gain(old, new, "dx") + _gain(old, new, "ht")) / 4)))
    if new.move is not None:
        new = new.but(move=max(0, new.move + int(derived.speed(new)) - int(derived.speed(old))))
    book = RuleSet(edition="4e").book  # that of every imported sheet
    for name in ("thrust", "swing"):
        was, now = (getattr(book.thrust_and_swing(sheet.st), name) for sheet in (old, new))
        dice: Dice | None = getattr(new, name)
        if dice and was != now:
            count = max(1, dice.count + now.count - was.count)
            new = new.but(**{name: Dice(count, dice.adds + now.adds - was.adds, dice.times)})
    return new


def is_newer_sheet_of(new: Character, old: Character) -> bool:
    """Whether an import is the same character again. GCS's own ids change between its versions."""
    if not old.source:
        return False
    is_renamed = old.source == new.source and old.id.split("-")[:2] == new.id.split("-")[:2]
    return old.id == new.id or name_id(old.name) == name_id(new.name) or is_renamed


def updated(old: Character, new: Character) -> Character:
    """The newer sheet, keeping what no sheet has: look, side, tactic, hexes, PD and the weapons' ids."""
    unclaimed = list(old.weapons)
    weapons = []
    for weapon in new.weapons:
        same = next((other for other in unclaimed if name_id(other.name) == name_id(weapon.name)), None)
        if same:
            unclaimed.remove(same)
        weapons.append(weapon.but(id=same.id if same else ""))
    # A new weapon must not inherit the id, and so the state, of one that is gone.
    numbered = with_ids((*weapons, *unclaimed))[: len(weapons)]
    return new.but(
        id=old.id,
        weapons=numbered,
        spells=tuple(_with_answers(spell, old.spell(spell.name)) for spell in new.spells),
        armor=tuple(_with_pd(piece, old) for piece in new.armor),
        portrait=new.portrait or old.portrait,
        emblem=old.emblem or new.emblem,
        color=old.color,
        side=old.side,
        tactic=old.tactic or new.tactic,
        footprint=old.footprint if old.footprint > 1 and old.size == new.size else new.footprint,
    )


def _with_answers(spell: Spell, old: Spell | None) -> Spell:
    """With the numbers that the GM gave where the sheet has none, and with what the GM made it do."""
    if old is None:
        return spell
    kept: list[str] = [key for key in spell.asks if key not in old.asks]
    if not (spell.damage or spell.heal or spell.effect or spell.light):
        kept += DOINGS
    merged = spell.but(
        asks=tuple(key for key in spell.asks if key not in kept), **{key: getattr(old, key) for key in kept}
    )
    return merged if merged.cost.least <= merged.most_energy else spell


def _with_pd(piece: Armor, old: Character) -> Armor:
    same = next((other for other in old.armor if other.name == piece.name), None)
    if same is None:
        return piece
    against = dict(piece.against)
    for kind, values in same.against.items():
        if values.pd is not None:
            against[kind] = values.but(dr=against[kind].dr if kind in against else None)
    return piece.but(pd=same.pd, closed=same.closed, against=against)
