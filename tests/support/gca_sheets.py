"""Small GCA 5 sheets for tests, in the shapes that GCA writes."""

from itertools import count
from xml.sax.saxutils import escape

GROUPS = {
    "Vitals": "Torso, Skin, Full Suit",
    "Head": "Skin",
    "Eyes": "Head",
    "Skull": "Head, Skin",
    "Face": "Head, Skin",
    **dict.fromkeys(("Neck", "Torso", "Groin", "Arms", "Hands", "Legs", "Feet"), "Skin, Full Suit"),
    **dict.fromkeys(("Left Arm", "Right Arm"), "Arms, Skin, Full Suit"),
}
SCORES = {
    **{"ST": 12, "DX": 12, "IQ": 10, "HT": 12, "Hit Points": 12, "Fatigue Points": 12, "Will": 10},
    **{"Perception": 10, "Basic Speed": 6, "Basic Move": 6, "Basic Lift": 29, "Dodge": 9, "DB": 0},
    **{"No Encumbrance Move": 6, "Light Encumbrance Move": 4, "Medium Encumbrance Move": 3},
}
_keys = count(1000)


def xml(fields):
    """A list repeats its tag, and `idkey` is an attribute."""
    written = []
    for tag, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, dict):
                key = f' idkey="{value["idkey"]}"' if "idkey" in value else ""
                written.append(
                    f"<{tag}{key}>\n{xml({k: v for k, v in value.items() if k != 'idkey'})}</{tag}>\n"
                )
            else:
                written.append(f"<{tag}>{escape(str(value))}</{tag}>\n")
    return "".join(written)


def entry(name, *modes, modifiers=(), tags=None, **fields):
    extended = [{"tagname": tag, "tagvalue": value} for tag, value in (tags or {}).items()]
    lists = {
        "attackmodes": {"attackmode": list(modes)},
        "modifiers": {"modifier": list(modifiers)},
        "extended": {"extendedtag": extended},
    }
    return {"idkey": next(_keys), "name": name, "level": 1, **lists, **fields}


def leveled(name, level, names="", **fields):
    return entry(name, level=level, calcs={"cost": "5/10", "levelnames": names}, **fields)


def skill(name, level, *modes, kind="DX/A", **fields):
    return entry(name, *modes, level=level, type=kind, points=2, **fields)


def attack(name, damage, kind, level, used, **computed):
    """`used` is such as `SK:Broadsword`. A field that starts with `raw_` is the data file's own."""
    computed = {"damage": damage, "damtype": kind, "skillscore": level, "skillused": f'"{used}"', **computed}
    fields = {key[4:] if key.startswith("raw_") else f"char{key}": value for key, value in computed.items()}
    return {"name": name, **fields}


def armor(name, dr, location, weight, *modes, **fields):
    return entry(
        name, *modes, weight=weight, armordata={"dr": dr, "chardr": dr, "location": location}, **fields
    )


def body(groups=GROUPS, **dr):
    dr = {
        "skull": 2,
        "vitals": dr.get("torso", 0),
        "left_arm": dr.get("arms", 0),
        "right_arm": dr.get("arms", 0),
        **dr,
    }
    parts = [
        {"name": name, "group": f"{name}, {group}", "dr": dr.get(name.lower().replace(" ", "_"), 0)}
        for name, group in groups.items()
    ]
    return {"bodyitem": parts}


def items(*entries):
    return {"item": [{"idkey": each["idkey"], "name": each["name"]} for each in entries]}


def character(name="Ann", scores=None, attributes=(), **fields):
    """A list among the fields is a section of traits."""
    sections = {key: fields.pop(key) for key, value in list(fields.items()) if isinstance(value, list)}
    listed = {**SCORES, **(scores or {})}
    sections["attributes"] = [*(entry(n, score=s) for n, s in listed.items() if s is not None), *attributes]
    traits = {section: {"trait": entries} for section, entries in sections.items()}
    return {"name": name, "bodytype": "Humanoid", "body": body(), "traits": traits, **fields}


def swordsman(name="Ann", level=14, **fields):
    swing = attack(
        "Swing", "1d+3", "cut", level, "SK:Broadsword", reach="1", parry="0", minst="10", raw_dmg="sw"
    )
    sword = entry("Broadsword", swing | {"charparryscore": level // 2 + 3}, weight=3)
    fields["skills"] = [skill("Broadsword", level), *fields.get("skills", [])]
    fields["equipment"] = [sword, *fields.get("equipment", [])]
    return character(name, **fields)


def text(*characters):
    content = xml({"character": list(characters)})
    return f'<?xml version="1.0" encoding="utf-8"?>\n<gca5 xmlns="gca5">\n{content}</gca5>'


def write(path, *characters):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text(*characters), encoding="utf-8-sig")
    return path
