"""GCS's equipment lists: the weapons and armor in them, as things for the library."""

from collections import Counter
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hexbattle.files import dump, naming, validate
from hexbattle.frozen import frozen
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.attacks import bare_weapon, plain_mode, visible_modes, written_damage
from hexbattle.importers.gcs.body import armor_of
from hexbattle.importers.gcs.gear import is_shield
from hexbattle.importers.gcs.kinds import is_list_of, parsed_file
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.skills import usual_skill
from hexbattle.importers.notation import leading_number
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, whole
from hexbattle.rules.equipment import Armor, Mode, Weapon

Item = Weapon | Armor
# What our rules add to the parry of a style, and the list writes as the weapon's own.
_STYLE_PARRY = {"small": -1, "staff": 2}


@frozen
class EquipmentList:
    items: tuple[Item, ...]
    warnings: tuple[Msg, ...]


def load_equipment(path: Path) -> EquipmentList:
    with naming(path):
        return read_equipment(parsed_file(path))


def read_equipment(data: Any) -> EquipmentList:
    """A row that cannot be read is named in a warning, and costs the list nothing else."""
    if not is_list_of("equipment", data):
        raise Problem(Msg("This is not a GCS equipment list."))
    doubts, rows = Doubts(), list(Row(data).walk("rows"))
    found: list[tuple[Row, Item]] = []
    gear = 0
    for row in rows:
        try:
            items = [validate(type(item), dump(item, {}), {}) for item in _items(row, doubts)]
        except (Problem, ValidationError):
            doubts.add("damaged", row.name or row.place)
            continue
        found += [(row, item) for item in items]
        gear += not (items or row.is_container or _is_carried_shield(row))
    if gear:
        doubts.warn(Msg("Left out for being neither weapons nor armor: {count}.", count=gear))
    return EquipmentList(_told_apart(found), doubts.messages())


def _is_carried_shield(row: Row) -> bool:
    return is_shield(row) and any(
        leading_number(mode.text("block")) is not None for mode in visible_modes(row)
    )


def _items(row: Row, doubts: Doubts) -> list[Item]:
    if _is_carried_shield(row):
        doubts.add("shield", row.name)
        return []
    weapons = [_weapon(row, doubts)] if visible_modes(row) else []
    pieces = armor_of(row, 0 if weapons else _weight(row), doubts)
    priced = [piece.but(price=None if index else _price(row)) for index, piece in enumerate(pieces)]
    return [*weapons, *(piece.but(name=piece.name or "?") for piece in priced)]


def _weight(row: Row) -> float:
    if "weight" in row.calc:
        return row.calc.pounds("weight")
    if "extended_weight" in row.calc and not row.is_container:
        return row.calc.pounds("extended_weight") / max(1, row.quantity)
    return row.pounds("base_weight") or row.pounds("weight")


def _price(row: Row) -> float | None:
    for holder, key in ((row.calc, "value"), (row, "base_value"), (row, "value")):
        if holder.text(key).replace(".", "", 1).isdecimal():
            return whole(holder.number(key))
    return None


def _weapon(row: Row, doubts: Doubts) -> Weapon:
    rows = visible_modes(row)
    parrying = [mode for mode in rows if leading_number(mode.text("parry")) is not None]
    weapon = bare_weapon(row, usual_skill(row, rows[0]), parrying)
    modes = tuple(_mode(weapon, row, raw, doubts) for raw in rows)
    return weapon.but(modes=modes, weight=_weight(row), price=_price(row))


def _mode(weapon: Weapon, row: Row, raw: Row, doubts: Doubts) -> Mode:
    mode = plain_mode(weapon, row, raw, usual_skill(row, raw), written_damage(raw), doubts)
    parry = leading_number(raw.text("parry"))
    if mode.is_melee and parry is not None:
        mode = mode.but(parry_offset=parry - _STYLE_PARRY.get(weapon.style, 0))
    if (per_die := raw.part("damage").whole("modifier_per_die")) and "per die" not in mode.notes:
        doubts.add("detail", f"{weapon.name}: {per_die:+} per die")
        mode = mode.but(notes="; ".join(filter(None, (f"{per_die:+} per die", mode.notes))))
    return mode


def _told_apart(found: list[tuple[Row, Item]]) -> tuple[Item, ...]:
    """The library knows a thing by its name, and a list has one name at several tech levels."""
    distinct = list({item.model_dump_json(): (row, item) for row, item in found}.values())
    uses = Counter((type(item), item.name.casefold()) for _, item in distinct)
    taken: Counter[tuple[type, str]] = Counter()
    items = []
    for row, item in distinct:
        name, level = item.name, row.text("tech_level")[:10]
        if uses[type(item), name.casefold()] > 1 and level:
            name = f"{name[: LONGEST_NAME - 30]} (TL{level})"
        taken[key := (type(item), name.casefold())] += 1
        items.append(
            item.but(name=name if taken[key] == 1 else f"{name[: LONGEST_NAME - 10]} ({taken[key]})")
        )
    return tuple(items)
