"""The attack card, which also takes every other roll."""
