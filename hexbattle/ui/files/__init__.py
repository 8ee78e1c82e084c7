"""Opening and saving battles."""
