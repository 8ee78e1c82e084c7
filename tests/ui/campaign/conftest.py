import pytest
from PySide6.QtCore import Qt

from hexbattle.storage.campaigns import SavedCampaign
from hexbattle.ui.campaign.feature import Campaigns


@pytest.fixture
def open_campaign(qtbot):
    """`open_campaign(window, campaign)` presses Ctrl+K in the GM's window and gives the campaign's."""

    def show(window, campaign=None):
        qtbot.keyClick(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
        shown = window.findChild(Campaigns).opened.window
        qtbot.waitUntil(shown.isActiveWindow)
        shown.resize(1260, 680)
        if campaign:
            shown.desk.load(SavedCampaign(campaign))
        return shown

    return show
