"""What can be chosen about an action. The card shows a choice as chips, and `act` reads it from `--KEY`."""

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Term

Value = str | int | bool | None


@frozen
class Option:
    value: str | None  # None leaves it to the rules, such as the best defense
    name: Msg | Term
    meaning: Msg | None = None  # a sentence for the tooltip, as in the choices below
    synonyms: tuple[str, ...] = ()  # other words for it on the command line


@frozen
class OneOf:
    """A choice among a few named things, such as the part to grab."""

    key: str
    name: Msg
    value: str | None
    options: tuple[Option, ...]
    meaning: Msg | None = None
    is_entry: bool = False  # the list has an entry for each option, so the card does not ask again


@frozen
class Amount:
    """A whole number, such as a spell's energy or the yards of a fall."""

    key: str
    name: Msg
    value: int
    least: int
    most: int
    meaning: Msg | None = None
    usual: tuple[int, ...] = ()  # these are one click away


@frozen
class Switch:
    key: str
    name: Msg
    value: bool
    meaning: Msg | None = None


Choice = OneOf | Amount | Switch
