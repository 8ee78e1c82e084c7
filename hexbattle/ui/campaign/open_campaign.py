"""Keeps one campaign open beside the GM's window, from its first use until the program quits."""

from pathlib import Path

from hexbattle.battle.headlines import FightEnded
from hexbattle.campaign.battles import figures_of
from hexbattle.document.campaign import CampaignDocument
from hexbattle.document.document import Update
from hexbattle.files import native
from hexbattle.messages import Problem
from hexbattle.text import say, tr
from hexbattle.ui.campaign.commands import menus
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.campaign.files import LAST_CAMPAIGN
from hexbattle.ui.campaign.link import BattleLink
from hexbattle.ui.campaign.skill_offers import SkillOffers
from hexbattle.ui.campaign.window import CampaignWindow
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

_WOUNDS = "campaign wounds"  # the key of the notice that offers to bring them back


class OpenCampaign:
    def __init__(self, main: MainWindow, document: CampaignDocument | None = None) -> None:
        """Without a document it takes up unsaved work, or else the last campaign, or else a new one."""
        self._main = main
        self.was_shown = False  # when the GM's window closed
        self.desk = Desk(document or CampaignDocument())
        self.link = BattleLink(self.desk, main)
        self.window = CampaignWindow(self.link, menus)
        main.add_guard(self.window.files.may_discard)
        main.leaving.connect(self._leave)
        main.closed.connect(self._close)
        main.session.changed.connect(self._offer_wounds)
        SkillOffers(self.desk, main)
        if document is None:
            self.desk.start_anew(main.session.battle.rules)
            self._resume()

    def show(self) -> None:
        if self.window.isMinimized():
            self.window.showNormal()
        self.window.show()
        self.window.raise_()
        self.window.activateWindow()

    def open(self, path: Path) -> bool:
        document = self.desk.document
        # Opening the file that is open, as a double click on it does, must not cost its recovered work.
        is_open = (
            document.is_modified and document.path is not None and document.path.resolve() == path.resolve()
        )
        if not is_open and not self.window.files.open(path):
            return False
        self.show()
        return True

    def send_party(self) -> None:
        if self.desk.campaign.party:
            self.link.send_party()
        else:
            self.show()

    def bring_wounds_back(self) -> None:
        if self.desk.campaign.party:
            self._main.session.notice_withdrawn.emit(_WOUNDS)
            self._notify(self.link.bring_wounds_back())
        else:
            self.show()

    def _offer_wounds(self, update: Update) -> None:
        events = update.change.events if update.change else ()
        has_ended = any(isinstance(event.headline, FightEnded) for event in events)
        if has_ended and figures_of(self.desk.campaign, self._main.session.battle):
            text = tr("The fight is over. The campaign's party does not have its wounds yet.")
            offer = (tr("Bring the wounds back"), self._main.action("campaign.wounds").trigger)
            self._main.session.notify(Notice(text, buttons=(offer,), key=_WOUNDS, stays=True))
        elif update.cause in ("load", "undo"):
            self._main.session.notice_withdrawn.emit(_WOUNDS)

    def _resume(self) -> None:
        try:
            if self.desk.document.recover():
                text = tr(
                    "Unsaved work on the campaign “{name}” is recovered.",
                    name=self.desk.title,
                )
                self._notify(text, stays=True)
            elif last := LAST_CAMPAIGN.get():
                self.window.files.open(native(last))
        except Problem as problem:
            text = tr("The last campaign did not open. {reason}", reason=say(problem.message))
            self.desk.noticed.emit(Notice(text, "warning", stays=True))
            self._notify(text, stays=True)

    def _notify(self, text: str, stays: bool = False) -> None:
        if problem := self.desk.document.draft_problem:
            text, stays = f"{text} {say(problem.message)}", True
        offer = (tr("Open the campaign"), self.show)
        self._main.session.notify(Notice(text, buttons=(offer,), key="campaign", stays=stays))

    def _leave(self) -> None:
        self.desk.document.close(discard=True)

    def _close(self) -> None:
        self.was_shown = self.window.isVisible()
        self.desk.close()
        self.window.close()
        self.window.deleteLater()
