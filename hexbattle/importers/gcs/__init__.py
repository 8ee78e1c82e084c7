"""Character sheets of GCS, the GURPS Character Sheet program."""

from hexbattle.importers.gcs.kinds import is_sheet, refuse_xml
from hexbattle.importers.gcs.sheet import load_sheet, read_sheet
from hexbattle.importers.sheet import Attack, Sheet

__all__ = ["Attack", "Sheet", "is_sheet", "load_sheet", "read_sheet", "refuse_xml"]
