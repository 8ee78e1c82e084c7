"""The open battle: its history, and the rolls in progress."""
