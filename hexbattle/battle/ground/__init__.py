"""What stands on the map and what it stops, and the edits that build it."""
