"""Offers the campaign's skills to figures on the map that do not have them yet."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from hexbattle.campaign.battles import figures_of
from hexbattle.campaign.member import Member
from hexbattle.campaign.muster import pass_on_skills
from hexbattle.document.document import Update
from hexbattle.rules.character import Character
from hexbattle.text import tr
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

_KEY = "campaign skills"


class SkillOffers(QObject):
    def __init__(self, desk: Desk, main: MainWindow) -> None:
        super().__init__(main)
        self._desk, self._main, self._session = desk, main, main.session
        self._sheets = self._sheets_now()
        self._is_on_desk = False  # whether the campaign's window shows the offer
        main.session.changed.connect(self._follow_battle)
        desk.changed.connect(self._follow_campaign)
        desk.noticed.connect(self._follow_desk)

    def _sheets_now(self) -> dict[str, Character]:
        return {member.name: member.character for member in self._desk.campaign.party}

    def _behind(self) -> list[Member]:
        """The members whose figures lack one of their skills, or have it otherwise."""
        figures = figures_of(self._desk.campaign, self._session.battle)
        return [
            member
            for member in self._desk.campaign.party
            if member.name in figures
            and not set(member.character.skills) <= set(figures[member.name].character.skills)
        ]

    def _follow_battle(self, update: Update) -> None:
        """A party that was carried over from the last map has not had the campaign's training."""
        has_begun = update.change and update.before.setup and not self._session.battle.setup
        if not self._behind():
            self._withdraw()
        elif update.cause == "load" or has_begun:
            self._session.notify(self._offer_sheets())

    def _follow_campaign(self) -> None:
        before, self._sheets = self._sheets, self._sheets_now()
        if before == self._sheets:
            return
        behind = self._behind()
        changed = [(before[m.name], m.character) for m in behind if m.name in before]
        if not behind:
            self._withdraw()
        elif any(old.skills != new.skills for old, new in changed):
            # Levels that rose with an attribute would be wrong without it.
            is_training = all(old.but(skills=new.skills) == new for old, new in changed)
            notice = (
                self._offer(tr("Update the figures"), self._pass_on) if is_training else self._offer_sheets()
            )
            self._session.notify(notice)
            self._desk.noticed.emit(notice)

    def _follow_desk(self, notice: Notice | None) -> None:
        self._is_on_desk = notice is not None and notice.key == _KEY

    def _offer_sheets(self) -> Notice:
        return self._offer(tr("Take the campaign's sheets"), self._main.action("campaign.send").trigger)

    def _offer(self, title: str, accept: Callable[[], object]) -> Notice:
        names = ", ".join(member.name for member in self._behind())
        text = tr("Skills on the map differ from the campaign's: {names}.", names=names)
        return Notice(text, "warning", ((title, accept),), key=_KEY, stays=True)

    def _pass_on(self) -> None:
        names = [member.name for member in self._behind()]
        self._session.commit(pass_on_skills(self._desk.campaign, self._session.battle, names))

    def _withdraw(self) -> None:
        self._session.notice_withdrawn.emit(_KEY)
        if self._is_on_desk:
            self._desk.noticed.emit(None)
