"""Importing character sheets of other programs."""
