"""A sheet's body and DR: worn armor piece by piece, and what remains of its totals as natural DR."""

import re
from collections.abc import Iterator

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
    read_against,
    summed,
    within_limit,
)
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.traits import listed
from hexbattle.messages import Msg
from hexbattle.rules.equipment import Armor, Cover

_TORSO_STAND_INS = re.compile("(upper)?(chest|body|thorax|trunk|torso)")


def read_body(sheet: Row, traits: list[Row], equipped: list[Row], doubts: Doubts) -> Hide:
    settings = sheet.part("settings")
    table = settings.part("body_type" if "body_type" in settings else "hit_locations")
    totals = _totals(table, doubts)
    worn = [(row, parts) for row in equipped if (parts := _given_by(row, doubts))]

    natural = beyond_armor(totals, [parts for _, parts in worn], doubts)
    for row in traits:
        natural = within_limit(natural, listed(row), _given_by(row, doubts), doubts)

    hides = [row for row in traits if any(row.features("dr_bonus"))]
    is_flexible = bool(hides) and all(map(_is_flexible, hides))
    plain, hide = natural_armor(natural, COVERS if is_flexible else ())
    armor = [piece for row, parts in worn for piece in _worn(row, parts, _worn_weight(row))] + hide
    shown = {str(cover): total.general for cover, total in totals.items()}
    return Hide(
        body_shape(table.text("name") or "?", totals, doubts),
        plain,
        tuple(armor),
        shown,
        tuple(_special(table)),
    )


def armor_of(row: Row, weight: float, doubts: Doubts) -> list[Armor]:
    """The pieces that a row of equipment makes by itself, with no sheet to check them against."""
    return _worn(row, _given_by(row, doubts), weight)


def _worn(row: Row, parts: dict[Cover, Dr], weight: float) -> list[Armor]:
    return [piece.but(flexible=_is_flexible(row)) for piece in pieces(row.name, parts, weight)]


def _is_flexible(row: Row) -> bool:
    said = " ".join([row.notes, *(modifier.name for modifier in row.modifiers)])
    return re.search(r"(?<!not )(?<!non-)\b(flexible|гибк\w+)", said, re.IGNORECASE) is not None


def _worn_weight(row: Row) -> float:
    return 0 if "weapons" in row else row.own_weight  # a weapon's weight is counted with the weapon


def _special(table: Row) -> Iterator[str]:
    """DR against what is no type of damage, such as `DR +5 (electricity)`, and the vitals' own."""
    general = {part_id(row.text("id")): _stored(row, Doubts()).general for row in table.rows("locations")}
    if "torso" in general and general.get("vitals", general["torso"]) != general["torso"]:
        yield f"DR {general['vitals']} (vitals)"
    found: dict[str, int] = {}
    for location in table.rows("locations"):
        if isinstance(location.calc.data.get("dr"), dict):
            values = location.calc.part("dr")
            for against in values.data:
                if against.lower() not in ("all", "") and read_against(against)[1]:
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
        if part_id(location.text("id")) == "vitals" and _stored(location, doubts) != totals.get(
            "torso", Dr()
        ):
            doubts.warn(Msg("The vitals have a DR of their own on the sheet; here they have the torso's."))
    return totals


def _holding(locations: list[Row], cover: Cover) -> list[Row]:
    return [row for row in locations if (cover_named(row.text("id")) or cover_named(_title(row))) == cover]


def _title(location: Row) -> str:
    return location.text("table_name") or location.text("id")


def _torso_stand_in(locations: list[Row], doubts: Doubts) -> list[Row]:
    named = [row for row in locations if _TORSO_STAND_INS.match(part_id(row.text("id")))]
    easiest_to_hit = sorted(locations, key=lambda row: (-row.whole("hit_penalty"), -row.whole("slots")))
    found = (named or easiest_to_hit)[:1]
    for location in found:
        doubts.warn(Msg("The sheet has no torso, so the DR of “{part}” is used.", part=_title(location)))
    return found


def _stored(location: Row, doubts: Doubts) -> Dr:
    if not isinstance(location.calc.data.get("dr"), dict):
        return even(location.calc.whole("dr"))
    values = location.calc.part("dr")
    return summed(((against, values.whole(against)) for against in values.data), doubts)


def _given_by(row: Row, doubts: Doubts) -> dict[Cover, Dr]:
    amounts: dict[Cover, list[tuple[str, int]]] = {}
    for feature, amount in row.features("dr_bonus"):
        places = [str(place) for place in feature.values("locations") or [feature.text("location")]]
        covers = COVERS if "all" in places else filter(None, map(cover_named, places))
        # A modifier that names no place strengthens whatever the piece covers.
        for cover in dict.fromkeys(covers if any(places) else amounts):
            amounts.setdefault(cover, []).append((feature.text("specialization"), int(amount)))
    return {cover: summed(given, doubts).floored() for cover, given in amounts.items()}
