"""The library panel, and the import of GCS sheets."""
