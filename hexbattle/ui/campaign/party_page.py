"""The page of the party: a character's health, skills, training and ledger."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QCheckBox, QLabel, QMenu, QToolButton, QWidget

from hexbattle.campaign import ledger, party
from hexbattle.campaign.member import Clash, Member
from hexbattle.rules import derived
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import described
from hexbattle.rules.table import RollingTable
from hexbattle.rules.training import cost_table
from hexbattle.text import number, term, tr, trn
from hexbattle.text.awards import points
from hexbattle.text.members import clash_text, rest_text, state_text
from hexbattle.ui import icons, theme
from hexbattle.ui.campaign.awards_page import SIDE_WIDTH
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.ledger_panel import LedgerPanel
from hexbattle.ui.campaign.parts import RIGHT, Field, NumberField, Table, portrait, tint
from hexbattle.ui.campaign.rest_dice import ask_for_dice
from hexbattle.ui.campaign.training_card import TrainingCard
from hexbattle.ui.notices import NoticeCard
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import (
    STRETCH,
    ActionButton,
    ElidedLabel,
    Heading,
    PlainLabel,
    button,
    clear,
    column,
    holder,
    icon_button,
    row,
    tip,
)
from hexbattle.ui.widgets.rest_bar import RestBar

_HP_RANGE = 1_000_000


class PartyPage(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk = desk
        self._shown: str | None = None
        self._skills: list[str] = []
        self.members = Table(tr("The party"))
        self.members.set_heads(["", ""], numbers=[1])
        self.members.setHeaderHidden(True)
        self.members.setIconSize(QSize(36, 36))
        self.members.on_choice(desk.select)
        self.add = button(tr("Add characters"), icon="add")
        self.add.setMenu(self._menu(actions, "party.from_battle", "party.from_library", "party.from_sheets"))
        heads = row(Heading(tr("The party")), STRETCH, Heading(tr("Points")))
        self.rest = RestBar()
        self.rest.chosen.connect(self._rest)
        self.own_dice = tip(QCheckBox(tr("Own dice")), tr("A rest of days asks for the players' real dice"))
        healing = (
            row(Heading(tr("Rest")), STRETCH, self.own_dice),
            self.rest,
            ActionButton(actions["party.heal"]),
        )
        side = holder(column(heads, self.members, self.add, 4, *healing))
        side.setFixedWidth(SIDE_WIDTH)

        self.picture = QLabel()
        self.name = Field(tr("Name of the character"), self._type_name, size=theme.LARGE)
        self.name.editingFinished.connect(self._rename)
        self.state = ElidedLabel(tone="muted")
        self.hp = NumberField(
            tr("HP"), -_HP_RANGE, _HP_RANGE, self._set_hp, tr("What it takes into the next battle.")
        )
        self.hp.setFixedWidth(92)
        self.free = PlainLabel(size=theme.TITLE + 8, bold=True)
        self.free.setAlignment(RIGHT)
        more = icon_button("more", tr("More for this character"))
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setMenu(self._menu(actions, "member.sheet", "member.retire", "member.revive", "member.remove"))
        edits = row(self.name, ActionButton(actions["member.edit"]), more)
        health = row(PlainLabel(tr("HP")), self.hp, ActionButton(actions["member.heal"]), 4, self.state)
        health.setStretchFactor(self.state, 1)
        free = column(Heading(tr("Free points")), self.free, spacing=0)
        top = row(self.picture, column(edits, health), 12, free, spacing=12)

        self._clashes = column()
        self.clash: NoticeCard | None = None
        self.skills = Table(tr("Skills"), [tr("Skill"), tr("Level"), tr("Points")], numbers=[1, 2])
        self.skills.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # Two Guns differ only at the end.
        self.skills.on_choice(self._choose_skill)
        self.training = TrainingCard(desk)
        self.training.setFixedWidth(348)
        self.training.skill.currentTextChanged.connect(self._show_skills)
        self.ledger = LedgerPanel(desk)
        panels = row(spacing=12)
        panels.addLayout(column(Heading(tr("Skills")), self.skills), 4)
        panels.addLayout(column(Heading(tr("Training")), self.training))
        panels.addLayout(column(Heading(tr("Ledger")), self.ledger), 5)
        self.setLayout(row(side, column(top, self._clashes, panels, spacing=10), spacing=14))

    def refresh(self) -> None:
        desk, member = self._desk, self._desk.member
        if member is None:
            return
        self._show_party(member)
        full, free = derived.full_hp(member.character, desk.rules), ledger.free_points(desk.campaign, member)
        self.picture.setPixmap(portrait(member, desk.rules, 68, self))
        self.name.show_text(member.name)
        with QSignalBlocker(self.hp):
            self.hp.setMaximum(max(full, full - member.lost))
        self.hp.setSuffix(f" / {full}")
        self.hp.show_value(max(-_HP_RANGE, full - member.lost))
        self.state.setText(state_text(member))
        self.free.setText(points(free))
        self.free.set_tone("accent" if free > 0 else "danger" if free else "muted")
        owed = tr(
            "More was spent than the closed modules now give. The skills stay; later awards make it up."
        )
        tip(self.free, owed if free < 0 else tr("Points from closed modules that are not yet spent."))
        self._show_clash(member)
        self.ledger.show_member(member)
        self.training.refresh()
        if member.name != self._shown:
            self._shown = member.name
            self.training.choose(_main_skill(member))
            self.training.hours.setValue(0)
        self._show_skills()

    def _menu(self, actions: Mapping[str, QAction], *ids: str) -> QMenu:
        menu = QMenu(self)
        menu.addActions([actions[action_id] for action_id in ids])
        return menu

    def _show_party(self, selected: Member) -> None:
        campaign, rules = self._desk.campaign, self._desk.rules
        rows = []
        for member in campaign.party:
            full = derived.full_hp(member.character, rules)
            health = tr("HP {hp} of {full}", hp=points(full - member.lost), full=full)
            state = (
                tr("sheet clashes") if member.clashes else health if member.is_playing else state_text(member)
            )
            rows.append((f"{member.name}\n{state}", points(ledger.free_points(campaign, member))))
        items = self.members.fill(rows, campaign.party.index(selected))
        for item, member in zip(items, campaign.party, strict=True):
            picture = QIcon(portrait(member, rules, 36, self))
            picture.addPixmap(portrait(member, rules, 36, self), QIcon.Mode.Selected)
            item.setIcon(0, picture)
            item.setFont(1, theme.font(theme.LARGE, bold=True))
            tint(
                item, 0, theme.WARNING if member.clashes else theme.TEXT if member.is_playing else theme.MUTED
            )

    def _show_skills(self) -> None:
        member = self._desk.member
        if member is None:
            return
        begun = [spare.skill for spare in member.spare if not member.character.learned(spare.skill)]
        self._skills = [skill.name for skill in member.character.skills] + begun
        chosen, ids = name_id(self.training.course.skill), [name_id(name) for name in self._skills]
        rows = [_skill_row(member, name, self._desk.campaign.training.edition) for name in self._skills]
        items = self.skills.fill(
            [*rows, (tr("New skill"), "", "")], ids.index(chosen) if chosen in ids else len(ids)
        )
        for item in items:
            item.setIcon(0, icons.icon("add", theme.ACCENT) if item is items[-1] else QIcon())
        tint(items[-1], 0, theme.ACCENT)

    def _choose_skill(self, line: int) -> None:
        is_new = not 0 <= line < len(self._skills)
        self.training.choose("" if is_new else self._skills[line])
        if is_new:
            self.training.skill.setFocus()

    def _show_clash(self, member: Member) -> None:
        """One at a time, so that the page keeps its room."""
        clear(self._clashes)
        self.clash = None
        if member.clashes:
            clash, text = member.clashes[0], clash_text(member, member.clashes[0])
            if others := len(member.clashes) - 1:
                text += " " + trn("{n} more skill clashes.", "{n} more skills clash.", others)
            answers = (
                (tr("Keep the training"), partial(self._settle, clash, False)),
                (tr("Take the sheet's"), partial(self._settle, clash, True)),
            )
            self.clash = NoticeCard(Notice(text, "warning", answers, stays=True), self)
            for dismiss in self.clash.findChildren(QToolButton):
                dismiss.hide()
            self._clashes.addWidget(self.clash)

    def _settle(self, clash: Clash, take_sheet: bool) -> None:
        self._desk.apply_to_member(
            lambda campaign, name: party.settle_clash(campaign, name, clash, take_sheet)
        )

    def _type_name(self, typed: str) -> None:
        """On the way to the new name it may be empty or another's, which is no fault yet."""
        campaign, member = self._desk.campaign, self._desk.member
        if member and typed and not campaign.find(typed):
            self._shown, typing = typed, ("name", campaign.party.index(member))
            self._desk.apply(lambda campaign: party.rename(campaign, member.name, typed), typing)

    def _rename(self) -> None:
        member, typed = self._desk.member, self.name.text().strip()
        if member and member.name == self._shown and typed != member.name:
            self._desk.apply_to_member(lambda campaign, name: party.rename(campaign, name, typed))

    def _rest(self, minutes: int) -> None:
        desk, before = self._desk, self._desk.campaign.party
        rest = partial(party.rest, desk.campaign, minutes, desk.rules)
        table = ask_for_dice(self, rest, desk.dice) if self.own_dice.isChecked() else RollingTable(desk.dice)
        if table and desk.apply(lambda campaign: rest(table)):
            desk.tell(rest_text(before, desk.campaign.party, minutes, table.take_facts()))

    def _set_hp(self, hp: int) -> None:
        if member := self._desk.member:
            lost = derived.full_hp(member.character, self._desk.rules) - hp
            self._desk.apply_to_member(lambda campaign, name: party.set_lost(campaign, name, lost), "hp")


def _skill_row(member: Member, name: str, edition: str) -> tuple[str, str, str]:
    title, skill = term(name), member.character.learned(name)
    if hours := member.spare_hours(name):
        title += "\n" + tr("{hours} h spare", hours=number(hours, 1))
    if skill is None:
        return title, "", ""
    known = described(skill)
    if skill.points is None and known.attribute and known.difficulty:
        table = cost_table(
            edition, known.attribute, known.difficulty, member.character.attribute(known.attribute)
        )
        skill = skill.but(points=table.points_for(skill.level))
    return title, str(skill.level), "" if skill.points is None else points(skill.points)


def _main_skill(member: Member) -> str:
    """That of the first weapon, or else the first on the sheet."""
    character = member.character
    wielded = (character.learned(weapon.skill) for weapon in character.weapons)
    return next((skill.name for skill in (*wielded, *character.skills) if skill), "")
