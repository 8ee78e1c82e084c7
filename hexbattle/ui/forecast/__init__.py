"""The forecast in the window: its charts, and a fight of it to watch."""
