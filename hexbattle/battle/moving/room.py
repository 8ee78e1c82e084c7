"""Where a big figure has room, for all the hexes of a search at once. See `reach` for hexes as bits."""

from collections.abc import Sequence


def shift(bits: int, offset: int) -> int:
    return bits << offset if offset >= 0 else bits >> -offset


def round_room(open_hexes: int, walled: Sequence[int], offsets: Sequence[int], radius: int) -> int:
    """The centers about which every hex is open, with no wall between any two."""
    links, centers = _links(open_hexes, walled, offsets), open_hexes
    for direction, offset in enumerate(offsets):
        spoke, rim = links[direction], shift(links[(direction + 2) % 6], -offset)
        centers &= spoke & rim
    # A wider patch is made of the narrower ones about its center and its six neighbors.
    for _ in range(radius - 1):
        narrower = centers
        for offset in offsets:
            centers &= shift(narrower, -offset)
    return centers


def line_room(
    ground: int, taken: int, walled: Sequence[int], offsets: Sequence[int], length: int
) -> list[int]:
    """For each facing, the hexes for a head behind which the body has room and lies on nobody."""
    links, by_facing = _links(ground, walled, offsets), []
    for facing in range(6):
        back = (facing + 3) % 6
        heads = onward = links[back] & ~shift(taken, -offsets[back])
        for _ in range(length - 2):
            heads = onward & shift(heads, -offsets[back])
        by_facing.append(heads)
    return by_facing


def _links(open_hexes: int, walled: Sequence[int], offsets: Sequence[int]) -> list[int]:
    """For each direction, the open hexes whose neighbor that way is open too, with no wall between."""
    return [
        open_hexes & shift(open_hexes, -offset) & ~walls
        for walls, offset in zip(walled, offsets, strict=True)
    ]
