"""Messages, events and numbers put into English or Russian."""

from hexbattle.text.catalog import LANGUAGES, language, later, set_language, system_language, tr, trn
from hexbattle.text.wording import notation, number, say, signed, term

__all__ = [
    "LANGUAGES",
    "language",
    "later",
    "notation",
    "number",
    "say",
    "set_language",
    "signed",
    "system_language",
    "term",
    "tr",
    "trn",
]
