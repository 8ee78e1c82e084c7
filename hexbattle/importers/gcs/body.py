"""A sheet's body and DR: worn armor piece by piece, and what remains of its totals as natural DR."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.traits import listed, modifiers
from hexbattle.importers.notation import types_named
from hexbattle.importers.sheet import FOURTH_EDITION
from hexbattle.messages import Msg
from hexbattle.rules.arms import PIERCING, DamageType
from hexbattle.rules.character import Body
from hexbattle.rules.equipment import Armor, Cover, Protection

COVERS: tuple[Cover, ...] = get_args(Cover)
_TYPES: tuple[DamageType, ...] = get_args(DamageType)

_PARTS: dict[Cover, re.Pattern[str]] = {
    cover: re.compile(rf"(left|right|l|r|fore|mid|hind|front|rear|back)?({names})\d*")
    for cover, names in zip(
        COVERS,
        (
            "skull|brain",
            "face|head",
            "eyes?",
            "neck",
            "torso",
            "groin",
            "arms?",
            "hands?",
            "legs?",
            "foot|feet",
        ),
        strict=True,
    )
}
# Where a part that the sheet lacks takes its natural DR from, if not from the torso.
_ALIKE: dict[Cover, tuple[Cover, ...]] = {"eyes": (), "arms": ("legs", "torso"), "hands": ("feet", "torso")}
_LIMITED = re.compile(r"\b(?:limited(?: defense)?|only(?: vs\.?| against))[,: ]*([^);]*)\)?")
_KINDS_OF_DAMAGE: dict[str, set[DamageType]] = {
    **{word: {"burn"} for word in ("fire", "heat", "energy")},
    "acid": {"cor"},
    "physical": {"cr", "cut", "imp", *PIERCING},
}
_TORSO_STAND_INS = re.compile("(upper)?(chest|body|thorax|trunk|torso)")


class Dr(NamedTuple):
    """The DR of one part: in general, then against each of `_TYPES`."""

    general: int = 0
    typed: tuple[int, ...] = (0,) * len(_TYPES)

    def plus(self, other: "Dr", sign: int = 1) -> "Dr":
        typed = tuple(a + sign * b for a, b in zip(self.typed, other.typed, strict=True))
        return Dr(self.general + sign * other.general, typed)

    def floored(self) -> "Dr":
        return Dr(max(0, self.general), tuple(max(0, value) for value in self.typed))


def _even(value: int) -> Dr:
    return Dr(value, (value,) * len(_TYPES))


class Hide(NamedTuple):
    """What the body table and the armor come to."""

    body: Body
    dr: int
    armor: tuple[Armor, ...]
    totals: dict[str, int]  # by part, as the sheet shows them
    reminders: tuple[str, ...]  # of the DR that is not played


def read_body(sheet: Row, traits: list[Row], equipped: list[Row], doubts: Doubts) -> Hide:
    settings = sheet.part("settings")
    table = settings.part("body_type" if "body_type" in settings else "hit_locations")
    totals = _totals(table, doubts)
    worn = [(row, parts) for row in equipped if (parts := _given_by(row, doubts))]

    natural: dict[Cover, Dr] = {}
    for cover, total in totals.items():
        beyond_skull = total.plus(
            _even(FOURTH_EDITION.book.locations["brain"].dr if cover == "brain" else 0), -1
        )
        if beyond_skull != beyond_skull.floored():
            doubts.warn(Msg("The sheet's DR is less than the rules allow somewhere, and is raised there."))
        left = beyond_skull.floored()
        for _, parts in worn:
            left = left.plus(parts.get(cover, Dr()), -1)
        if left != left.floored():  # the pieces do not explain the total, which is what counts
            left = beyond_skull.floored()
            for _, parts in worn:
                parts.pop(cover, None)
        natural[cover] = left
    for row in traits:
        natural = _limited(natural, row, doubts)
    for cover in COVERS:
        like = next((natural[other] for other in _ALIKE.get(cover, ("torso",)) if other in natural), Dr())
        natural.setdefault(cover, like)

    # The simple case, the same everywhere but on the eyes, is one number in the editor.
    skins = {dr for cover, dr in natural.items() if cover != "eyes"}
    hides = [row for row in traits if any(row.features("dr_bonus"))]
    is_flexible = bool(hides) and all(map(_is_flexible, hides))
    plain = natural["torso"].general if skins == {_even(natural["torso"].general)} and not is_flexible else 0
    rest = {cover: dr for cover, dr in natural.items() if cover == "eyes" or not plain}
    armor = [piece for row, parts in worn for piece in _worn(row, parts, _worn_weight(row))]
    armor += [piece.but(natural=True, flexible=is_flexible) for piece in _pieces("Natural DR", rest, 0)]
    shown = {str(cover): total.general for cover, total in totals.items()}
    return Hide(_shape(table, totals, doubts), plain, tuple(armor), shown, tuple(_special(table)))


def armor_of(row: Row, weight: float, doubts: Doubts) -> list[Armor]:
    """The pieces that a row of equipment makes by itself, with no sheet to check them against."""
    return _worn(row, _given_by(row, doubts), weight)


def _worn(row: Row, parts: dict[Cover, Dr], weight: float) -> list[Armor]:
    return [piece.but(flexible=_is_flexible(row)) for piece in _pieces(row.name, parts, weight)]


def _is_flexible(row: Row) -> bool:
    said = " ".join([row.notes, *(modifier.name for modifier in row.modifiers)])
    return re.search(r"(?<!not )(?<!non-)\b(flexible|гибк\w+)", said, re.IGNORECASE) is not None


def _limited(natural: dict[Cover, Dr], row: Row, doubts: Doubts) -> dict[Cover, Dr]:
    """GCS counts DR that a modifier limits, say to fire, against everything. Here it counts against that."""
    limits = (_LIMITED.fullmatch(str(modifier).casefold()) for modifier in modifiers(row))
    limit = next(filter(None, limits), None) or _LIMITED.search(f"{row.name} {row.notes}".casefold())
    given = {cover: dr.general for cover, dr in _given_by(row, doubts).items()} if limit else {}
    if limit is None or not any(given.values()) or re.search(r"\b(except|not)\b", limit[1]):
        return natural
    types = _types_named(limit[1].strip(" ()") or "?", doubts)
    doubts.add("dr_limited", str(listed(row)))

    def without(dr: Dr, amount: int) -> Dr:
        return dr.plus(Dr(amount, tuple(amount * (kind not in types) for kind in _TYPES)), -1).floored()

    return {cover: without(dr, given.get(cover, 0)) for cover, dr in natural.items()}


def _worn_weight(row: Row) -> float:
    return 0 if "weapons" in row else row.own_weight  # a weapon's weight is counted with the weapon


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _cover(name: str) -> Cover | None:
    return next((cover for cover, names in _PARTS.items() if names.fullmatch(_plain(name))), None)


def _special(table: Row) -> Iterator[str]:
    """DR against what is no type of damage, such as `DR +5 (electricity)`."""
    found: dict[str, int] = {}
    for location in table.rows("locations"):
        if isinstance(location.calc.data.get("dr"), dict):
            values = location.calc.part("dr")
            for against in values.data:
                if against.lower() not in ("all", "") and types_named(against)[1]:
                    found[against] = max(found.get(against, 0), values.whole(against), key=abs)
    yield from (
        f"DR {amount:+} ({' '.join(against.split())[:100]})" for against, amount in found.items() if amount
    )


def _nested(table: Row) -> Iterator[Row]:
    for location in table.rows("locations"):
        yield from location.part("sub_table").rows("locations")
        yield from _nested(location.part("sub_table"))


def _totals(table: Row, doubts: Doubts) -> dict[Cover, Dr]:
    main = table.rows("locations")
    everywhere = [*main, *_nested(table)]
    if any("calc" not in location for location in everywhere) or not main:
        doubts.warn(Msg("The sheet does not store its DR for every body part. Check the armor."))
    totals: dict[Cover, Dr] = {}
    for cover in COVERS:
        found = _holding(main, cover) or _holding(everywhere, cover)
        if cover == "torso" and not found:
            found = _torso_stand_in(main, doubts)
        if values := {_stored(location, doubts) for location in found if "calc" in location}:
            totals[cover] = min(values)
            if len(values) > 1:
                doubts.add("uneven", _title(found[0]))
    for location in main:
        if _plain(location.text("id")) == "vitals" and _stored(location, doubts) != totals.get("torso", Dr()):
            doubts.warn(Msg("The vitals have a DR of their own on the sheet; here they have the torso's."))
    return totals


def _holding(locations: list[Row], cover: Cover) -> list[Row]:
    return [row for row in locations if (_cover(row.text("id")) or _cover(_title(row))) == cover]


def _title(location: Row) -> str:
    return location.text("table_name") or location.text("id")


def _torso_stand_in(locations: list[Row], doubts: Doubts) -> list[Row]:
    named = [row for row in locations if _TORSO_STAND_INS.match(_plain(row.text("id")))]
    easiest_to_hit = sorted(locations, key=lambda row: (-row.whole("hit_penalty"), -row.whole("slots")))
    found = (named or easiest_to_hit)[:1]
    for location in found:
        doubts.warn(Msg("The sheet has no torso, so the DR of “{part}” is used.", part=_title(location)))
    return found


def _stored(location: Row, doubts: Doubts) -> Dr:
    if not isinstance(location.calc.data.get("dr"), dict):
        return _even(location.calc.whole("dr"))
    values = location.calc.part("dr")
    return _summed(((against, values.whole(against)) for against in values.data), doubts)


def _summed(amounts: Iterable[tuple[str, int]], doubts: Doubts) -> Dr:
    """Amounts against anything but `all` are differences from it."""
    total = Dr()
    for against, amount in amounts:
        if against.lower() in ("all", ""):
            total = total.plus(_even(amount))
        elif amount:
            types = _types_named(against, doubts)
            total = total.plus(Dr(0, tuple(amount * (kind in types) for kind in _TYPES)))
    return total


def _types_named(against: str, doubts: Doubts) -> set[DamageType]:
    named, unknown = types_named(re.sub(r" (attacks?|damage|only)\b", "", against.lower()))
    types = set(named)
    for word in unknown:
        if word in _KINDS_OF_DAMAGE:
            types |= _KINDS_OF_DAMAGE[word]
        else:
            doubts.add("dr_kind", word)
    return types


def _given_by(row: Row, doubts: Doubts) -> dict[Cover, Dr]:
    amounts: dict[Cover, list[tuple[str, int]]] = {}
    for feature, amount in row.features("dr_bonus"):
        places = [str(place) for place in feature.values("locations") or [feature.text("location")]]
        covers = COVERS if "all" in places else filter(None, map(_cover, places))
        # A modifier that names no place strengthens whatever the piece covers.
        for cover in dict.fromkeys(covers if any(places) else amounts):
            amounts.setdefault(cover, []).append((feature.text("specialization"), int(amount)))
    return {cover: _summed(given, doubts).floored() for cover, given in amounts.items()}


def _pieces(name: str, parts: dict[Cover, Dr], weight: float) -> Iterator[Armor]:
    """One piece for each DR that a thing gives. The first has all the weight."""
    for index, dr in enumerate(dict.fromkeys(dr for dr in parts.values() if dr != Dr())):
        typed = zip(_TYPES, dr.typed, strict=True)
        yield Armor(
            name=name,
            dr=dr.general,
            weight=0 if index else weight,
            covers=tuple(cover for cover in COVERS if parts.get(cover) == dr),
            against={kind: Protection(dr=value) for kind, value in typed if value != dr.general},
        )


def _shape(table: Row, totals: dict[Cover, Dr], doubts: Doubts) -> Body:
    name = table.text("name") or "?"
    if "arms" in totals or not totals:
        if totals and ("legs" not in totals or name.casefold() != "humanoid"):
            doubts.warn(Msg("The body type “{name}” is played with a humanoid's hit locations.", name=name))
        return "humanoid"
    if "legs" in totals:
        if name.casefold() != "quadruped":
            doubts.warn(Msg("The body type “{name}” is played with a beast's hit locations.", name=name))
        return "beast"
    doubts.warn(Msg("The body type “{name}” is played with no hit locations.", name=name))
    return "solid"
