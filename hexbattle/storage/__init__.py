"""Saving and loading hexbattle's own files."""
