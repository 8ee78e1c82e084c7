"""Spells in the window, beyond their lines on the card."""
