"""What the party sees, and all that the players may know of a battle and its log."""
