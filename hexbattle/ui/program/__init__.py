"""Preferences, shortcuts and About."""
