"""Playing on the map with the mouse and keys."""
