"""Opening, saving and exporting a campaign. Nothing here drops unsaved work without asking."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexbattle.files import readable
from hexbattle.messages import Problem
from hexbattle.storage.campaigns import SUFFIX, load_campaign
from hexbattle.text import say, tr
from hexbattle.ui.campaign.desk import Desk
from hexbattle.ui.files.saving import failed_save, saved_or_given_up
from hexbattle.ui.preferences import Setting
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import choosers

LAST_CAMPAIGN = Setting("files/campaign", "")


class CampaignFiles:
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk, self._parent = desk, parent

    def choose_and_open(self) -> None:
        kind = (tr("Campaigns"), [SUFFIX, ".json"])
        if path := choosers.choose_file(self._parent, tr("Open a campaign"), kind):
            self.open(path)

    def open(self, path: Path) -> bool:
        """A file that cannot be read leaves the open campaign alone."""
        saved, was_modified = load_campaign(path), self._desk.document.is_modified
        if not self.may_discard():
            return False
        # The GM may just have saved over this very file.
        self._desk.load(load_campaign(path) if was_modified else saved)
        if saved.path:
            LAST_CAMPAIGN.set(readable(path.absolute()))
        return True

    def save(self) -> bool:
        path = self._desk.document.path
        return self._write(path) if path else self.save_as()

    def save_as(self) -> bool:
        name = self._desk.title
        path = choosers.choose_save(self._parent, tr("Save the campaign"), name, (tr("Campaigns"), [SUFFIX]))
        # The chooser has asked about replacing the file, whoever wrote it.
        return path is not None and self._write(path, force=True)

    def may_discard(self) -> bool:
        # An open character editor hands over the field being typed in when it is closed.
        editors = [
            child for child in self._parent.findChildren(QWidget) if child.isWindow() and child.isVisible()
        ]
        if not all(editor.close() for editor in editors):
            return False
        if not self._desk.document.is_modified:
            return True
        self._parent.show()
        return saved_or_given_up(self._parent, self._desk.title, self.save)

    def _write(self, path: Path, force: bool = False) -> bool:
        try:
            warning = self._desk.document.save(path, force)
        except Problem as problem:
            self._desk.noticed.emit(failed_save(problem, self.save_as, partial(self._write, path, True)))
            return False
        self._desk.noticed.emit(warning and Notice(say(warning.message), "warning"))
        LAST_CAMPAIGN.set(readable(path.absolute()))
        return True
