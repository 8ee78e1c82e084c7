"""The immutable battle, and the edits that lead from one battle to the next."""
