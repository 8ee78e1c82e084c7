"""Hex geometry: axial coordinates, facings, and where a hex lies in yards."""

from hexbattle.hexes.axial import DIRECTIONS, Hex, bearings
from hexbattle.hexes.hexset import HexSet
from hexbattle.hexes.layout import FLAT, POINTY, Layout, Point

__all__ = ["DIRECTIONS", "FLAT", "POINTY", "Hex", "HexSet", "Layout", "Point", "bearings"]
