"""All that the players may know of a battle and its log."""
