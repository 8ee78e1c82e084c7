"""Hints for a first start."""
