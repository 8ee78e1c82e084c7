"""The page of weapons and natural attacks, and the form of one weapon with its modes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLayout, QListWidgetItem, QWidget

from hexbattle.battle.board import weapon_emblem
from hexbattle.rules import derived
from hexbattle.rules.arms import (
    RateOfFire,
    parse_damage,
    parse_range,
    parse_rate_of_fire,
    parse_reach,
)
from hexbattle.rules.character import MOST_WEAPONS, Character
from hexbattle.rules.defense import parry_score
from hexbattle.rules.effects import Effect
from hexbattle.rules.equipment import MAX_AREA, MAX_CONE, MAX_RECOIL, Mode, Weapon
from hexbattle.rules.hands import reload_turns
from hexbattle.storage import starter
from hexbattle.text import notation, term, tr
from hexbattle.text.sheets import STYLES, weapon_summary
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.follow_up import effect_kind, effect_kinds, follow_up_of, named_effect
from hexbattle.ui.editor.form import SHEET, Form, Lens
from hexbattle.ui.editor.list_page import ItemForm, ListPage
from hexbattle.ui.editor.panel import card, titled
from hexbattle.ui.editor.picker import picker, shelve
from hexbattle.ui.editor.skills import skill_names
from hexbattle.ui.likeness import emblem_picture
from hexbattle.ui.widgets import (
    STRETCH,
    Heading,
    PlainLabel,
    button,
    column,
    flow,
    icon_button,
    row,
)

WEAPONS = SHEET["weapons"]
MOST_MODES = 100
_ICON = 22
_RATE = codecs.optional(codecs.Codec(str, parse_rate_of_fire), RateOfFire())


def blank_mode() -> Mode:
    return Mode(name="strike", damage=parse_damage("sw cr"), reach=parse_reach("1"))


def blank_weapon() -> Weapon:
    return Weapon(name=tr("New weapon"), modes=(blank_mode(),))


def _kind(mode: Lens) -> Lens:
    def get(character: Character) -> str:
        now: Mode = mode.get(character)
        return "melee" if now.is_melee else "thrown" if now.thrown else "missile"

    def put(character: Character, kind: str) -> Character:
        now: Mode = mode.get(character)
        if kind == "melee":
            return mode.put(character, now.but(reach=now.reach or parse_reach("1"), range=None, thrown=False))
        usual = parse_range("x1/x1.5" if kind == "thrown" else "x15/x20")
        return mode.put(character, now.but(reach=None, range=now.range or usual, thrown=kind == "thrown"))

    return Lens(get, put)


class WeaponForm(ItemForm):
    """The weapon at `index`. `is_carried` adds what depends on who carries it."""

    def __init__(self, form: Form, is_carried: bool = True) -> None:
        super().__init__(form)
        self._is_carried = is_carried

    @property
    def _weapon(self) -> Weapon:
        return self.form.character.weapons[self.index]

    def shape(self) -> object:
        self.index = max(0, min(self.index, len(self.form.character.weapons) - 1))
        if not self.form.character.weapons:
            return None
        weapon = self._weapon
        effects = [isinstance(m.follow_up and m.follow_up.effect, Effect) for m in weapon.modes]
        return (
            self.index,
            weapon.id,
            weapon.unbalanced,
            [(m.is_melee, m.thrown) for m in weapon.modes],
            effects,
        )

    def build(self) -> QLayout:
        if not self.form.character.weapons:
            text = tr("No weapons yet. A humanoid can still punch and kick.")
            return column(PlainLabel(text, tone="muted", wrap=True), STRETCH, margin=14)
        weapon = WEAPONS[self.index]
        skill = self.field(
            tr("Skill"),
            weapon["skill"],
            codecs.TEXT,
            170,
            tr("A skill, or an attribute such as DX."),
            lambda: tr("DX"),
        )
        skill.offer(skill_names(self.form.character))
        fields = [
            self.field(tr("Name"), weapon["name"], codecs.NAME, 190),
            skill,
            self.choice(
                tr("Parries as"), weapon["style"], {style: tr(name) for style, name in STYLES.items()}
            ),
            self.field(tr("Weight, lb"), weapon["weight"], codecs.WEIGHT),
            self.field(tr("Min ST"), weapon["min_st"], codecs.COUNT),
            self.field(tr("Price"), weapon["price"], codecs.optional(codecs.AMOUNT), usual=str),
        ]
        if any(mode.is_missile for mode in self._weapon.modes):
            help = tr("Leave it empty if shots are not counted.")
            fields.append(
                self.field(tr("Ammunition"), weapon["ammo"], codecs.OVERRIDE, help=help, usual=lambda: "∞")
            )
        checks = [
            self.check(tr("Unbalanced"), weapon["unbalanced"]),
            self.check(tr("Natural"), weapon["natural"], tr("Always ready, and never dropped or broken.")),
        ]
        if self._is_carried:
            checks.append(
                self.check(tr("Stowed"), weapon["stowed"], tr("Never the one in hand at the start."))
            )
        add = button(
            tr("Add a mode"), lambda: self.form.apply(weapon["modes"].adding(blank_mode())), icon="add"
        )
        add.setEnabled(len(self._weapon.modes) < MOST_MODES)
        return column(
            flow(*map(titled, fields)),
            flow(*checks, spacing=14),
            4,
            Heading(tr("Modes")),
            *(self._mode(place) for place in range(len(self._weapon.modes))),
            row(add, STRETCH),
            STRETCH,
            spacing=8,
            margin=14,
        )

    def _mode(self, place: int) -> QWidget:
        modes, now = WEAPONS[self.index]["modes"], self._weapon.modes[place]
        mode = modes[place].checked()
        kinds = {"melee": tr("In melee"), "thrown": tr("Thrown"), "missile": tr("Shot")}
        damage_help = tr(
            "Such as sw+1 cut, 2d+2(2) pi or 4d cr ex [2d], in English or Russian. If empty, the card asks."
        )
        main = [
            self.field(tr("Mode"), mode["name"], codecs.TEXT, 120),
            self.field(
                tr("Damage"), mode["damage"], codecs.DAMAGE, 130, damage_help, lambda: tr("asked for")
            ),
            self.choice(tr("Kind"), _kind(mode), kinds),
            self.field(tr("Reach"), mode["reach"], codecs.REACH, 90, tr("Such as C,1 or 1-3*."))
            if now.is_melee
            else self.field(
                tr("Range"),
                mode["range"],
                codecs.RANGE,
                90,
                tr("Half damage / maximum, such as x15/x20 or 120/1300."),
            ),
        ]
        checks = [self.check(tr("Two hands"), mode["two_handed"])]
        if now.is_melee:
            checks.append(self.check(tr("Can parry"), mode["can_parry"]))
        if now.is_missile:
            help = tr("The reloading time is for one round, and it can fire whatever is in it.")
            checks.append(self.check(tr("Loads one by one"), mode["reload_each"], help))
        if now.is_missile and self.form.book.tight_beams:
            help = tr("It may aim at the eye and the vitals, as a laser does.")
            checks.append(self.check(tr("Beam"), mode["tight_beam"], help))
        notes = self.field(tr("Note"), mode["notes"], codecs.NOTE, None, usual=lambda: tr("Note"))
        remove = self.remover(tr("Remove the mode"), modes.dropping(place))
        remove.setEnabled(len(self._weapon.modes) > 1)
        top = row(*map(titled, main), STRETCH, spacing=8)
        top.addWidget(remove, alignment=Qt.AlignmentFlag.AlignTop)
        layout = column(
            top,
            flow(*map(titled, self._details(mode, now, place))),
            flow(*map(titled, self._spread(mode, now))),
            row(*checks, notes, spacing=12),
            spacing=8,
        )
        if self._is_carried:
            layout.addWidget(self.label(partial(self._outcome, place), tone="accent"))
        return card(layout)

    def _details(self, mode: Lens, now: Mode, place: int) -> list[QWidget]:
        turns, book = codecs.integer(0, 1000), self.form.book
        skill = self.field(
            tr("Other skill"),
            mode["skill"],
            codecs.optional(codecs.NAME),
            120,
            usual=lambda: term(self._weapon.skill),
        )
        skill.offer(skill_names(self.form.character))
        fields: list[QWidget] = [
            skill,
            self.field(tr("To skill"), mode["skill_offset"], codecs.BONUS),
            self.field(
                tr("Max damage"), mode["max"], codecs.DICE, help=tr("Such as 1d+2. Stronger arms do no more.")
            ),
            self.field(tr("Min ST"), mode["min_st"], codecs.OVERRIDE, usual=lambda: self._weapon.min_st),
        ]
        if now.is_melee and book.sheet_offsets:
            fields.append(self.field(tr("To parry"), mode["parry_offset"], codecs.BONUS))
        if now.is_melee and self._weapon.unbalanced and book.unbalanced_needs_ready:
            fields.append(
                self.field(tr("Readies"), mode["readies"], turns, help=tr("Ready maneuvers after each blow."))
            )
        if not now.is_melee:
            fields.append(
                self.field(tr("Acc"), mode["acc"], codecs.BONUS, 44, tr("The bonus for a turn of Aim."))
            )
        if not now.is_melee and book.shots_on_the_move == "bulk":
            help = tr("The penalty for a shot on the move, if it is worse than −2.")
            fields.append(
                self.field(tr("Bulk"), mode["bulk"], codecs.optional(codecs.integer(-1000, 0), 0), 44, help)
            )
        if not now.is_melee and book.snap_shots:
            help = tr("An unaimed shot is at −4 when the final skill is below this.")
            fields.append(
                self.field(tr("SS"), mode["ss"], codecs.optional(codecs.integer(-1000, 1000), 0), 44, help)
            )
        if now.is_missile:
            usual = partial(self._usual_reload, place)
            fields += [
                self.field(
                    tr("Shots"), mode["shots"], codecs.integer(1, 100_000), 44, tr("Between reloads.")
                ),
                self.field(tr("Reload, turns"), mode["reload"], codecs.optional(turns), 44, usual=usual),
                self.field(
                    tr("RoF"),
                    mode["rof"],
                    _RATE,
                    50,
                    tr("Shots in one attack; 3x9 is 3 shells of 9 pellets."),
                    lambda: 1,
                ),
                self.field(
                    tr("Recoil"),
                    mode["rcl"],
                    codecs.integer(1, MAX_RECOIL),
                    44,
                    tr("The margin that each further hit takes."),
                ),
            ]
        return fields

    def _spread(self, mode: Lens, now: Mode) -> list[QWidget]:
        """Whom it strikes beyond its target, and what it does after its damage."""
        follow_up = follow_up_of(mode)
        area, cone = (codecs.optional(codecs.integer(0, most), 0) for most in (MAX_AREA, MAX_CONE))
        after = tr("Such as 2d tox. It passes any DR, if the blow injures or has no damage of its own.")
        fields: list[QWidget] = [
            self.field(tr("Area"), mode["area"], area, 44, tr("1 is one hex, 2 is seven, and so on.")),
            self.field(tr("Cone, yd"), mode["cone"], cone, 44, tr("Its width at the greatest range.")),
            self.field(tr("Follow-up"), follow_up["damage"], codecs.DAMAGE, 90, after),
            self.field(
                tr("Resisted by"), follow_up["resist"], codecs.RESISTANCE, 70, tr("Such as HT-2 or Will.")
            ),
            self.choice(tr("Its effect"), effect_kind(follow_up), effect_kinds()),
        ]
        if now.follow_up and isinstance(now.follow_up.effect, Effect):
            effect = named_effect(follow_up)
            fields += [
                self.field(tr("Effect's name"), effect["name"], codecs.NAME, 110),
                self.field(tr("Lasts, turns"), effect["turns"], codecs.OVERRIDE, 44, usual=lambda: "∞"),
                self.field(tr("To attack"), effect["attack"], codecs.BONUS, 44),
                self.field(tr("To defense"), effect["defense"], codecs.BONUS, 44),
                self.field(tr("To Move"), effect["move"], codecs.BONUS, 44),
                self.field(tr("Injury a turn"), effect["injury"], codecs.DICE),
            ]
        return fields

    def _usual_reload(self, place: int) -> int:
        return reload_turns(self._weapon, self._weapon.modes[place])

    def _outcome(self, place: int) -> str:
        character, weapon, rules = self.form.character, self._weapon, self.form.rules
        mode = weapon.modes[place]
        damage = derived.damage(character, weapon, mode, rules)
        level = derived.plain_skill(character, weapon, mode) + derived.weakness(character, weapon, mode)
        parts = [tr("skill {level}", level=level), notation(damage) if damage else ""]
        if mode.range:
            yards = "/".join(
                str(end.yards(character.st)) for end in (mode.range.half, mode.range.maximum) if end
            )
            parts.append(tr("range {range}", range=yards))
        elif mode.can_parry:
            parts.append(tr("parry {score}", score=parry_score(self.form.fighter, weapon, mode, rules)))
        return " · ".join(filter(None, parts))


class WeaponsPage(ListPage):
    def __init__(self, form: Form) -> None:
        super().__init__(tr("Weapons"), WeaponForm(form), MOST_WEAPONS)
        add = picker(
            tr("Add a weapon"), blank_weapon(), starter.weapons().values(), weapon_summary, self._take
        )
        tools = [
            icon_button("chevron-up", tr("Put it first: the first weapon starts in hand"), self._put_first),
            icon_button("library", tr("Save the weapon to the library"), self._shelve),
            icon_button(
                "remove", tr("Remove the weapon"), lambda: form.apply(WEAPONS.dropping(self._details.index))
            ),
        ]
        self._lay_out(add, tools)

    def _count(self) -> int:
        return len(self._form.character.weapons)

    def _describe(self, lines: Sequence[QListWidgetItem]) -> None:
        held = self._form.fighter.held
        for line, weapon in zip(lines, self._form.character.weapons, strict=True):
            emblem = "fist" if weapon.natural else weapon_emblem(weapon)
            line.setText(term(weapon.name))
            line.setIcon(QIcon(emblem_picture(emblem, _ICON, self.devicePixelRatioF())))
            line.setFont(theme.font(bold=weapon in held))
            line.setToolTip(tr("It starts in hand.") if weapon in held else "")

    def _take(self, weapon: Weapon) -> None:
        self._form.apply(lambda character: character.with_weapon(weapon.but(id="")))
        self._choose(len(self._form.character.weapons) - 1)

    def _put_first(self) -> None:
        at = self._details.index
        self._form.apply(WEAPONS.changing(lambda all: (all[at].but(stowed=False), *all[:at], *all[at + 1 :])))
        self._choose(0)

    def _shelve(self) -> None:
        shelve(self._form, lambda: self._form.character.weapons[self._details.index].but(id="", stowed=False))
