import base64
import json
import math
import random
import time

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter, QPen
from PySide6.QtTest import QTest

from hexbattle.battle.events import Change
from hexbattle.battle.map import Background
from hexbattle.hexes import FLAT, POINTY, Hex, plane
from hexbattle.messages import Msg
from hexbattle.model import Picture
from hexbattle.storage.battles import load_battle
from hexbattle.ui.maps.printed_hexes import count_hexes
from hexbattle.ui.maps.tool import polygon
from hexbattle.ui.progress import ProgressCard, with_progress
from hexbattle.ui.scene import pictures
from tests.support.battles import duel
from tests.support.dialogs import choose, press
from tests.support.editing import press_notice
from tests.support.map_tools import Hand

HEX, CORNER, SKEW = 43.7, (-31, -17), 1.5  # of the scans: pixels, pixels, degrees


def plain(width=600, height=400):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("#c04080"))
    return image


def printed_at(layout, place):
    return plane.plus(CORNER, plane.turned(plane.times(layout.center(place), HEX), SKEW))


def scan(layout):
    """A blotchy sheet with hexes printed on it a little askew."""
    image, chance = plain(900, 700), random.Random(1)
    image.fill(QColor("#d9cfae"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for _ in range(60):
            painter.setBrush(QColor(*(chance.randint(90, 220) for _ in range(3))))
            painter.drawEllipse(QRectF(*(chance.uniform(0, most) for most in (900, 700, 150, 150))))
        painter.translate(*CORNER)
        painter.rotate(SKEW)
        painter.scale(HEX, HEX)
        painter.setPen(QPen(QColor("#444"), 1.3 / HEX))
        for place in Hex(8, 8).within(22):
            painter.drawPolyline(polygon(layout.corners(place)[:4]))
    return image


def on_map(background, pixel):
    offset = plane.times(plane.minus(pixel, (450, 350)), background.width / 900)
    return plane.plus(background.at, plane.turned(offset, background.angle))


@pytest.mark.parametrize("suffix", ["png", "JPG", "webp"])
def test_a_dropped_picture_shows_and_travels_in_the_saved_file(window, hand, modals, tmp_path, suffix):
    path = tmp_path / f"Брод.{suffix}"
    assert plain().save(str(path))
    hand.drop(path)
    shown = window.view.viewport().grab().toImage().pixelColor(hand.pixel((15, 10.4)))
    assert shown.red() > shown.blue() > shown.green()
    modals.expect(choose(tmp_path / "battle"))
    window.action("file.save").trigger()
    assert load_battle(tmp_path / "battle.hexbattle").battle.map.background.picture.data == path.read_bytes()


def test_a_pasted_picture_is_scaled_by_two_points_moved_and_turned(window, hand):
    QGuiApplication.clipboard().setImage(plain())
    window.action("edit.paste").trigger()
    QGuiApplication.clipboard().clear()
    tool, width, figures = window.view.tool, hand.map.background.width, window.session.battle.figures
    hand.push(tool.modes.button("distance"))
    hand.click((5, 5))
    hand.click((15, 5))
    hand.type("25,0")
    assert hand.map.background.width == pytest.approx(width * 2.5, rel=0.01)
    assert hand.map.width == pytest.approx(width * 2.5, abs=1)
    at = hand.map.background.at
    hand.drag((20, 20), (23, 21))
    assert plane.minus(hand.map.background.at, at) == pytest.approx((3, 1), abs=0.15)
    tool.angle.setValue(90)
    assert hand.map.height > hand.map.width
    assert window.session.battle.figures == figures


@pytest.mark.parametrize("layout", [POINTY, FLAT])
def test_a_scan_is_lined_up_by_clicking_two_hex_centers(window, hand, modals, tmp_path, layout):
    scan(layout).save(str(tmp_path / "scan.png"))
    modals.expect(choose(tmp_path / "scan.png"))
    window.action("map.picture").trigger()
    hand.push(window.view.tool.modes.button("hexes"))
    clicks = [on_map(hand.map.background, printed_at(layout, place)) for place in (Hex(2, 4), Hex(15, 4))]
    for point in clicks:
        hand.click(point)
    assert hand.map.layout == layout
    assert any("13 steps" in text for text in window.notices.texts())
    for place in (Hex(2, 4), Hex(3, 12), Hex(14, 2)):
        point = on_map(hand.map.background, printed_at(layout, place))
        assert math.dist(point, layout.center(layout.hex_at(*point))) < 0.06


@pytest.mark.parametrize("count", [1, 2, 3, 5, 6, 9, 12])
@pytest.mark.parametrize(("start", "step"), [((2, 3), (1, 0)), ((3, 2), (0, 1)), ((1, 15), (1, -1))])
def test_printed_hexes_are_counted_though_the_clicks_are_a_little_off(qapp, count, start, step):
    background = Background(
        picture=Picture(pictures.encoded(scan(POINTY), "JPEG")), at=(0, 0), width=9, height=7
    )
    first, last = (printed_at(POINTY, Hex(*plane.plus(start, plane.times(step, n)))) for n in (0, count))
    clicks = plane.plus(first, (2, -1)), plane.plus(last, (-1, 2))
    assert count_hexes(background, *(on_map(background, click) for click in clicks)) == count


def test_too_large_a_picture_is_scaled_down_with_a_word(window, hand, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 300 * 200)
    plain(1200, 800).save(str(tmp_path / "big.png"))
    hand.drop(tmp_path / "big.png")
    assert QImage.fromData(hand.map.background.picture.data).width() == 300
    assert any("from 1200 × 800 to 300 × 200" in text for text in window.notices.texts())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"words", "damaged"),
        (lambda data: data[:60], "damaged"),
        (lambda data: data[:16] + b"\0\1\0\0" * 2 + data[24:], "65536 x 65536 pixels is over the limit"),
    ],
)
def test_a_bad_picture_is_refused_and_changes_nothing(qapp, window, hand, tmp_path, spoil, cause):
    (tmp_path / "bad.png").write_bytes(spoil(pictures.encoded(plain())))
    hand.drop(tmp_path / "bad.png")
    assert any(cause in text and "bad.png" in text for text in window.notices.texts())
    assert not window.session.document.is_modified


