"""The log's words for what is done with a torch or a lantern."""

from hexbattle.battle.actions.light import LightHandled
from hexbattle.text.catalog import later, tr

_DEEDS = {
    ("light", "torch"): later("lights a torch"),
    ("light", "lantern"): later("lights a lantern"),
    ("put_out", "torch"): later("puts out a torch"),
    ("put_out", "lantern"): later("puts out a lantern"),
    ("drop", "torch"): later("drops a torch"),
    ("drop", "lantern"): later("drops a lantern"),
    ("pick_up", "torch"): later("picks up a torch"),
    ("pick_up", "lantern"): later("picks up a lantern"),
}


def light_handled(what: LightHandled) -> str:
    return tr(_DEEDS.get((what.deed, what.light), later("handles a light")))
