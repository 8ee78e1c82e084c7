"""The character editor on one of the party. Each change is a step of the campaign's own undo."""

from PySide6.QtWidgets import QWidget

from hexbattle.battle.figure import PARTY
from hexbattle.campaign import party
from hexbattle.campaign.member import Member
from hexbattle.messages import Problem
from hexbattle.rules.character import Character
from hexbattle.storage.unfinished import MemberSheet, Work
from hexbattle.text import say, tr
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.editor.windows import SHEET_SIZE, Editor
from hexbattle.ui.widgets import button


class MemberEditor(Editor):
    def __init__(self, parent: QWidget, desk: Desk, member: Member) -> None:
        super().__init__(parent, member.character.but(name=member.name), desk.rules)
        self._desk = desk
        # Its name may change, but its place holds while the campaign and the party's size do.
        self._index, self._company = desk.campaign.party.index(member), self._company_now()
        self.header.side = PARTY
        self.form.settled.connect(self._commit)
        desk.changed.connect(self._follow)
        self.open(self.sheet(), SHEET_SIZE, button(tr("Done"), self.close, primary=True))

    def travel(self, steps: int) -> None:
        (self._desk.document.undo if steps < 0 else self._desk.document.redo)()

    def unfinished(self) -> Work | None:
        if not self.form.is_unsettled:
            return None
        campaign = self._desk.campaign
        member = campaign.party[self._index].name
        return MemberSheet(campaign=campaign.name, member=member, sheet=self.form.character)

    def _company_now(self) -> tuple[object, int]:
        return self._desk.document.history, len(self._desk.campaign.party)

    def _commit(self, character: Character) -> None:
        campaign = self._desk.campaign
        try:
            edit = party.edit_character(campaign, campaign.party[self._index].name, character)
        except Problem as problem:
            self._follow()
            self._warn(say(problem.message))
        else:
            self._desk.document.commit(edit)

    def _follow(self) -> None:
        if self._company_now() != self._company:
            self.form.settled.disconnect(self._commit)
            self._desk.changed.disconnect(self._follow)
            self.leave_unfinished()
            return
        member = self._desk.campaign.party[self._index]
        self.form.load(member.character.but(name=member.name), self._desk.rules)
