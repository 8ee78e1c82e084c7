"""Character sheets of GCS, the GURPS Character Sheet program."""

from hexbattle.importers.gcs.attacks import Attack
from hexbattle.importers.gcs.kinds import is_sheet, refuse_xml
from hexbattle.importers.gcs.sheet import Sheet, load_sheet, read_sheet

__all__ = ["Attack", "Sheet", "is_sheet", "load_sheet", "read_sheet", "refuse_xml"]
