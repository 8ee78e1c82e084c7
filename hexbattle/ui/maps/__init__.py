"""Preparing maps: the tools, the dialogs, pictures and export."""
