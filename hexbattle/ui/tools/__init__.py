"""What the mouse does on the map. Each tool is an object with one interface."""
