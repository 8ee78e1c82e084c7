"""How a file of each earlier format becomes one of the next.

Battles, campaigns, the library and recovery files hold each other's records, so they share one
format number. To raise it, append a function from the old JSON to the new to each list here, and
run `python -m tests.support.saved_fields --pin`.
"""

from typing import Any

from hexbattle.files import Migration


def _only_adds_fields(old: dict[str, Any]) -> dict[str, Any]:
    """The new fields have defaults that leave an old file playing as it did."""
    return old


# A battle's migration is given its `log` too.
MIGRATIONS: tuple[Migration, ...] = (_only_adds_fields,)
CAMPAIGN_MIGRATIONS: tuple[Migration, ...] = (_only_adds_fields,)
LIBRARY_MIGRATIONS: tuple[Migration, ...] = (_only_adds_fields,)
RULES_MIGRATIONS: tuple[Migration, ...] = (_only_adds_fields,)
FORMAT = len(MIGRATIONS) + 1
