"""Recovery files: one private SQLite journal for each battle that was played or edited."""
