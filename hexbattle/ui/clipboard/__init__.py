"""Copying and pasting figures."""
