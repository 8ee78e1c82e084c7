"""The campaign window: awards, the party and its training, battles and settings."""
