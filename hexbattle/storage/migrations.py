"""How a battle file of each earlier format becomes one of the next.

To raise the format, append a function from the old JSON (with its `log`) to the new, and add a
saved file of the new format to `tests/storage/formats/`.
"""

from hexbattle.files import Migration

MIGRATIONS: tuple[Migration, ...] = ()
FORMAT = len(MIGRATIONS) + 1
