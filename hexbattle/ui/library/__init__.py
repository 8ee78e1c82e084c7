"""The library panel, and the report on an import."""
