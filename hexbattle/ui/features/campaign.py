"""The campaign's commands in the GM's window. Its own window is built when first asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from hexbattle.folders import data_folder
from hexbattle.text import tr
from hexbattle.ui.battle_files import battle_name
from hexbattle.ui.command import Command
from hexbattle.ui.session import Notice

if TYPE_CHECKING:
    from hexbattle.ui.campaign.keeper import Keeper
    from hexbattle.ui.window import MainWindow


class Campaigns(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._keeper: Keeper | None = None

    @property
    def keeper(self) -> Keeper:
        from hexbattle.ui.campaign.keeper import Keeper

        self._keeper = self._keeper or Keeper(self._window)
        return self._keeper

    def recover(self) -> None:
        # The folder is named here too, so that a start with nothing to recover imports no campaign code.
        if any((data_folder() / "campaign-drafts").glob("*.sqlite")):
            self._keeper = self.keeper

    def take_over(self, old: MainWindow) -> None:
        """After a change of language the campaign goes on in a new window."""
        before = old.findChild(Campaigns)
        if before and before._keeper:
            from hexbattle.ui.campaign.keeper import Keeper

            self._keeper = Keeper(self._window, before._keeper.desk.document)
            if before._keeper.was_shown:
                self._keeper.show()

    def export_log(self) -> None:
        from hexbattle.ui.campaign.exports import export_log

        document = self._window.session.document
        if done := export_log(self._window, battle_name(document), document.log):
            self._window.session.notify(Notice(done))


def install(window: MainWindow) -> None:
    campaigns = Campaigns(window)
    window.started.connect(campaigns.recover)
    window.rebuilt.connect(campaigns.take_over)
    window.add_opener([".hexcampaign"], lambda paths, _: campaigns.keeper.open(paths[0]), tr("Campaigns"))
    window.add_commands(
        [
            Command(
                "campaign.show",
                tr("Campaign: awards and training…"),
                "file",
                lambda: campaigns.keeper.show(),
                order=190,
                shortcut="Ctrl+K",
                icon="star",
            ),
            Command(
                "campaign.send",
                tr("Send the campaign's party in"),
                "battle",
                lambda: campaigns.keeper.send_party(),
                order=910,
                submenu=tr("Campaign"),
                shortcut="Ctrl+B",
                icon="party",
            ),
            Command(
                "campaign.wounds",
                tr("Bring the wounds back to the campaign"),
                "battle",
                lambda: campaigns.keeper.bring_wounds_back(),
                order=920,
                submenu=tr("Campaign"),
                shortcut="Ctrl+Shift+B",
                icon="wound",
            ),
            Command(
                "file.export_log",
                tr("Export the log for the players…"),
                "file",
                campaigns.export_log,
                order=380,
                icon="log",
            ),
        ]
    )
