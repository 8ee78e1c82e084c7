"""How a file of each earlier format becomes one of the next.

Battles, campaigns, the library and recovery files hold each other's records, so they share one
format number. To raise it, append a function from the old JSON to the new to each list here, and
run `python -m tests.support.saved_fields --pin`.
"""

from typing import Any

from hexbattle.files import Migration
from hexbattle.storage.halved_sheets import without_halving_offsets


def _only_adds_fields(old: dict[str, Any]) -> dict[str, Any]:
    """The new fields have defaults that leave an old file playing as it did."""
    return old


# A battle's migration is given its `log` too.
MIGRATIONS: tuple[Migration, ...] = (without_halving_offsets,)
CAMPAIGN_MIGRATIONS: tuple[Migration, ...] = (without_halving_offsets,)
LIBRARY_MIGRATIONS: tuple[Migration, ...] = (without_halving_offsets,)
RULES_MIGRATIONS: tuple[Migration, ...] = (_only_adds_fields,)
FORMAT = len(MIGRATIONS) + 1
