"""What the file choosers call character sheets."""

from hexbattle.importers.loading import SHEET_SUFFIXES
from hexbattle.text import tr
from hexbattle.ui.widgets.choosers import Kind


def sheet_files() -> Kind:
    return tr("GCS and GCA sheets"), SHEET_SUFFIXES
