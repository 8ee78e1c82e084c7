"""The page of armor, shield and load, and the form of one piece of armor."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QVBoxLayout, QWidget

from hexbattle.rules import derived
from hexbattle.rules.arms import DamageType
from hexbattle.rules.character import MOST_ARMOR, Character
from hexbattle.rules.equipment import Armor, Protection, ShieldSize
from hexbattle.rules.locations import ARMOR_ON, Location, known_locations, protection
from hexbattle.storage import starter
from hexbattle.text import notation, number, term, tr
from hexbattle.text.sheets import COVERS, ENCUMBRANCES, SHIELD_NAMES, armor_summary, cover_name, pounds
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.form import SHEET, Lens
from hexbattle.ui.editor.panel import SIDE_WIDTH, Panel, card, titled
from hexbattle.ui.editor.picker import picker, shelve
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, button, column, flow, icon_button, row, tip

ARMOR = SHEET["armor"]
_SHOWN: tuple[Location, ...] = (
    "brain",
    "head",
    "eye",
    "neck",
    "torso",
    "groin",
    "weapon_arm",
    "weapon_hand",
    "near_leg",
    "foot",
)


def blank_armor() -> Armor:
    return Armor(name=tr("New armor"), dr=1)


def _with_shield(character: Character, size: ShieldSize | None) -> Character:
    return character if size == character.shield else character.but(shield=size, shield_weight=None)


class ArmorForm(Panel):
    """The first piece alone, for the library."""

    def shape(self) -> object:
        return [list(piece.against) for piece in self.form.character.armor]

    def build(self) -> QLayout:
        return column(self.piece(0), STRETCH, margin=14)

    def piece(self, index: int, *tools: QWidget) -> QVBoxLayout:
        piece, now = ARMOR[index], self.form.character.armor[index]
        name = titled(self.field(tr("Name"), piece["name"], codecs.TEXT, None))
        top = row(
            name,
            *map(titled, self._values(piece)),
            titled(self.field(tr("Weight, lb"), piece["weight"], codecs.WEIGHT)),
            titled(self.field(tr("Price"), piece["price"], codecs.optional(codecs.AMOUNT), usual=str)),
            spacing=8,
        )
        top.setStretchFactor(name, 1)
        for tool in tools:
            top.addWidget(tool, alignment=Qt.AlignmentFlag.AlignBottom)
        covers = [self.switch(button(cover_name(cover)), piece["covers"].member(cover)) for cover in COVERS]
        for cover in covers:
            theme.mark(cover, "compact")
        other = button(tr("Other values against…"))
        theme.mark(other, "quiet")
        other.setMenu(menu := QMenu(other))
        for kind in get_args(DamageType):
            if kind not in now.against:
                menu.addAction(
                    notation(kind), partial(self.form.apply, piece["against"][kind].setting(Protection()))
                )
        switches = flow(
            self.check(
                tr("Closed helm"), piece["closed"], tr("The eyes can be struck only through its slits.")
            ),
            self.check(tr("Part of the body"), piece["natural"], tr("Hide or scales: part of the body.")),
            self.check(
                tr("Flexible"),
                piece["flexible"],
                tr("Cloth, leather or mail: in fourth edition a heavy blow injures through it."),
            ),
            other,
            spacing=12,
        )
        return column(
            top,
            flow(*covers, spacing=3),
            switches,
            *(self._against(piece, kind) for kind in now.against),
            spacing=7,
        )

    def _values(self, piece: Lens) -> list[QWidget]:
        dr = self.field(
            tr("DR"), piece["dr"], codecs.COUNT, 48, tr("Damage resistance: taken off the damage.")
        )
        if not self.form.book.passive_defense:
            return [dr]
        return [
            self.field(
                tr("PD"), piece["pd"], codecs.COUNT, 48, tr("Passive defense: added to defense rolls.")
            ),
            dr,
        ]

    def _against(self, piece: Lens, kind: DamageType) -> QLayout:
        line = row(PlainLabel(tr("Against {type}:", type=notation(kind)), tone="muted"))
        for key, name in {"pd": tr("PD"), "dr": tr("DR")}.items():
            if key == "dr" or self.form.book.passive_defense:
                title = tr("{name} against {type}", name=name, type=notation(kind))
                usual = partial(self._value, piece[key])
                line.addWidget(PlainLabel(name))
                line.addWidget(
                    self.field(title, piece["against"][kind][key], codecs.OVERRIDE, 48, usual=usual)
                )
        dropping = piece["against"].changing(lambda old: {k: v for k, v in old.items() if k != kind})
        line.addWidget(
            icon_button("close", tr("Remove the other values"), partial(self.form.apply, dropping), size=12)
        )
        line.addStretch(1)
        return line

    def _value(self, lens: Lens) -> object:
        return lens.get(self.form.character)


class ArmorPage(ArmorForm):
    def build(self) -> QLayout:
        summary = partial(armor_summary, rules=self.form.rules)
        add = picker(tr("Add armor"), blank_armor(), starter.armor().values(), summary, self._wear)
        add.setEnabled(len(self.form.character.armor) < MOST_ARMOR)
        pieces = [
            card(
                self.piece(
                    index,
                    icon_button("library", tr("Save the armor to the library"), partial(self._shelve, index)),
                    self.remover(tr("Remove the armor"), ARMOR.dropping(index)),
                )
            )
            for index in range(len(self.form.character.armor))
        ]
        side = QWidget()
        side.setFixedWidth(SIDE_WIDTH)
        side.setLayout(column(*self._carried(), 6, self._coverage(), STRETCH))
        page = row(side, column(row(add, STRETCH), *pieces, STRETCH, spacing=8), spacing=14, margin=14)
        page.setStretch(1, 1)
        return page

    def _carried(self) -> list[QWidget | QLayout]:
        form = self.form
        sizes = {None: tr("No shield")} | {size: term(name) for size, name in SHIELD_NAMES.items()}
        shield = self.choice(tr("Shield"), Lens(SHEET["shield"].get, _with_shield), sizes)
        weight = self.field(
            tr("Shield, lb"),
            SHEET["shield_weight"],
            codecs.optional(codecs.AMOUNT),
            None,
            usual=lambda: number(derived.shield_weight(form.character)),
        )
        self.follow(lambda: weight.setEnabled(form.character.shield is not None))
        gear = self.field(tr("Other gear, lb"), SHEET["gear_weight"], codecs.WEIGHT, None)
        skin = self.field(
            tr("Natural DR"), SHEET["dr"], codecs.COUNT, None, tr("On every part but the eyes.")
        )
        load = PlainLabel(tone="accent", wrap=True)
        self.follow(lambda: load.setText(self._load()))
        return [titled(shield), row(titled(weight), titled(gear)), load, titled(skin)]

    def _load(self) -> str:
        character = self.form.character
        level = derived.encumbrance(character, self.form.rules)
        return f"{pounds(derived.load(character, self.form.rules))}: {tr(ENCUMBRANCES[level])}"

    def _coverage(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(0, 1)
        titles = {0: tr("PD"), 1: tr("DR")} if self.form.book.passive_defense else {1: tr("DR")}
        places = [place for place in _SHOWN if place in known_locations(self.form.rules)]
        for line, place in enumerate(places, 1):
            grid.addWidget(PlainLabel(cover_name(ARMOR_ON[place]), tone="muted"), line, 0)
        for which, title in titles.items():
            grid.addWidget(Heading(title), 0, which + 1, Qt.AlignmentFlag.AlignRight)
            grid.setColumnMinimumWidth(which + 1, 36)
            for line, place in enumerate(places, 1):
                label = tip(
                    PlainLabel(), tr("Against cutting, with natural DR and the skull's, without the shield.")
                )
                self.follow(partial(self._show_protection, label, place, which))
                grid.addWidget(label, line, which + 1, Qt.AlignmentFlag.AlignRight)
        return grid

    def _show_protection(self, label: PlainLabel, place: Location, which: int) -> None:
        label.setText(str(protection(self.form.fighter, place, "cut", self.form.rules)[which]))

    def _wear(self, piece: Armor) -> None:
        self.form.apply(ARMOR.adding(piece))

    def _shelve(self, index: int) -> None:
        shelve(self.form, lambda: self.form.character.armor[index])
