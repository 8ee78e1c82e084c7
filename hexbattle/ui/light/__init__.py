"""Lights on the map: the tool that places them, and the switch that makes them count."""
