"""The game's rules. They know no map and no window."""
