"""A battle's log as the players may read it: only what they saw, as they saw it at the time."""

from collections.abc import Iterable
from itertools import groupby

from hexbattle.battle.events import Event, entries
from hexbattle.text import tr
from hexbattle.text.events import details, headline
from hexbattle.text.markdown import escaped


def log_markdown(name: str, log: Iterable[Event]) -> str:
    seen = [event.seen for event in log if event.seen and not event.secret]
    parts = [f"# {escaped(name)}"]
    for number, events in groupby(seen, key=lambda event: event.round):
        if number:
            parts.append(f"## {tr('Round {number}', number=number)}")
        parts.append("\n".join(_item(event) for event, _ in entries(events)))
    if not seen:
        parts.append(tr("The players have seen nothing of this battle yet."))
    return "\n\n".join(parts) + "\n"


def _item(event: Event) -> str:
    item = f"- {escaped(headline(event))}"
    return f"{item}\n  - {escaped(' · '.join(lines))}" if (lines := details(event)) else item
