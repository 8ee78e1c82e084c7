"""Changes to a sheet that carry other numbers along: a new attribute score, and a newer import."""

from hexbattle.model import whole
from hexbattle.rules import derived
from hexbattle.rules.character import Character, with_ids
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Armor
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.skills import Attribute


def with_attribute(character: Character, attribute: Attribute, score: int | None) -> Character:
    """Skills keep their distance from their attribute. So do the totals of an imported sheet."""
    changed = character.but(**{attribute: score})
    if character.source:
        changed = _with_totals_moved(character, changed)
    skills = tuple(
        skill.but(level=max(-100, min(1000, skill.level + _gain(character, changed, skill.attribute))))
        if skill.attribute
        else skill
        for skill in character.skills
    )
    return changed.but(skills=skills)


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
    """The newer sheet, keeping what no sheet has: the token's look, its hexes, PD and the weapons' ids."""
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
        armor=tuple(_with_pd(piece, old) for piece in new.armor),
        portrait=new.portrait or old.portrait,
        emblem=old.emblem or new.emblem,
        color=old.color,
        side=old.side,
        footprint=old.footprint if old.footprint > 1 and old.size == new.size else new.footprint,
    )


def _with_pd(piece: Armor, old: Character) -> Armor:
    same = next((other for other in old.armor if other.name == piece.name), None)
    if same is None:
        return piece
    against = dict(piece.against)
    for kind, values in same.against.items():
        if values.pd is not None:
            against[kind] = values.but(dr=against[kind].dr if kind in against else None)
    return piece.but(pd=same.pd, closed=same.closed, against=against)
