"""Small GCS sheets for tests, in the shapes that GCS writes."""

import base64
import json
import struct
import zlib

HUMANOID = (
    "eye",
    "skull",
    "face",
    "leg",
    "arm",
    "torso",
    "groin",
    "arm",
    "leg",
    "hand",
    "foot",
    "neck",
    "vitals",
)


def png():
    """One red pixel."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\xff\0\0")) + chunk(b"IEND", b"")


PORTRAIT = base64.b64encode(png()).decode()


def body(parts=HUMANOID, name="Humanoid", **dr):
    def location(part):
        value = dr.get(part, 2 * (part == "skull"))
        return {
            "id": part,
            "table_name": part.title(),
            "calc": {"dr": value if isinstance(value, dict) else {"all": value}},
        }

    return {"name": name, "locations": [location(part) for part in parts]}


def sheet(name="Tester", *, scores=None, current=None, calc=None, table=None, profile=None, **sections):
    """Everything at 10 unless told otherwise."""
    values = {"st": 10, "dx": 10, "iq": 10, "ht": 10, "hp": 10, "fp": 10, "basic_speed": 5, "basic_move": 5}
    values |= scores or {}
    now = {"hp": values["hp"], "fp": values["fp"]} | (current or {})
    attributes = [
        {"attr_id": key, "adj": 0, "calc": {"value": value} | ({"current": now[key]} if key in now else {})}
        for key, value in values.items()
    ]
    totals = {
        "thrust": "1d-2",
        "swing": "1d",
        "basic_lift": "20 lb",
        "move": [5, 4, 3, 2, 1],
        "dodge": [8, 7, 6, 5, 4],
    }
    return {
        "version": 5,
        "id": "Atest",
        "profile": ({"name": name} if name else {}) | (profile or {}),
        "settings": {"body_type": table or body()},
        "attributes": attributes,
        "calc": totals | (calc or {}),
    } | sections


def melee(damage="1d cut", level=12, base="sw", skill="Broadsword", parry=None, block=None, **more):
    calc = {"damage": damage} | {
        k: v for k, v in {"level": level, "parry": parry, "block": block}.items() if v
    }
    defaults = [{"type": "dx", "modifier": -5}, {"type": "skill", "name": skill}]
    raw = ({"parry": "0"} if parry else {}) | ({"block": "0"} if block else {})
    return {"id": "w1", "damage": {"st": base}, "reach": "1", "defaults": defaults, "calc": calc} | raw | more


def ranged(damage="1d imp", **more):
    mode = melee(damage, base="", skill="Bow", id="W1") | {"range": "100/200"} | more
    del mode["reach"]
    return mode


def item(name, pounds=0, *modes, **more):
    row = {"id": "e1", "description": name, "quantity": 1, "equipped": True}
    row |= {"calc": {"extended_weight": pounds if isinstance(pounds, str) else f"{pounds} lb"}}
    row |= {"weapons": list(modes)} if modes else {}
    return {key: value for key, value in (row | more).items() if value not in (False, 0)}


def trait(name, *modes, **more):
    return {"id": "t1", "name": name} | ({"weapons": list(modes)} if modes else {}) | more


def skill(name, level, difficulty="dx/a", **more):
    return {"id": "s1", "name": name, "difficulty": difficulty, "points": 4, "calc": {"level": level}} | more


def bonus(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount} | more


def dr_bonus(amount, *locations, **more):
    return {"type": "dr_bonus", "locations": list(locations), "amount": amount} | more


def swordsman(name="Tester", level=12, **more):
    sword = item("Broadsword", 3, melee("1d+1 cut", level, parry=str(3 + level // 2), usage="Swung"))
    return sheet(name, **{"skills": [skill("Broadsword", level)], "equipment": [sword]} | more)


def noted_db(path):
    """Of the samples, only the wizard keeps a shield's bonus as a note, outside its totals."""
    return int("wizard" in path.name)


def equipment_list(*rows):
    return {"version": 5, "rows": list(rows)}


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path
