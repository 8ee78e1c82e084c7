import math

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from hexbattle.battle.figure import PARTY
from hexbattle.battle.ground.barriers import is_impassable
from hexbattle.battle.moving.movement import destinations
from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.text import term
from hexbattle.text.samples import in_language
from hexbattle.ui.files.recent import remember
from hexbattle.ui.maps.gallery import Card, thumbnail
from hexbattle.ui.maps.sheet import draw_sheet, sheet_board
from tests.support.battles import battle, duel, figure
from tests.support.dialogs import choose, press
from tests.support.mouse import LEFT

WALL = {"from": [2, 3], "to": [12, 3]}
SECRET_DOOR = [
    WALL | {"to": [5, 3]},
    {"from": [5, 3], "to": [6, 3], "kind": "door", "secret": True},
    WALL | {"from": [6, 3]},
]
SECRETS = {
    "door": {"map": {"walls": SECRET_DOOR}},
    "note": {"map": {"notes": [{"text": "Trap", "at": [4, 7]}]}},
    "prop": {"map": {"props": [{"kind": "campfire", "at": [4, 7], "hidden": True}]}},
    "label": {"map": {"labels": [{"text": "Trap", "at": [4, 7], "hidden": True}]}},
    "drawing": {"map": {"drawings": [{"points": [[4, 7], [6, 8]], "hidden": True}]}},
    "figure": {"figures": [figure("Lurker", [3, 8], "foes", hidden=True)]},
}


def scene_with(map=None, figures=()):
    return battle(
        figure("A", [2, 6]),
        *figures,
        map={"width": 14, "height": 9, "light": -2, "walls": [WALL]} | (map or {}),
    )


@pytest.mark.parametrize("secret", SECRETS)
def test_an_export_shows_a_secret_only_when_asked(qapp, secret):
    def picture(battle, secrets):
        return draw_sheet(sheet_board(battle, figures=True, secrets=secrets), 30)

    plain, with_secret = scene_with(), scene_with(**SECRETS[secret])
    assert picture(with_secret, False) == picture(plain, False)
    assert picture(with_secret, True) != picture(plain, True)


def test_export_writes_a_png_of_the_size_it_names(window, modals, tmp_path):
    said = []

    def export(dialog):
        dialog.scale.setValue(20)
        said.append(dialog.pixels.text())
        press("Export…")(dialog)

    modals.expect(export, choose(tmp_path / "Карта"))
    window.action("file.export_picture").trigger()
    image = QImage.fromData((tmp_path / "Карта.png").read_bytes())
    assert said == [f"{image.width()} × {image.height()} pixels"]
    assert image.width() >= 600


def test_a_map_is_saved_without_figures_and_reused_without_harm_to_its_file(open_window, modals, tmp_path):
    window = open_window(duel(map={"walls": [WALL]}))
    map, path = window.session.battle.map, tmp_path / "Inn.hexbattle"
    modals.expect(choose(path))
    window.action("file.save_map").trigger()
    assert len(window.session.battle.figures) == 2
    window.open_path(path)
    assert (window.session.battle.map, window.session.battle.figures) == (map, ())
    press("Start a new battle on it")(window.notices.offer())
    assert window.session.document.path is None


def test_work_done_before_starting_a_new_battle_on_a_map_is_still_unsaved_and_can_be_undone(window, tmp_path):
    path = tmp_path / "Inn.hexbattle"
    save_battle(path, Saved(battle()))
    window.open_path(path)
    offer = window.notices.offer()
    window.action("map.fog").trigger()
    press("Start a new battle on it")(offer)
    assert window.session.document.path is None
    assert window.isWindowModified()
    window.action("edit.undo").trigger()
    assert window.session.battle == load_battle(path).battle


def test_the_open_screen_pictures_recent_and_sample_maps_and_opens_one(window, modals, qtbot, tmp_path):
    remember(tmp_path / "gone.hexbattle")

    def browse(gallery):
        qtbot.waitUntil(lambda: not gallery.waiting, timeout=30_000)
        gone, *samples = gallery.cards
        assert gone.is_broken and len(samples) >= 4 and all(card.image for card in samples)
        gallery.map_only.setChecked(True)
        QTest.mouseClick(next(card for card in samples if card.title == "Mirror duel"), LEFT)

    modals.expect(browse)
    window.action("file.gallery").trigger()
    assert window.session.battle.map == load_battle(SAMPLES / "duel.json").battle.map
    assert [figure.name for figure in window.session.battle.figures] == ["A"]


