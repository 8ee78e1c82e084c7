"""`hexbattle render`: a battle as a PNG picture, by the windows' own scene code."""

import argparse
import os
import re
from pathlib import Path
from typing import Literal

from hexbattle.cli.output import answer
from hexbattle.cli.qt_check import require_qt
from hexbattle.cli.reading import add_scale, read_battle
from hexbattle.files import readable, write_safely
from hexbattle.messages import Msg, Problem
from hexbattle.storage.battles import Saved
from hexbattle.text import tr

LEAST_SIDE, GREATEST_SIDE = 64, 8192


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT.png", help=tr("the picture to write"))
    add("--view", choices=("gm", "players"), default="gm", help=tr("whose view of the battle"))
    add("--grid", choices=("small", "large"), default="small", help=tr("every figure, or the fight up close"))
    add("--size", default="1920x1080", metavar="WxH", help=tr("width and height in pixels"))
    add_scale(parser)


def run(args: argparse.Namespace) -> None:
    width, height = _size(args.size)
    saved = read_battle(args)
    if args.output.exists() and args.output.samefile(args.file):
        raise Problem(Msg("the picture would replace the battle's own file"))

    # No display is needed, and the desktop's scaling must not change the bytes.
    for name in [
        name for name in os.environ if name.startswith("QT_") and re.search("SCALE|DPI|THEME", name)
    ]:
        del os.environ[name]
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    require_qt(display=False)
    from hexbattle.ui.app import application, quick_start

    with quick_start():
        application()
        data = _draw(saved, args.view, args.grid, width, height)
    write_safely(args.output, data)
    name = readable(args.output)
    answer(args, {"file": name, "width": width, "height": height}, lambda: tr("Wrote {file}", file=name))


def _draw(saved: Saved, view: str, grid: Literal["small", "large"], width: int, height: int) -> bytes:
    from PySide6.QtCore import QSize

    from hexbattle.ui.scene.still import gm_picture, png_bytes

    if view == "gm":
        return png_bytes(gm_picture(saved.battle, QSize(width, height), large=grid == "large"))
    from hexbattle.ui.projector.picture import players_picture

    return png_bytes(players_picture(saved.battle, saved.log, grid, QSize(width, height)))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xх×]\s*(\d{1,9})\s*", text, re.IGNORECASE)
    if not match or not all(LEAST_SIDE <= int(side) <= GREATEST_SIDE for side in match.groups()):
        raise Problem(
            Msg(
                "--size must be like 1920x1080, each side from {least} to {most}, not “{text}”",
                least=LEAST_SIDE,
                most=GREATEST_SIDE,
                text=text[:40],
            )
        )
    return int(match[1]), int(match[2])
