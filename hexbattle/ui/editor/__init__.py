"""The character editor."""
