"""Messages, names and numbers in the user's language."""

import re
from fractions import Fraction

from hexbattle.messages import Msg, Term
from hexbattle.rules.arms import Damage, Range, Reach, Resistance
from hexbattle.rules.dice import Dice
from hexbattle.rules.names import name_in
from hexbattle.text.catalog import LANGUAGES, language, speaking, tr, trn

_FRACTIONS = {"1/2": "½", "1/3": "⅓", "1/4": "¼", "2/3": "⅔", "3/4": "¾"}
_RUSSIAN_NOTATION = {
    "d": "к",
    "thr": "прям",
    "sw": "амп",
    "cr": "дроб",
    "cut": "реж",
    "imp": "прон",
    "pi": "проб",
    "burn": "ожог",
    "cor": "корр",
    "tox": "токс",
    "fat": "устал",
    "ex": "взр",
    "ST": "СЛ",
    "DX": "ЛВ",
    "IQ": "ИН",
    "HT": "ЗД",
    "Will": "Воля",
    "Per": "Восприятие",
}


def say(message: Msg) -> str:
    args = {name: _argument(value) for name, value in message.args.items()}
    if message.plural:
        n = args.pop("n")
        assert isinstance(n, int)
        return trn(message.template, message.plural, n, **args)
    return tr(message.template, **args)


def in_every_language(message: Msg) -> list[str]:
    """For a search that either language may be typed into."""
    texts = []
    for code in LANGUAGES:
        with speaking(code):
            texts.append(say(message))
    return texts


def _argument(value: object) -> object:
    match value:
        case Msg():
            return say(value)
        case Term():
            return term(value.name)
        case Dice() | Damage() | Range() | Reach() | Resistance():
            return notation(value)
        case float():
            return number(value)
        case tuple():
            return ", ".join(str(_argument(part)) for part in value)
    return value


def term(name: str) -> str:
    """A built-in name in the user's language; any other name as it is."""
    return name_in(language(), name)


def notation(value: object) -> str:
    """Dice, damage, a damage type, a reach or a range, as the user's language writes it."""
    if language() != "ru":
        return str(value)
    if isinstance(value, Reach):  # A comma would make 1,2 a decimal.
        is_span = value.yards[-1] - value.yards[0] == len(value.yards) - 1
        return re.sub("[,-]", "–" if is_span else "; ", str(value))
    return re.sub(
        r"ST|DX|IQ|HT|Will|Per|d|tox|ex|[a-ce-wyz]+",
        lambda word: _RUSSIAN_NOTATION.get(word[0], word[0]),
        str(value),
    )


def number(value: float, places: int = 2) -> str:
    text = f"{value:.{places}f}".rstrip("0").rstrip(".") if places else f"{value:.0f}"
    return text.replace(".", ",") if language() == "ru" else text


def ratio(value: Fraction, as_fraction: bool = False) -> str:
    """A multiplier or a share: as a decimal where a short one is exact, and otherwise such as ⅓ or 2/7."""
    if 100 % value.denominator == 0 and not as_fraction:
        return number(float(value))
    return _FRACTIONS.get(str(value), str(value))


def signed(value: int) -> str:
    """+2, 0 or −2, with a real minus."""
    return f"{value:+}".replace("-", "−") if value else "0"


def percent(chance: Fraction, places: int = 0) -> str:
    """Only the impossible is 0% and only the certain 100%."""
    least, hundredths = 10**-places, float(chance) * 100
    if chance and hundredths < least:
        return f"<{number(least, places)}%"
    if hundredths > 100 - least and chance != 1:
        return f">{number(100 - least, places)}%"
    return f"{number(hundredths, places)}%"


def minus(value: object) -> str:
    """With the true minus sign."""
    return str(value).replace("-", "−")
