"""A GCA sheet's notes, which are plain text or RTF."""

import codecs
import re

from hexbattle.model import LONGEST_NOTES

_TOKEN = re.compile(
    r"\\u(-?\d{1,5}) ?(?:\\'\w\w|[^\\{}])?|\\'([0-9a-fA-F]{2})|\\([a-z]+)-?\d* ?|\\(.)|([{}])|([^\r\n])",
    re.DOTALL,
)
_WORDS = {"par": "\n", "line": "\n", "tab": " ", "emdash": "—", "endash": "–", "bullet": "•"}
_WORDS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_NOT_TEXT = ("fonttbl", "colortbl", "stylesheet", "info", "pict", "*")
_MOST_READ = 20 * LONGEST_NOTES


def plain_text(text: str) -> str:
    text = text.strip()[:_MOST_READ]
    if not text.startswith("{\\rtf"):
        return text
    page = _code_page(text)
    shown: list[str] = []
    is_hidden = [False]  # for each group that is open
    for number, byte, word, sign, brace, letter in _TOKEN.findall(text):
        if brace == "{":
            is_hidden.append(is_hidden[-1])
        elif brace:
            del is_hidden[max(1, len(is_hidden) - 1) :]
        elif (word or sign) in _NOT_TEXT:
            is_hidden[-1] = True
        elif is_hidden[-1]:
            continue
        elif number:
            shown.append(chr(int(number) % 0x10000))
        elif byte:
            shown.append(bytes.fromhex(byte).decode(page, "replace"))
        else:
            shown.append(_WORDS.get(word, "") if word else sign.replace("~", " ") or letter)
    # A letter beyond the first 65,536 comes as two halves.
    return "".join(shown).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def _code_page(text: str) -> str:
    if "\\fcharset204" in text:  # a Cyrillic font, whatever the system's page is
        return "cp1251"
    named = re.search(r"\\ansicpg(\d{3,4})", text)
    try:
        return codecs.lookup(f"cp{named[1] if named else 1252}").name
    except LookupError:
        return "cp1252"
