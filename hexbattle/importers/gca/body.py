"""A GCA sheet's DR by part. It is text, such as `12/5*`: two values by the type of damage, and flexible."""

import re
from typing import NamedTuple

from hexbattle.importers.armor import (
    COVERS,
    Dr,
    Hide,
    beyond_armor,
    body_shape,
    cover_named,
    even,
    natural_armor,
    part_id,
    pieces,
    summed,
    within_limit,
)
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gca.entries import Entry, Node
from hexbattle.importers.gca.outfit import Outfit
from hexbattle.importers.traits import Listed
from hexbattle.messages import Msg
from hexbattle.rules.equipment import Cover

_LAYER = re.compile(r"(\d{1,6})(\*?)(?:/(\d{1,6}))?(\*?)")
_SPLIT_NOTE = re.compile(r"\b(first|higher|second|lower)\b[^.;]*? (?:against|vs\.?) ([^.;}]+)")
_TAGGED_TYPES = ("crushing", "cutting", "impaling", "piercing", "burning", "corrosion", "toxic", "fatigue")
_FIRST_BALLISTIC_TL = 6

Places = dict[str, set[Cover]]  # what each part, or a group of them such as `Full Suit`, covers


class WrittenDr(NamedTuple):
    """DR as the sheet has it. The values are equal unless it is split."""

    first: int = 0
    second: int = 0
    is_flexible: bool = False


class Split(NamedTuple):
    """The types of damage that meet one value of a split DR. All the others meet the other value."""

    types: str
    meet_first: bool


class _Piece(NamedTuple):
    item: Entry
    written: WrittenDr
    split: Split | None
    parts: dict[Cover, Dr]


def read_body(outfit: Outfit, traits: list[tuple[Entry, Listed]], doubts: Doubts) -> tuple[Hide, list[Entry]]:
    """Also gives the equipment that is worn."""
    parts = _parts(outfit, doubts)
    written = _written_totals(parts, doubts)
    places = _places(parts)
    worn = _worn(outfit, places, written, doubts)
    totals = {cover: _total(outfit, cover, dr, worn, doubts) for cover, dr in written.items()}
    shown = {str(cover): dr.first for cover, dr in written.items()}

    natural = beyond_armor(totals, [piece.parts for piece in worn], doubts)
    # Older data files keep a hide's DR as an attribute, which is not on the parts.
    skin = int(outfit.score("dr"))
    if skin > natural.get("torso", Dr()).general:
        natural = {"torso": Dr(), **natural}
        natural = {cover: dr if cover == "eyes" else dr.plus(even(skin)) for cover, dr in natural.items()}
        shown = {cover: dr if cover == "eyes" else dr + skin for cover, dr in shown.items()}
    hides = [(trait, given) for entry, trait in traits if (given := _given_by(entry, places))]
    for trait, given in hides:
        natural = within_limit(natural, trait, given, doubts)

    is_soft = bool(hides) and all(re.search("flexible|tough skin", str(trait).lower()) for trait, _ in hides)
    bare = [cover for cover in written if not any(cover in piece.parts for piece in worn)]
    plain, hide = natural_armor(natural, COVERS if is_soft else [c for c in bare if written[c].is_flexible])
    armor = [
        each.but(flexible=piece.written.is_flexible)
        for piece in worn
        for each in pieces(piece.item.title, piece.parts, _weight(outfit, piece.item))
    ]
    body = body_shape(outfit.sheet.text("bodytype") or "Humanoid", totals, doubts)
    return Hide(body, plain, (*armor, *hide), shown, ()), [piece.item for piece in worn if piece.parts]


def _weight(outfit: Outfit, item: Entry) -> float:
    is_weapon = any(mode.text("chardamtype") for mode in item.modes)  # and is weighed as one
    return 0 if is_weapon else outfit.pounds_of_one(item)


def _parts(outfit: Outfit, doubts: Doubts) -> list[Node]:
    """The loadout's, if it has armor of its own; otherwise the character's."""
    own = outfit.sheet.nodes("body/bodyitem")
    loaded = outfit.loadout.nodes("body/bodyitem") if outfit.loadout else []
    if loaded and (outfit.chosen("armoritems") or not own):
        return loaded
    if (
        outfit.loadout
        and loaded
        and [part.text("dr") for part in loaded] != [part.text("dr") for part in own]
    ):
        name = outfit.loadout.text("name")
        doubts.warn(
            Msg(
                "The loadout “{name}” has no armor. The figure wears the armor that the sheet's body has.",
                name=name,
            )
        )
    if not own:
        doubts.warn(Msg("The sheet does not store its DR for every body part. Check the armor."))
    return own


def _read(text: str) -> WrittenDr | None:
    """Layers that GCA could not add up are joined with `+`."""
    layers = [_LAYER.fullmatch(layer) for layer in text.replace(" ", "").split("+") if layer]
    found = [layer for layer in layers if layer]
    if len(found) < len(layers):
        return None
    return WrittenDr(
        sum(int(layer[1]) for layer in found),
        sum(int(layer[3] or layer[1]) for layer in found),
        bool(found) and all(layer[2] or layer[4] for layer in found),
    )


