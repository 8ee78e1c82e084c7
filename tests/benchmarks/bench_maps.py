"""A map with a picture of 8,000 x 8,000 pixels, and a door among the battle's walls."""

import math

from PySide6.QtCore import QPoint
from PySide6.QtGui import QBrush, QImage, QPainter

from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.map import Background
from hexbattle.model import Picture
from hexbattle.ui.scene.pictures import encoded
from hexbattle.ui.scene.textures import texture
from tests.benchmarks.harness import draw
from tests.support.mouse import MIDDLE, Mouse


def rows(bench):
    map = bench.battle.map
    door = next(index for index, wall in enumerate(map.walls) if wall.kind == "door")
    with bench.window() as window:
        session = window.session
        yield bench.time("Open a door", lambda _: session.commit(toggle_door(session.battle, door)), 80, 20)

    center = map.width / 2, map.height / 2
    background = Background(picture=_picture(), at=center, width=map.width, height=map.height)
    with bench.window(bench.battle.but(map=map.but(background=background, wall_style="thin"))) as window:
        window.session.set_grid("large")
        draw()
        mouse, middle = Mouse(window.view), window.view.viewport().rect().center()

        def pan(number):
            mouse.move(
                middle + QPoint(round(600 * math.sin(number / 25)), round(400 * math.sin(number / 37)))
            )

        mouse.press(middle, MIDDLE)
        yield bench.time("Pan frame over an 8,000 x 8,000 picture", pan, 6, repeats=200)
        mouse.release(middle, MIDDLE)


def _picture():
    image = QImage(8000, 8000, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), QBrush(texture("earth")))
    return Picture(encoded(image, "JPEG"))
