"""The GM's say in what the players see."""