def _certain(text: str) -> WrittenDr:
    """Of DR with marks that are not known here, the numbers that it starts with."""
    start = _LAYER.match(text)
    return _read(text) or _read(start[0] if start else "") or WrittenDr()


def _written_totals(parts: list[Node], doubts: Doubts) -> dict[Cover, WrittenDr]:
    named: dict[Cover, dict[str, WrittenDr]] = {}
    for part in parts:
        name, text = part.text("name"), part.text("dr")
        if cover := cover_named(name):
            named.setdefault(cover, {})[name] = _certain(text)
            if _read(text) is None:
                doubts.add("dr_text", f"{name} “{text}”")
    totals: dict[Cover, WrittenDr] = {}
    for cover in COVERS:
        # `Head` and `Arms` stand for groups, and miss what is worn on the face or on each arm.
        found = named.get(cover, {})
        single = {name: dr for name, dr in found.items() if not re.fullmatch("head|feet|.*s", name.lower())}
        if values := set((single or found).values()):
            totals[cover] = min(values)
            if len(values) > 1:
                doubts.add("uneven", next(iter(found)))
    vitals = [_certain(part.text("dr")) for part in parts if part_id(part.text("name")) == "vitals"]
    if vitals and vitals[0] != totals.get("torso"):
        doubts.warn(Msg("The vitals have a DR of their own on the sheet; here they have the torso's."))
    return totals


def _places(parts: list[Node]) -> Places:
    places: Places = {}
    for part in parts:
        if cover := cover_named(part.text("name")):
            for name in (part.text("name"), *part.text("group").split(",")):
                places.setdefault(part_id(name), set()).add(cover)
    return places


def _covered(entry: Entry, places: Places) -> list[Cover]:
    said = entry.text("armordata/charlocation") or entry.text("armordata/location")
    found = {cover for name in set(said.split(",")) if name for cover in places.get(part_id(name), ())}
    return [cover for cover in COVERS if cover in found]


def _own_dr(entry: Entry) -> WrittenDr:
    return _certain(entry.text("armordata/chardr") or entry.text("armordata/dr"))


def _given_by(trait: Entry, places: Places) -> dict[Cover, Dr]:
    amount = _own_dr(trait).first
    return dict.fromkeys(_covered(trait, places), even(amount)) if amount else {}


def _worn(outfit: Outfit, places: Places, totals: dict[Cover, WrittenDr], doubts: Doubts) -> list[_Piece]:
    """The armor that the totals have room for. Spare pieces are only a load."""
    chosen = outfit.chosen("armoritems")
    room = {cover: dr.first for cover, dr in totals.items()}
    worn = []
    for item in sorted(outfit.equipment, key=lambda item: not item.flag("armordata/aa")):
        written = _own_dr(item)
        if not written.first or (chosen and item.key not in chosen):
            continue
        if covers := [cover for cover in _covered(item, places) if room.get(cover, 0) >= written.first]:
            room |= {cover: room[cover] - written.first for cover in covers}
            split = _split_of(item)
            dr = _by_type(outfit, written, split, item.title, doubts)
            worn.append(_Piece(item, written, split, dict.fromkeys(covers, dr)))
    return worn


def _split_of(item: Entry) -> Split | None:
    """Data files say it in tags such as `piercingdr`, or in a footnote."""
    base, listed = item.tags.get("basedr", ""), _certain(item.text("armordata/dr"))
    others = [kind for kind in _TAGGED_TYPES if item.tags.get(f"{kind}dr", base) != base]
    if others and base.isdecimal():
        return Split(", ".join(others), meet_first=base != str(listed.first))
    notes = " ".join([item.text("ref/itemnotes"), *(mode.text("itemnotes") for mode in item.modes)]).lower()
    if said := _SPLIT_NOTE.search(notes.partition("split dr")[2]):
        return Split(said[2], meet_first=said[1] in ("first", "higher"))
    return None


def _by_type(outfit: Outfit, written: WrittenDr, split: Split | None, name: str, doubts: Doubts) -> Dr:
    first, second, _ = written
    if first == second:
        return even(first)
    if split is None:
        is_ballistic = outfit.score("tech level") >= _FIRST_BALLISTIC_TL and "mail" not in name.lower()
        split = Split("piercing, cutting", True) if is_ballistic else Split("crushing", False)
        doubts.add("split_ballistic" if is_ballistic else "split_mail", f"{name} {first}/{second}")
    special, general = (first, second) if split.meet_first else (second, first)
    return summed([("all", general), (split.types, special - general)], doubts)


def _total(outfit: Outfit, cover: Cover, written: WrittenDr, worn: list[_Piece], doubts: Doubts) -> Dr:
    """Layers may be split in different ways, so the total is their sum wherever they explain it."""
    layers = [piece for piece in worn if cover in piece.parts]
    rest = written.first - sum(piece.written.first for piece in layers)
    if rest != written.second - sum(piece.written.second for piece in layers):
        return _by_type(outfit, written, next((p.split for p in layers if p.split), None), "DR", doubts)
    total = even(rest)
    for piece in layers:
        total = total.plus(piece.parts[cover])
    return total
