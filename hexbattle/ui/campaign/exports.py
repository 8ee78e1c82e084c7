"""Writes Markdown for the players. Each function returns the words that say so, or none if cancelled."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from hexbattle.battle.events import Event
from hexbattle.campaign.campaign import Campaign
from hexbattle.files import readable, write_safely
from hexbattle.text import tr
from hexbattle.text.awards import awards_markdown, campaign_title
from hexbattle.text.chronicle import log_markdown
from hexbattle.ui.widgets import choosers


def export_awards(parent: QWidget, campaign: Campaign) -> str:
    return _export(
        parent, tr("Export the table of awards"), campaign_title(campaign), awards_markdown(campaign)
    )


def export_log(parent: QWidget, name: str, log: Sequence[Event]) -> str:
    return _export(parent, tr("Export the log for the players"), name, log_markdown(name, log))


def _export(parent: QWidget, title: str, name: str, text: str) -> str:
    path = choosers.choose_save(parent, title, name, ("Markdown", [".md"]))
    if path is None:
        return ""
    write_safely(path, text.encode(errors="replace"))
    return tr("Written for the players: {path}", path=readable(path))
