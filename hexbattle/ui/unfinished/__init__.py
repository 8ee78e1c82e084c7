"""Brings back what was being typed when the program stopped."""