def test_the_open_screen_shows_every_sample_without_scrolling(window, modals):
    def look(gallery):
        QTest.qWaitForWindowExposed(gallery)
        assert all(card.visibleRegion().boundingRect() == card.rect() for card in gallery.cards)
        gallery.reject()

    modals.expect(look)
    window.action("file.gallery").trigger()


@pytest.mark.parametrize(("stem", "detail"), [("Вечер 2", "Вечер 2"), ("Брод", "9 × 7 yd · no figures")])
def test_a_recent_card_gives_the_files_name_if_the_battle_has_another(qapp, home, tmp_path, stem, detail):
    path = tmp_path / f"{stem}.json"
    path.write_text('{"format": 1, "name": "Брод", "map": {"width": 9, "height": 7}}', encoding="utf-8")
    card = Card(path)
    card.load()
    assert (card.title, card.detail) == ("Брод", detail)


def test_a_thumbnail_is_drawn_once_and_again_when_its_file_changes(qapp, home, tmp_path):
    path = tmp_path / "map.json"
    path.write_text('{"format": 1, "name": "Брод", "map": {"width": 9, "height": 7}}', encoding="utf-8")
    assert thumbnail(path)[1:] == thumbnail(path)[1:] == ("Брод", 9, 7, 0)
    assert len(list((home / "thumbnails").iterdir())) == 1
    path.write_text('{"format": 1, "map": {"width": 19, "height": 7}}')
    assert thumbnail(path).width == 19


@pytest.mark.parametrize("hexes", ["Pointy top", "Flat top"])
def test_typing_a_size_keeps_hexes_regular_and_distances_as_they_were(open_window, modals, hexes):
    window = open_window(duel(yards=60, map={"hexes": hexes.split()[0].lower(), "height": 50}))

    def resize(dialog):
        dialog.across.setValue(173)
        dialog.down.setValue(61)
        dialog.anchors.button(4).click()
        press("Apply")(dialog)

    modals.expect(resize)
    window.action("map.resize").trigger()
    a, b = window.session.battle.figures
    map, to_screen = window.session.battle.map, window.view.from_yards()
    assert (map.width, map.height, a.hex.distance(b.hex)) == (173, 61, 60)
    corners = [to_screen.map(*corner) for corner in map.layout.corners(a.hex)]
    sides = [math.dist(corners[n - 1], corners[n]) for n in range(6)]
    assert sides == pytest.approx([sides[0]] * 6)


def test_shrinking_from_under_a_figure_keeps_the_dialog_open_and_says_why(window, modals):
    def shrink(dialog):
        dialog.across.setValue(2)
        press("Apply")(dialog)
        assert dialog.isVisible() and "A, B" in dialog.fault.text()
        dialog.reject()

    modals.expect(shrink)
    window.action("map.resize").trigger()
    assert window.session.battle.map.width == 30


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_a_sample_is_ready_to_play_in_russian(russian, path):
    sample = in_language(load_battle(path).battle)
    map = sample.map
    assert sample.current is not None
    assert not any(is_impassable(map, figure.hex) for figure in sample.figures)
    assert all(bool(destinations(sample, figure)) != bool(figure.held_by) for figure in sample.figures)
    words = [term(text) for text in (sample.name, *(thing.text for thing in (*map.labels, *map.notes)))]
    assert not any(text.isascii() for text in (*words, *(figure.name for figure in sample.figures)))


def test_the_skirmish_is_four_against_six_at_forty_yards():
    figures = load_battle(SAMPLES / "skirmish.json").battle.figures
    party, foes = ([f.hex for f in figures if (f.side == PARTY) == is_party] for is_party in (True, False))
    assert (len(party), len(foes), min(a.distance(b) for a in party for b in foes)) == (4, 6, 40)
