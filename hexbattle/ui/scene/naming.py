"""A board's names and numbers, placed once for as long as its tokens stand still."""

from collections.abc import Collection, Sequence

from hexbattle.battle.board import Token
from hexbattle.battle.figure import PARTY
from hexbattle.ui.scene import names
from hexbattle.ui.scene.arrangement import Seat
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.names import Caption, Room


class Naming:
    """A click marks one figure of hundreds, so only the names that are in its name's way are placed again."""

    def __init__(
        self,
        frame: Frame,
        room: Room,
        tokens: Sequence[Token],
        seats: dict[str, Seat],
        crowded: set[str],
        group: Collection[str],
        names_all: bool,
    ) -> None:
        """The `room` holds only the tokens. A selected `group` is named before the others."""
        board = frame.board
        self._frame, self._bare_room, self._seats, self._crowded = frame, room, seats, crowded
        self._tokens = {token.id: token for token in tokens}
        self._leading = {key for key in seats if names_all or key == board.current}
        shown = [t for t in tokens if frame.large or not t.is_down or t.id == board.current or t.id in group]
        shown.sort(key=lambda t: (t.id != board.current, t.id not in group, t.is_down, t.side != PARTY))
        self._numbered = [token for token in shown if token.id in board.numbers and not token.is_down]
        giving_way = {t.id for t in shown if t.id in board.numbers or t.is_down} & crowded - self._leading
        self._room = room.with_captions(())
        named = [token for token in shown if token.id not in giving_way]
        self._names = names.captions(frame, self._room, named, seats, self._leading)
        self._boxes = {key: caption.box for key, caption in self._names.items()}

    def with_marked(self, ids: Sequence[str]) -> tuple[dict[str, Caption], dict[str, Caption], Room]:
        """The names, the numbers and the room that is left, when only the acting figure goes before these."""
        frame, seats, current = self._frame, self._seats, self._frame.board.current
        marked = [self._tokens[key] for key in ids if key in self._tokens]
        clear = self._bare_room.with_captions([self._names[current]] if current in self._names else [])
        first = names.captions(frame, clear, marked, seats, ids)
        covered = {
            key
            for left, top, right, bottom in (caption.box for caption in first.values())
            for key, box in self._boxes.items()
            if left < box[2] and box[0] < right and top < box[3] and box[1] < bottom
        }
        room = self._room.with_captions(first.values())
        moved = [self._tokens[key] for key in self._names if key in covered and key not in first]
        kept = {key: caption for key, caption in self._names.items() if key not in covered}
        found = kept | first | names.captions(frame, room, moved, seats, self._leading)

        numbered = [token for token in self._numbered if token.id in self._crowded or token.id not in found]
        numbered.sort(key=lambda token: token.id != current and token.id not in ids)
        return found, names.numbers(frame, numbered, seats), room
