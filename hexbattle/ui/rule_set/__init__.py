"""Choosing and changing the rules."""
