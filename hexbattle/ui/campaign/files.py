"""Opening and saving a campaign. Nothing here drops unsaved work without asking."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexbattle.files import readable
from hexbattle.storage.campaigns import SUFFIX, load_campaign
from hexbattle.text import tr
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.files.saving import DocumentFiles
from hexbattle.ui.preferences import Setting
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import choosers

LAST_CAMPAIGN = Setting("files/campaign", "")


class CampaignFiles(DocumentFiles):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, desk.document)
        self._desk = desk

    def choose_and_open(self) -> None:
        kind = (tr("Campaigns"), [SUFFIX, ".json"])
        if path := choosers.choose_file(self._window, tr("Open a campaign"), kind):
            self.open(path)

    def open(self, path: Path) -> bool:
        """A file that cannot be read leaves the open campaign alone."""
        saved = self._make_way(load_campaign(path), partial(load_campaign, path))
        if saved is None:
            return False
        self._desk.load(saved)
        if saved.path:
            self._remember(path)
        return True

    def may_discard(self) -> bool:
        # An open character editor hands over the field being typed in when it is closed.
        children = self._window.findChildren(QWidget)
        editors = [child for child in children if child.isWindow() and child.isVisible()]
        return all(editor.close() for editor in editors) and super().may_discard()

    def _title(self) -> str:
        return self._desk.title

    def _choose_path(self, name: str) -> Path | None:
        return choosers.choose_save(self._window, tr("Save the campaign"), name, (tr("Campaigns"), [SUFFIX]))

    def _show(self, notice: Notice | None) -> None:
        self._desk.noticed.emit(notice)

    def _remember(self, path: Path) -> None:
        LAST_CAMPAIGN.set(readable(path.absolute()))
