"""Figures that play themselves at the table."""