def test_slow_work_shows_its_progress(window):
    def work(report):
        report(70)
        time.sleep(0.3)
        return "done"

    assert with_progress(window.view, "Working…", work) == "done"
    card = window.findChild(ProgressCard)
    assert card.bar.value() >= 70 and not card.isVisible()


def test_a_dropped_dd2vtt_has_picture_walls_and_doors_and_its_square_can_be_changed(
    window, hand, modals, tmp_path
):
    spots = [{"x": x, "y": 3} for x in (0, 5, 6)]
    export = {
        "resolution": {"map_size": {"x": 12, "y": 9}},
        "image": base64.b64encode(pictures.encoded(plain(120, 90))).decode(),
        "line_of_sight": [spots[:2]],
        "portals": [{"bounds": spots[1:], "closed": True}],
    }
    (tmp_path / "Inn.dd2vtt").write_text(json.dumps(export))
    hand.drop(tmp_path / "Inn.dd2vtt")
    assert (hand.map.width, hand.map.background.width) == (20, 20)
    hand.click((5.5 * 5 / 3, 5))
    assert hand.map.walls[1].open
    assert "A square is taken as 5 feet." in window.notices.texts()
    modals.expect(lambda dialog: (press("1 yard")(dialog), press("Apply")(dialog)))
    window.action("map.square").trigger()
    assert (hand.map.width, hand.map.walls[1].start) == (12, (5, 3))
    assert hand.map.background.width == pytest.approx(12)


@pytest.mark.parametrize("fog", [False, True])
def test_a_universal_vtt_map_keeps_the_rules_and_the_fog_and_offers_the_party(open_window, tmp_path, fog):
    window = open_window(duel(a_state={"hp": 5}, map={"fog": fog}, edition="4e", damage="fixed"))
    rules = window.session.battle.rules
    export = {"format": 0.3, "resolution": {"map_size": {"x": 12, "y": 9}, "pixels_per_grid": 10}}
    export["image"] = base64.b64encode(pictures.encoded(plain(120, 90))).decode()
    (tmp_path / "Inn.dd2vtt").write_text(json.dumps(export))
    window.open_path(tmp_path / "Inn.dd2vtt")
    press_notice(window, "Bring the party along")
    battle = window.session.battle
    assert (battle.map.width, battle.rules, battle.map.fog) == (20, rules, fog)
    assert [(figure.name, battle.hp(figure)) for figure in window.session.selected] == [("A", 5)]


def test_the_offers_of_a_new_map_leave_when_the_fight_starts(open_window, tmp_path):
    window = open_window(duel())
    figures = window.session.battle.figures
    export = {"format": 0.3, "resolution": {"map_size": {"x": 12, "y": 9}, "pixels_per_grid": 10}}
    export["image"] = base64.b64encode(pictures.encoded(plain(120, 90))).decode()
    (tmp_path / "Inn.dd2vtt").write_text(json.dumps(export))
    window.open_path(tmp_path / "Inn.dd2vtt")
    window.session.commit(Change(Msg("Add"), window.session.battle.but(figures=figures)))
    assert "A square is taken as 5 feet." in window.notices.texts()
    QTest.keyClick(window.view, Qt.Key.Key_N)
    assert "A square is taken as 5 feet." not in window.notices.texts()


def test_a_picture_dropped_on_a_furnished_map_can_start_a_new_one(open_window, tmp_path):
    window = open_window(duel(map={"props": [{"kind": "oak", "at": [9, 9]}]}))
    plain().save(str(tmp_path / "inn.png"))
    Hand(window).drop(tmp_path / "inn.png")
    press("Start a new map with it")(window.notices.offer())
    battle = window.session.battle
    assert battle.map.background and not battle.map.props
    assert [figure.name for figure in battle.figures] == ["A"]
