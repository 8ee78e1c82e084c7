"""Figures that play themselves: each tactic picks from the actions that the GM has."""
