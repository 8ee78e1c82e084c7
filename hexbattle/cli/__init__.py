"""The command line."""

import gc

# A start makes many objects and no garbage, and Python would search them for cycles hundreds of times.
# This comes before the first heavy import. The window sets thresholds of its own.
gc.set_threshold(100_000, 50, 100)
