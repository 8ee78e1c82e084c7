"""A folder of files as a GM collects them: large and small, sound and damaged, well and badly named."""

import base64
import json
import time

from PySide6.QtGui import QColor, QImage

from hexbattle.battle.reshaping import with_picture
from hexbattle.model import Picture
from hexbattle.storage.battles import Saved, save_battle
from hexbattle.storage.campaigns import SavedCampaign, save_campaign
from hexbattle.ui import progress
from hexbattle.ui.scene import pictures
from tests.support.battles import duel
from tests.support.campaigns import rescued


def painted(color, kind="PNG"):
    """A picture's bytes. Its stripes make a JPEG long enough to be cut in its pixels."""
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(QColor(color))
    for x in range(0, 300, 7):
        for y in range(200):
            image.setPixel(x, y, x * y * 977)
    return pictures.encoded(image, kind)


def pictured(color):
    """The duel on a picture. Its figures' ids are those of no sample."""
    return with_picture(duel(), Picture(painted(color)), (300, 200))


def vtt_map(image):
    wall = [{"x": 3, "y": 0}, {"x": 3, "y": 4}]
    return json.dumps({"resolution": {"map_size": {"x": 9, "y": 6}}, "line_of_sight": [wall], "image": image})


def downloads(folder):
    """Fills the folder, and returns the files."""
    folder.mkdir()
    for color in ("red", "green", "blue"):
        save_battle(folder / f"{color}.hexbattle", Saved(pictured(color)))
    save_campaign(folder / "Дороги.hexcampaign", SavedCampaign(rescued()))
    photo = painted("olive", "JPEG")
    contents = {
        "inn.dd2vtt": vtt_map(base64.b64encode(painted("teal")).decode()).encode(),
        "picture by name.uvtt": vtt_map("maps/hall.webp").encode(),
        "Брод.png": painted("navy"),
        "photo.jfif": photo,
        "cut.jpg": photo[: len(photo) // 2],
        "cut.hexbattle": (folder / "red.hexbattle").read_bytes()[:900],
    }
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return sorted(folder.iterdir())


def make_pictures_slow(monkeypatch):
    """Every picture then shows its progress, and so paints the window, as only a large one would."""
    halvings = pictures._halvings

    def slowly(*arguments):
        time.sleep(0.02)
        return halvings(*arguments)

    monkeypatch.setattr(pictures, "_unpacked", {})
    monkeypatch.setattr(pictures, "_halvings", slowly)
    monkeypatch.setattr(progress, "_PATIENCE", 0)
