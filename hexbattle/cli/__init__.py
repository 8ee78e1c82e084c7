"""The command line. What is set here must come before the first heavy import."""

import gc
import os

# A start makes many objects and no garbage, and Python would search them for cycles hundreds of times.
# The window sets thresholds of its own.
gc.set_threshold(100_000, 50, 100)
# Our matrices are tiny: more threads only slow the start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# We use none, and the search for them reads every installed package.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
