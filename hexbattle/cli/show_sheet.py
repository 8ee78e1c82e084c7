"""What `show` prints for a character sheet."""

from dataclasses import asdict

from hexbattle.files import dump
from hexbattle.importers.notation import read_reach
from hexbattle.importers.sheet import FOURTH_EDITION, Attack, Sheet
from hexbattle.rules import derived
from hexbattle.rules.defense import dodge_score
from hexbattle.rules.traits import parse_trait
from hexbattle.text import notation, number, say, tr
from hexbattle.text.sheets import cover_name
from hexbattle.text.traits import trait_name


def report(sheet: Sheet) -> dict[str, object]:
    character, fighter = sheet.character, sheet.fighter
    return {
        "name": character.name,
        "st": character.st,
        "dx": character.dx,
        "iq": character.iq,
        "ht": character.ht,
        "hp": derived.full_hp(character, FOURTH_EDITION),
        "current_hp": derived.hp(fighter, FOURTH_EDITION),
        "speed": derived.speed(character),
        "basic_move": derived.basic_move(character),
        "move": derived.move(fighter, FOURTH_EDITION),
        "dodge": dodge_score(fighter, FOURTH_EDITION),
        "encumbrance": derived.encumbrance(character, FOURTH_EDITION),
        "size": character.size,
        "thrust": sheet.thrust,
        "swing": sheet.swing,
        "dr": sheet.dr,
        "attacks": [asdict(attack) for attack in sheet.attacks],
        "skills": {skill.name: skill.level for skill in character.skills},
        "traits": list(character.traits),
        "reminders": [*character.reminders, *sheet.other_traits],
        "warnings": [say(warning) for warning in sheet.remarks],
        "footprint": character.footprint,
        "character": dump(character.but(portrait=None), {}),
    }


def describe(sheet: Sheet) -> str:
    values = report(sheet) | {"speed": number(derived.speed(sheet.character))}
    lines = [
        sheet.character.name,
        tr("ST {st}, DX {dx}, IQ {iq}, HT {ht}, HP {current_hp} of {hp}", **values),
        tr("Speed {speed}, Move {move}, Dodge {dodge}, thrust {thrust}, swing {swing}", **values),
    ]
    if sheet.dr:
        lines.append(tr("DR") + ": " + ", ".join(f"{cover_name(part)} {dr}" for part, dr in sheet.dr.items()))
    for title, entries in (
        (tr("Attacks"), [_attack(attack) for attack in sheet.attacks]),
        (tr("Traits"), [trait_name(parse_trait(text)) for text in sheet.character.traits]),
        (tr("Warnings"), [say(warning) for warning in sheet.remarks]),
    ):
        if entries:
            lines += ["", f"{title}:", *(f"  {entry}" for entry in entries)]
    return "\n".join(lines)


def _attack(attack: Attack) -> str:
    parts = [
        attack.damage,
        tr("skill {level}", level=attack.skill),
        tr("reach {reach}", reach=notation(read_reach(attack.reach) or attack.reach)) if attack.reach else "",
        tr("range {range}", range=attack.range) if attack.range else "",
        tr("parry {score}", score=attack.parry) if attack.parry is not None else "",
        tr("block {score}", score=attack.block) if attack.block is not None else "",
        tr("stowed") if attack.stowed else "",
    ]
    name = f"{attack.weapon} ({attack.mode})" if attack.mode else attack.weapon
    return f"{name}: {', '.join(filter(None, parts))}"
