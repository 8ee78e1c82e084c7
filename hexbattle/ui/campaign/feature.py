"""The campaign's commands in the GM's window. Its own window is built when first asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from hexbattle.folders import data_folder
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.files.battle_files import battle_name
from hexbattle.ui.session import Notice

if TYPE_CHECKING:
    from hexbattle.ui.campaign.open_campaign import OpenCampaign
    from hexbattle.ui.window import MainWindow


class Campaigns(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._opened: OpenCampaign | None = None

    @property
    def opened(self) -> OpenCampaign:
        from hexbattle.ui.campaign.open_campaign import OpenCampaign

        self._opened = self._opened or OpenCampaign(self._window)
        return self._opened

    def recover(self) -> None:
        # The folder is named here too, so that a start with nothing to recover imports no campaign code.
        if any((data_folder() / "campaign-drafts").glob("*.sqlite")):
            self._opened = self.opened

    def take_over(self, old: MainWindow) -> None:
        """After a change of language the campaign goes on in a new window."""
        before = old.findChild(Campaigns)
        if before and before._opened:
            from hexbattle.ui.campaign.open_campaign import OpenCampaign

            self._opened = OpenCampaign(self._window, before._opened.desk.document)
            if before._opened.was_shown:
                self._opened.show()

    def export_log(self) -> None:
        from hexbattle.ui.campaign.exports import export_log

        document = self._window.session.document
        if done := export_log(self._window, battle_name(document), document.log):
            self._window.session.notify(Notice(done))


def install(window: MainWindow) -> None:
    campaigns = Campaigns(window)
    window.started.connect(campaigns.recover)
    window.rebuilt.connect(campaigns.take_over)
    window.add_opener([".hexcampaign"], lambda paths, _: campaigns.opened.open(paths[0]), tr("Campaigns"))
    window.add_commands(
        [
            Command(
                "campaign.show",
                tr("Campaign: awards and training…"),
                "file",
                lambda: campaigns.opened.show(),
                order=190,
                shortcut="Ctrl+K",
                icon="star",
            ),
            Command(
                "campaign.send",
                tr("Send the campaign's party in"),
                "battle",
                lambda: campaigns.opened.send_party(),
                order=910,
                submenu=tr("Campaign"),
                shortcut="Ctrl+B",
                icon="party",
            ),
            Command(
                "campaign.wounds",
                tr("Bring the wounds back to the campaign"),
                "battle",
                lambda: campaigns.opened.bring_wounds_back(),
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
