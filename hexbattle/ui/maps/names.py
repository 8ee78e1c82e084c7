"""What grounds, props and light levels are called, and what they do."""

from hexbattle.battle.map import Ground
from hexbattle.battle.prop_kinds import BUILDS, Effect, PropKind
from hexbattle.text import later, signed, tr

GROUNDS: dict[Ground, str] = {
    "grass": later("Grass"),
    "earth": later("Earth"),
    "sand": later("Sand"),
    "stone": later("Flagstones"),
    "wood": later("Floorboards"),
    "snow": later("Snow"),
    "water": later("Water"),
    "forest": later("Forest"),
    "rock": later("Rock"),
    "rubble": later("Rubble"),
    "chasm": later("Chasm"),
}

PROP_GROUPS: dict[str, dict[PropKind, str]] = {
    later("Nature"): {
        "oak": later("Oak"),
        "birch": later("Birch"),
        "maple": later("Maple"),
        "pine": later("Pine"),
        "dead_tree": later("Dead tree"),
        "bush": later("Bush"),
        "reeds": later("Reeds"),
        "flowers": later("Flowers"),
        "boulder": later("Boulder"),
        "stones": later("Stones"),
        "log": later("Fallen log"),
        "stump": later("Stump"),
    },
    later("Indoors"): {
        "table": later("Long table"),
        "round_table": later("Round table"),
        "chair": later("Chair"),
        "bench": later("Bench"),
        "counter": later("Bar counter"),
        "bed": later("Bed"),
        "bookshelf": later("Bookshelf"),
        "rug": later("Rug"),
        "hearth": later("Hearth"),
        "barrel": later("Barrel"),
        "crate": later("Crate"),
        "chest": later("Treasure chest"),
    },
    later("Camp and road"): {
        "campfire": later("Campfire"),
        "tent": later("Tent"),
        "bedroll": later("Bedroll"),
        "sacks": later("Sacks"),
        "cart": later("Cart"),
        "well": later("Well"),
        "fence": later("Fence"),
        "bridge": later("Bridge"),
    },
    later("Dungeon"): {
        "pillar": later("Pillar"),
        "statue": later("Statue"),
        "stairs": later("Stairs"),
        "altar": later("Altar"),
        "sarcophagus": later("Sarcophagus"),
        "brazier": later("Brazier"),
        "bones": later("Bones"),
    },
    later("Modern"): {
        "car": later("Car"),
        "truck": later("Truck"),
        "container": later("Freight container"),
        "drum": later("Oil drum"),
        "sandbags": later("Sandbags"),
    },
}
PROPS = {kind: name for group in PROP_GROUPS.values() for kind, name in group.items()}

_EFFECTS: dict[Effect, str] = {
    "tall": later("blocks movement and sight"),
    "solid": later("blocks movement"),
    "rough": later("costs 1 more Move"),
    "bridge": later("crosses water or a chasm"),
}
_LIGHT = {
    0: later("Daylight"),
    -1: later("Dusk"),
    -4: later("Moonlight"),
    -7: later("Starlight"),
    -10: later("Pitch dark"),
}


def prop_effects(kind: PropKind) -> str:
    build = BUILDS[kind]
    effects = [tr(_EFFECTS[build.effect])] if build.effect in _EFFECTS else []
    if build.cover:
        effects.append(tr("cover {penalty}", penalty=signed(build.cover)))
    if build.light:
        effects.append(tr("light {yards} yd", yards=build.light))
    return ", ".join(effects) or tr("only for looks")


def light_name(light: int) -> str:
    name = tr(_LIGHT[min(level for level in _LIGHT if level >= light)])
    return f"{signed(light)} · {name}" if light else name
