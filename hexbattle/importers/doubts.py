"""What an import did not understand, gathered into a short report."""

from typing import Literal

from hexbattle.messages import Msg

Doubt = Literal[
    "no_damage",
    "part_damage",
    "no_skill",
    "reach",
    "range",
    "detail",
    "count",
    "skill",
    "dr_kind",
    "dr_limited",
    "dr_text",
    "split_mail",
    "split_ballistic",
    "uneven",
    "damaged",
    "shield",
]


def _worded(doubt: Doubt, names: tuple[str, ...]) -> Msg:
    return {
        "no_damage": Msg("No usable damage, so the GM is asked for it: {names}.", names=names),
        "part_damage": Msg("Only dice and type are played; the rest is a note: {names}.", names=names),
        "no_skill": Msg("The sheet gives no skill for: {names}.", names=names),
        "reach": Msg("No usable reach, so C,1 is taken: {names}.", names=names),
        "range": Msg("No usable range, so 100 yards is taken: {names}.", names=names),
        "detail": Msg("Not played, and kept as a note: {names}.", names=names),
        "count": Msg("Only five of each are listed as weapons: {names}.", names=names),
        "skill": Msg("Left out for having no level: {names}.", names=names),
        "dr_kind": Msg("Special DR is not played against: {names}.", names=names),
        "dr_limited": Msg(
            "The sheet counts this against every blow; here it counts only within its limit: {names}.",
            names=names,
        ),
        "damaged": Msg("Left out, as they cannot be read: {names}.", names=names),
        "shield": Msg("Left out, as the library has a shield of each size: {names}.", names=names),
        "dr_text": Msg("Only the first numbers of this DR are played: {names}.", names=names),
        "split_mail": Msg(
            "Split DR is not explained. Its second number is played against crushing: {names}.", names=names
        ),
        "split_ballistic": Msg(
            "Split DR is not explained. Its first number is played against piercing and cutting: {names}.",
            names=names,
        ),
        "uneven": Msg("DR differs within a body part, and the lowest is taken: {names}.", names=names),
    }[doubt]


class Doubts:
    """Collects warnings. Those of one kind share a line."""

    def __init__(self) -> None:
        self._single: list[Msg] = []
        self._details: dict[str, None] = {}
        self._grouped: dict[Doubt, dict[str, None]] = {}

    def warn(self, message: Msg) -> None:
        if message not in self._single:
            self._single.append(message)

    def add(self, doubt: Doubt, name: str) -> None:
        if doubt == "detail":  # each is a list itself, and several would run together
            self._details[name] = None
        else:
            self._grouped.setdefault(doubt, {})[name] = None

    def messages(self) -> tuple[Msg, ...]:
        grouped = (_worded(doubt, tuple(names)) for doubt, names in self._grouped.items())
        return (*self._single, *grouped, *(_worded("detail", (name,)) for name in self._details))
