"""What a figure can do, as values. `action.py` is the base, and `listing.py` has the one list of them."""
