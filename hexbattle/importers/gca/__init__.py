"""Character sheets of GCA 5, the GURPS Character Assistant."""

from hexbattle.importers.gca.sheet import load_sheet

__all__ = ["load_sheet"]
