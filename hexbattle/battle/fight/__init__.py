"""Who takes part, whose turn it is, what they do with it, and the GM's rulings."""
