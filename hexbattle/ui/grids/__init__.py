"""The camera and the two grids."""
