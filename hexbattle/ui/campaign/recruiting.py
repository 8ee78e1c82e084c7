"""Where the party's characters and their sheets come from: the battle, the library, files and the editor."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import PARTY
from hexbattle.battle.party import Adventurer, Party, party_of, rearmed
from hexbattle.campaign import party
from hexbattle.campaign.battles import figures_of
from hexbattle.campaign.campaign import Campaign, Edit
from hexbattle.importers.loading import load_sheet
from hexbattle.importers.reminders import with_reminders_played
from hexbattle.importers.sheet import Sheet
from hexbattle.messages import Msg, Problem
from hexbattle.rules.character import Character
from hexbattle.storage import starter
from hexbattle.storage.library import Library
from hexbattle.text import term, tr
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.picker import pick
from hexbattle.ui.library.offers import offer
from hexbattle.ui.library.report import Outcome, Report
from hexbattle.ui.session import Notice
from hexbattle.ui.sheet_import.choosing import sheet_files
from hexbattle.ui.widgets import choosers


class Recruiting:
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk, self._parent = desk, parent

    def from_battle(self, battle: Battle) -> None:
        taken = {figure.id for figure in figures_of(self._desk.campaign, battle).values()}
        figures = sorted((f for f in battle.figures if f.id not in taken), key=lambda f: f.side != PARTY)
        if not figures:
            raise Problem(Msg("The open battle has nobody who is not in the party already."))
        members = party_of("", [rearmed(battle, figure) for figure in figures]).members
        self._offer(members, sum(figure.side == PARTY for figure in figures))

    def from_library(self) -> None:
        library = Library()
        ready = (starter.characters(role).values() for role in ("heroes", "opponents", "bystanders"))
        saved = [member for kept in library.things(Party) for member in kept.members]
        characters = [*library.things(Character), *(character for listed in ready for character in listed)]
        self._offer([*saved, *(Adventurer(name=term(c.name), character=c) for c in characters)], 0)

    def choose_sheets(self) -> None:
        self.take_sheets(choosers.choose_files(self._parent, tr("Take character sheets"), sheet_files()))

    def take_sheets(self, paths: Sequence[Path]) -> None:
        """Every sheet is read before anything changes."""
        sheets = {path: load_sheet(path) for path in paths}
        comers = [
            Adventurer(name=s.character.name, character=s.character, lost=s.lost, fatigue=s.fatigue)
            for s in sheets.values()
        ]
        if sheets and self._desk.apply(lambda campaign: party.take_sheets(campaign, comers)):
            owners = [party.owner_of(self._desk.campaign, comer) for comer in comers]
            if shown := next((owner for owner in owners if owner and owner.clashes), owners[0]):
                self._desk.select(self._desk.campaign.party.index(shown))
            self._report(sheets)

    def renew_sheet(self) -> None:
        path = choosers.choose_file(self._parent, tr("Take a newer sheet"), sheet_files())
        if path:
            sheet = load_sheet(path)
            self._desk.apply_to_member(partial(party.renew_sheet, sheet=sheet.character))
            self._report({path: sheet})

    def edit(self) -> None:
        from hexbattle.ui.campaign.member_editor import MemberEditor

        for editor in self._parent.findChildren(MemberEditor):
            editor.close()
        if member := self._desk.member:
            MemberEditor(self._parent, self._desk, member)

    def offer_traits(self) -> None:
        """To the members who have played traits only as reminders."""

        def play(campaign: Campaign) -> Edit:
            members = (m.but(character=with_reminders_played(m.character)) for m in campaign.party)
            return Edit(Msg("Play more traits"), campaign.but(party=tuple(members)))

        sheets = ((member.name, member.character) for member in self._desk.campaign.party)
        if notice := offer(sheets, partial(self._desk.apply, play), "traits of members"):
            self._desk.noticed.emit(notice)

    def _offer(self, offered: Sequence[Adventurer], ticked: int) -> None:
        if chosen := pick(self._parent, offered, range(ticked), self._desk.rules):
            self._desk.apply(lambda campaign: party.join(campaign, chosen))

    def _report(self, sheets: Mapping[Path, Sheet]) -> None:
        if any(sheet.remarks for sheet in sheets.values()):
            Report(self._parent, [Outcome(path, sheet) for path, sheet in sheets.items()])
        if self._desk.campaign.training.edition != "4e":
            text = tr(
                "Imported sheets are fourth edition, and this campaign trains by third edition's costs."
            )
            switch = (tr("Use fourth edition"), lambda: self._desk.set_training("edition", "4e"))
            self._desk.noticed.emit(Notice(text, "warning", (switch,), stays=True))
