"""How the projector is set up. It belongs to the room, so it is kept apart from any battle."""

from PySide6.QtGui import QScreen

from hexbattle.text import later
from hexbattle.ui.preferences import Setting

CAMERAS = {"action": later("Follow the action"), "gm": later("Follow the GM"), "locked": later("Locked")}
TURNS = {0: "0°", 90: "90°", 180: "180°", 270: "270°"}
TEXT_SIZES = {100: "100%", 120: "120%", 140: "140%", 160: "160%"}
SPAN_LIMITS = (5, 400)  # inches along a screen's longer side

SCREEN = Setting("projector/screen", "")  # by name
WINDOWED = Setting("projector/windowed", False)
CAMERA = Setting("projector/camera", "action", choices=CAMERAS)
TURN = Setting("projector/turn", 0, choices=TURNS)
MIRRORED = Setting("projector/mirrored", False)
PANELS = Setting("projector/panels", True)  # the turn order and the last result
TEXT_SIZE = Setting("projector/text_size", 100, choices=TEXT_SIZES)  # percent
STATE = Setting("projector/state", "off")  # or "on" or "blank", which only a crash leaves behind
# The measured length of each screen's longer side, by name. Unlike pixels an inch, no OS scaling alters it.
SPANS: Setting[dict[str, float]] = Setting("projector/spans", {})


def longer_side(screen: QScreen) -> int:
    """In logical pixels."""
    return max(screen.geometry().width(), screen.geometry().height())


def inch_on(screen: QScreen) -> float | None:
    """Logical pixels an inch, if the screen has been calibrated."""
    span = SPANS.get().get(screen.name())
    is_sound = isinstance(span, int | float) and SPAN_LIMITS[0] <= span <= SPAN_LIMITS[1]
    return longer_side(screen) / span if span and is_sound else None


def calibrate(screen: QScreen, inch: float | None) -> None:
    """Remembers that an inch is so many logical pixels now; None forgets it."""
    spans = {name: span for name, span in SPANS.get().items() if name != screen.name()}
    SPANS.set(spans | ({screen.name(): longer_side(screen) / inch} if inch else {}))
