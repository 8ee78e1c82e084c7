"""The rule book as data: an edition from `assets/editions/`, with the GM's changes laid over it."""
