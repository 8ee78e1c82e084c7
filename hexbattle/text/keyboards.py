"""How a Mac's keyboard differs. Commands and hints are written for a PC's, and are adapted here."""

import re
import sys

_IN_PLACE_OF = {
    "Ctrl+H": ("Ctrl+Shift+H",),  # Cmd+H hides the program
    "Ctrl+M": ("Ctrl+Shift+N",),  # Cmd+M minimizes the window
    "F11": ("Ctrl+Meta+F",),  # F11 shows the desktop
    "Del": ("Ctrl+Backspace", "Del"),  # a laptop has no Del
}
# Qt itself takes Ctrl in a shortcut for Cmd, and Meta for Control.
_LABELS = {"Ctrl": "Cmd", "Alt": "Option", "Meta": "Control"}
_COMBINATION = re.compile(r"\b(?:Ctrl|Alt|F11|Del)\b(?:\+\w+)*")


def is_mac() -> bool:
    return sys.platform == "darwin"


def on_this_system(key: str) -> tuple[str, ...]:
    """The keys that do here what this one does on a PC."""
    return _IN_PLACE_OF.get(key, (key,)) if is_mac() else (key,)


def respelled(text: str) -> str:
    """One of our own sentences, with its keys as this system's keyboard labels them."""
    return _COMBINATION.sub(_labelled, text) if is_mac() else text


def _labelled(combination: re.Match[str]) -> str:
    return "+".join(_LABELS.get(part, part) for part in on_this_system(combination[0])[0].split("+"))
