"""A party's life between fights."""
