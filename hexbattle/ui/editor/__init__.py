"""The character editor."""

from hexbattle.ui.editor.windows import FigureEditor, edit_character, edit_equipment

__all__ = ["FigureEditor", "edit_character", "edit_equipment"]
