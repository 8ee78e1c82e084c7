"""The library panel, and the import of character sheets."""
