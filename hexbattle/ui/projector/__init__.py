"""The players' window. What draws it is handed a `PlayerView`, and never sees the battle."""
