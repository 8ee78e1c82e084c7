"""The props that can stand on a map, and what each does. Their art is `assets/props/<kind>.svg`."""

from typing import Literal, NamedTuple

from hexbattle.rules.light import LANTERN, TORCH

PropKind = Literal[
    "oak", "birch", "maple", "pine", "dead_tree", "bush", "reeds", "flowers", "boulder", "stones", "log",
    "stump", "table", "round_table", "chair", "bench", "counter", "bed", "bookshelf", "rug", "hearth",
    "barrel", "crate", "chest", "sacks", "campfire", "tent", "bedroll", "cart", "well", "fence", "bridge",
    "pillar", "statue", "stairs", "altar", "sarcophagus", "brazier", "bones",
    "car", "truck", "container", "drum", "sandbags",
]  # fmt: skip

# tall: stops steps, sight and shots. solid: stops steps. rough: costs as rough ground.
# bridge: whatever terrain lies under it does not count.
Effect = Literal["none", "rough", "solid", "tall", "bridge"]
Size = tuple[float, float]


class Build(NamedTuple):
    """A kind of prop at scale 1, in yards."""

    size: Size  # of its art
    height: float  # orders the drawing, and casts the shadow
    effect: Effect = "none"
    cover: int = 0  # the penalty to hit someone behind it
    is_round: bool = False
    core: Size | None = None  # what stands on the ground, if less than the art: a tree's trunk
    light: float = 0  # the radius of its fire
    glow: float = 0  # how far that fire lights the picture of a map whose lighting is off

    @property
    def body(self) -> Size:
        return self.core or self.size


def _tree(crown: float, height: float) -> Build:
    return Build((crown, crown), height, "tall", is_round=True, core=(0.9, 0.9))


BUILDS: dict[PropKind, Build] = {
    "oak": _tree(4, 7),
    "birch": _tree(3, 5),
    "maple": _tree(3.6, 6),
    "pine": _tree(3, 6.5),
    "dead_tree": _tree(3, 4),
    "bush": Build((1.4, 1.4), 1.1, "rough", -2, is_round=True),
    "reeds": Build((1.3, 1.3), 0.4, "none", -1, is_round=True),
    "flowers": Build((1.2, 1.2), 0.1, is_round=True),
    "boulder": Build((1.6, 1.6), 1.3, "solid", -4, is_round=True),
    "stones": Build((1.2, 1.2), 0.25, is_round=True),
    "log": Build((2.6, 0.7), 0.6, "rough", -2),
    "stump": Build((0.9, 0.9), 0.4, is_round=True),
    "table": Build((2, 1), 0.8, "rough", -2),
    "round_table": Build((1.4, 1.4), 0.8, "rough", -2, is_round=True),
    "chair": Build((0.6, 0.6), 0.5),
    "bench": Build((2, 0.5), 0.45),
    "counter": Build((3, 0.9), 1.1, "solid", -3),
    "bed": Build((1.2, 2.2), 0.6, "rough"),
    "bookshelf": Build((2, 0.6), 2, "tall"),
    "rug": Build((3, 2), 0.02),
    "hearth": Build((2, 1), 1.2, "solid", light=LANTERN, glow=5),
    "barrel": Build((0.8, 0.8), 1, "solid", -2, is_round=True),
    "crate": Build((0.9, 0.9), 0.9, "solid", -2),
    "chest": Build((1, 0.66), 0.6, "rough"),
    "sacks": Build((1.1, 1.1), 0.55, "rough", -1, is_round=True),
    "campfire": Build((1.3, 1.3), 0.3, "rough", is_round=True, light=LANTERN, glow=6),
    "tent": Build((3, 2.6), 1.8, "tall", core=(2.5, 1.8)),
    "bedroll": Build((0.8, 1.9), 0.15),
    "cart": Build((3.2, 1.7), 1.2, "solid", -3, core=(3, 1.3)),
    "well": Build((1.7, 1.7), 1, "solid", -2, is_round=True),
    "fence": Build((3, 0.3), 1, "rough", -1),
    "bridge": Build((5, 2.2), 0.08, "bridge"),
    "pillar": Build((1, 1), 2.5, "tall", is_round=True, core=(0.9, 0.9)),
    "statue": Build((1.2, 1.2), 2.2, "tall", is_round=True, core=(0.9, 0.9)),
    "stairs": Build((1.5, 2.5), 0.05),
    "altar": Build((2, 1.1), 1, "solid", -2, light=TORCH, glow=3),
    "sarcophagus": Build((1.1, 2.3), 0.9, "solid", -2),
    "brazier": Build((0.9, 0.9), 1, "solid", is_round=True, light=LANTERN, glow=5),
    "bones": Build((1.1, 1.1), 0.12, is_round=True),
    "car": Build((4.4, 2), 1.4, "solid", -3, core=(4.1, 1.6)),
    "truck": Build((6, 2.4), 2.6, "tall", core=(5.8, 2.1)),
    "container": Build((6, 2.4), 2.6, "tall"),
    "drum": Build((0.7, 0.7), 1, "solid", -2, is_round=True),
    "sandbags": Build((3, 0.8), 0.9, "rough", -3),
}
