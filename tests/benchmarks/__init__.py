"""Speed, as ratios to a baseline from the same run: `python -m tests.benchmarks`."""
