"""Small battles for tests, written as files write them."""

from hexbattle.battle.battle import Battle

LEATHER = {"name": "Heavy leather", "pd": 2, "dr": 2, "weight": 10, "covers": ["torso"]}


def weapon(name, damage, reach="1", skill=None, **more):
    mode = {"name": "strike", "damage": damage, "reach": reach, **more.pop("mode", {})}
    return {"name": name, "skill": skill or name, "modes": [mode], **more}


KNIFE = weapon("Large knife", "sw-1 cut", "C,1", "Knife", weight=1, style="small", mode={"max": "1d+2"})
SPEAR = weapon("Spear", "thr+2 imp", weight=4, min_st=9)
SWORD = weapon("Broadsword", "sw+1 cut", weight=3, min_st=10)
AXE = weapon("Axe", "sw+2 cut", skill="Axe/Mace", weight=4, min_st=12, unbalanced=True)
BOW = weapon("Bow", "thr+1 imp", None, weight=2, mode={"range": "x15/x20", "acc": 2, "ss": 13, "reload": 2})


def twin(*weapons, skill=14, **more):
    """ST 12, DX 9, HT 13 in leather: Speed 5.5, Move 5, HP 13."""
    weapons = weapons or (SWORD,)
    skills = {w["skill"]: skill for w in weapons} | more.pop("skills", {})
    sheet = {"st": 12, "dx": 9, "iq": 9, "ht": 13, "skills": skills, "weapons": weapons, "armor": [LEATHER]}
    return sheet | more


def figure(name, hex, side="party", character=None, **more):
    """Its id is its name."""
    return {"id": name, "name": name, "side": side, "hex": hex, "character": character or twin(), **more}


def battle(*figures, rules=None, map=None, **more):
    ground = {"width": 30, "height": 20} | (map or {})
    return Battle.model_validate(
        {"name": "Test", "rules": rules or {}, "map": ground, "figures": figures, **more}
    )


def duel(a=None, b=None, yards=1, a_state=None, b_state=None, map=None, **rules):
    """A of the party and B of the foes, face to face."""
    return battle(
        figure("A", [2, 6], "party", a, **(a_state or {})),
        figure("B", [2 + yards, 6], "foes", b, **({"facing": 3} | (b_state or {}))),
        rules=rules,
        map={"width": max(30, yards + 10)} | (map or {}),
    )
