"""Playing one battle many times over, to learn how it is likely to go."""
