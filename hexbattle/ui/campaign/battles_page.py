"""The page of battles: the one that is open, and those that the party has fought."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.campaign.battles import figures_of
from hexbattle.campaign.member import Member
from hexbattle.text import term, tr
from hexbattle.text.awards import points
from hexbattle.ui import theme
from hexbattle.ui.campaign.link import BattleLink
from hexbattle.ui.campaign.parts import Table, card, day, portrait
from hexbattle.ui.files.battle_files import battle_name
from hexbattle.ui.widgets import (
    STRETCH,
    ActionButton,
    ElidedLabel,
    FlowLayout,
    Heading,
    PlainLabel,
    clear,
    column,
    holder,
    row,
)


class BattlesPage(QWidget):
    def __init__(self, link: BattleLink, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._link, self._desk = link, link.desk
        self.name = ElidedLabel(size=theme.LARGE, bold=True)
        self._members = FlowLayout(spacing=18)
        self.send, self.bring_back = (
            ActionButton(actions["battle.send"]),
            ActionButton(actions["battle.wounds"]),
        )
        top = row(self.name, self.send, self.bring_back, ActionButton(actions["battle.log"]))
        top.setStretch(0, 1)
        heads = [tr("Battle"), tr("Module"), tr("Date"), tr("Rounds"), tr("Fought"), tr("Fell")]
        self.fought = Table(tr("Battles fought"), heads, numbers=[3])
        self.fought.header().setMinimumSectionSize(90)
        self.fought.header().setMaximumSectionSize(260)
        self.fought.on_choice(link.select)
        self.fought.itemActivated.connect(actions["record.open"].trigger)
        self._nothing = PlainLabel(
            tr("A battle is kept here, whole, when its wounds are brought back."), tone="muted"
        )
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.fought.viewport().setLayout(column(self._nothing))
        kept = (ActionButton(actions[f"record.{what}"]) for what in ("open", "log", "remove"))
        self.setLayout(
            column(
                Heading(tr("The open battle")),
                card(column(top, self._members, spacing=10)),
                6,
                Heading(tr("Battles fought")),
                self.fought,
                row(*kept, STRETCH),
            )
        )

    def refresh(self) -> None:
        self._show_open_battle()
        records = self._desk.campaign.battles
        self._nothing.setVisible(not records)
        self.fought.fill(
            (
                (
                    term(record.name) or tr("Untitled battle"),
                    record.module,
                    day(record.date),
                    str(record.rounds),
                    ", ".join(record.fought),
                    ", ".join(record.fell),
                )
                for record in records
            ),
            self._link.selected,
        )

    def _show_open_battle(self) -> None:
        document = self._link.window.session.document
        battle, figures = document.battle, figures_of(self._desk.campaign, document.battle)
        self.name.setText(battle_name(document))
        clear(self._members)
        for member in self._desk.campaign.party:
            figure = figures.get(member.name)
            if figure is None and not member.is_playing:
                continue
            state, is_odd = _state(member, figure, battle)
            tone = "warning" if is_odd else "muted"
            picture, name = QLabel(), ElidedLabel(member.name, bold=True)
            shown = member.but(lost=figure.lost, dead=figure.dead) if figure else member
            picture.setPixmap(portrait(shown, battle.rules, 36, self))
            picture.setEnabled(figure is not None)
            name.setMaximumWidth(220)
            self._members.addWidget(
                holder(row(picture, column(name, PlainLabel(state, tone=tone), spacing=0)))
            )


def _state(member: Member, figure: Figure | None, battle: Battle) -> tuple[str, bool]:
    """How a member's figure stands, and whether that is not as the campaign has it."""
    if figure is None:
        return tr("not on the map"), False
    parts = [tr("HP {hp} of {full}", hp=points(battle.hp(figure)), full=battle.full_hp(figure))]
    if (figure.lost, figure.dead) != (member.lost, member.dead):
        parts.append(tr("{hp} in the campaign", hp=points(battle.full_hp(figure) - member.lost)))
    if figure.character.skills != member.character.skills:
        parts.append(tr("skills differ"))
    return " · ".join(parts), len(parts) > 1
