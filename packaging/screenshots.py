"""Makes the manual's pictures from the real windows: `.venv/bin/python packaging/screenshots.py [NAME...]`.

It needs no display, seeds its dice, and has a data folder of its own, so the pictures change only when the
program does. Each is made in English and in Russian.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QSize, Qt, qInstallMessageHandler
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.holds import Strangle
from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.campaign.campaign import Campaign
from hexbattle.document.document import Document
from hexbattle.folders import SAMPLES
from hexbattle.hexes import Hex
from hexbattle.rules.fighter import Grip
from hexbattle.storage.battles import load_battle
from hexbattle.storage.campaigns import SavedCampaign
from hexbattle.text import language, tr
from hexbattle.text.house_labels import WOUNDING_BY_LOCATION
from hexbattle.text.samples import in_language
from hexbattle.ui.app import LANGUAGE, application, speak_chosen_language
from hexbattle.ui.campaign.feature import Campaigns
from hexbattle.ui.card.card import Card
from hexbattle.ui.editor.windows import FigureEditor
from hexbattle.ui.forecast.window import ForecastWindow
from hexbattle.ui.projector.control import Projector
from hexbattle.ui.projector.window import PlayersWindow
from hexbattle.ui.rule_set.editor import editor_of
from hexbattle.ui.session import Grid, Session
from hexbattle.ui.window import MainWindow

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
WINDOW = QSize(1366, 768)
QUALITY = 80  # of WebP, at which small text is still sharp
FORECAST_FIGHTS = 60  # A thousand would take minutes.
FLOATING_MS = 3000  # until a result has floated away

# The skirmish once the party has crossed the ford: each figure's hex and its lost HP.
MELEE = {
    "Aldo": ((16, 30), 0),
    "Bran": ((15, 32), 4),
    "Isolde": ((17, 27), 0),
    "Mira": ((11, 30), 2),
    "Bandit 1": ((17, 30), 0),
    "Bandit 2": ((19, 27), 3),
    "Thug": ((14, 33), 5),
    "Bandit chief": ((16, 32), 3),
    "Bandit archer 1": ((21, 29), 0),
    "Bandit archer 2": ((19, 33), 0),
}

IN_THE_CRYPT = {
    "Aldo": (9, 13),
    "Mira": (6, 15),
    "Oswin": (7, 12),
    "Dorn the dwarf": (11, 7),
    "Skeleton 1": (10, 12),
    "Skeleton 2": (11, 16),
    "Skeleton 3": (17, 6),
    "Cultist 2": (20, 13),
}


class Gm:
    """The GM's window, and a hand that works it. Figures go by their English names in any language."""

    def __init__(self, battle: Battle, grid: Grid) -> None:
        self.ids = {figure.name: figure.id for figure in battle.figures}
        self.session = Session(Document(in_language(battle)))
        self.session.document.dice.seed(1)
        self.window = MainWindow(self.session)
        self.window.resize(WINDOW)
        self.window.docks.reset()
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self.session.set_grid(grid)
        card = self.window.dock("card").content
        assert isinstance(card, Card)
        self.card = card

    def run(self, command: str) -> None:
        self.window.action(command).trigger()
        QCoreApplication.processEvents()

    def aim_at(self, name: str) -> None:
        self.session.aim_at(self.ids[name])
        QCoreApplication.processEvents()

    def roll(self, **totals: int) -> None:
        for key, total in totals.items():
            QTest.keyClicks(self.card.dice.field(key, 0), str(total))
        self.next()

    def next(self) -> None:
        QTest.mouseClick(self.card.next, Qt.MouseButton.LeftButton)
        QCoreApplication.processEvents()

    def attack(self, name: str, **totals: int) -> None:
        """Through to the next figure's turn."""
        turn = self.session.battle.turn
        self.aim_at(name)
        self.roll(**totals)
        while self.session.battle.turn == turn:
            assert self.card.flow.step != "refused", self.card.warning.text()
            self.next()

    def project(self) -> PlayersWindow:
        projector = self.window.findChild(Projector)
        assert projector
        screen = projector.open().window
        screen.resize(1280, 720)
        QTest.qWait(500)
        return screen

    def look_at(self, x: float, y: float, zoom: float) -> None:
        self.window.view.stop_gliding()
        self.window.view.look_at(QPointF(x, y), zoom)
        self.window.view.settle()


@contextmanager
def seated(battle: Battle, grid: Grid = "large") -> Iterator[Gm]:
    gm = Gm(battle, grid)
    yield gm
    gm.window.retire()
    gm.window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def sample(name: str) -> Battle:
    return load_battle(SAMPLES / f"{name}.json").battle


@contextmanager
def melee() -> Iterator[Gm]:
    """Two attacks have been made, and Aldo is about to make the third."""

    def engaged(figure: Figure) -> Figure:
        place, lost = MELEE[figure.name]
        return figure.but(hex=Hex(*place), lost=lost)

    battle = sample("skirmish")
    with seated(battle.with_figures(*map(engaged, battle.figures))) as gm:
        gm.attack("Bandit 2", attack=8, defense=13)
        gm.attack("Bandit archer 2", attack=6, defense=14)
        gm.aim_at("Bandit 1")
        gm.look_at(31.2, 26.2, 58)
        yield gm


def shot(widget: QWidget, wait: int = 500) -> QImage:
    QTest.qWait(wait)
    return widget.grab().toImage()


def side_by_side(*images: QImage, gap: int = 16) -> QImage:
    width = sum(image.width() + gap for image in images) - gap
    sheet, left = QImage(width, max(image.height() for image in images), QImage.Format.Format_ARGB32), 0
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        for image in images:
            painter.drawImage(left, 0, image)
            left += image.width() + gap
    return sheet


def fight() -> QImage:
    with melee() as gm:
        return shot(gm.window, FLOATING_MS)


def approach() -> QImage:
    with seated(sample("skirmish"), "small") as gm:
        gm.next()
        gm.look_at(27.6, 23, 13.2)
        return shot(gm.window)


def card() -> QImage:
    with melee() as gm:
        before = shot(gm.card)
        gm.roll(attack=9, defense=13)
        return side_by_side(before, shot(gm.card))


def figures() -> QImage:
    with melee() as gm:
        gm.session.aim_at(None)
        gm.session.select([gm.ids["Bandit 2"]])
        panel = gm.window.dock("figure")
        pages = [shot(panel)]
        for command in ("figure.conditions", "figure.effect"):
            gm.run(command)
            pages.append(shot(panel))
        return side_by_side(*pages)


def maps() -> QImage:
    battle = sample("tavern")
    with seated(battle.but(figures=(), turn=None, map=battle.map.but(fog=False)), "small") as gm:
        gm.run("tool.prop")
        gm.window.view.frame_battle()
        return shot(gm.window)


def projector() -> QImage:
    with melee() as gm:
        screen = gm.project()
        gm.roll(attack=9, defense=13)
        gm.next()
        return shot(screen, FLOATING_MS)


def torchlight() -> QImage:
    """The players' window. Aldo has the torch, and the dwarf has opened the tomb without one."""
    battle = sample("crypt")
    figures = (figure.but(hex=Hex(*IN_THE_CRYPT.get(figure.name, figure.hex))) for figure in battle.figures)
    walls = tuple(
        wall.but(open=True) if wall.start[1] == 7 and wall.kind == "door" else wall
        for wall in battle.map.walls
    )
    battle = battle.but(
        figures=tuple(figures),
        map=battle.map.but(walls=walls),
        sight=battle.sight.but(
            explored=Area.box(12, 7, 26, 17) | Area.box(8, 10.5, 12, 13.5) | Area.box(26, 8.5, 29, 15.5)
        ),
    )
    with seated(battle, "small") as gm:
        while gm.session.battle.turn != gm.ids["Aldo"]:
            gm.run("turn.end")
        gm.attack("Skeleton 1", attack=8, defense=14)
        while gm.session.battle.turn != gm.ids["Skeleton 2"]:
            gm.run("turn.end")
        screen = gm.project()
        screen.camera.look_at(QPointF(18.2, 11), 38)
        screen.look_from(QPointF(18.2, 11), 38)
        return shot(screen)


def hold() -> QImage:
    battle = sample("cliff")
    thug, mage = (next(one for one in battle.figures if one.name == name) for name in ("Thug", "Mage"))
    thug = thug.but(hex=mage.hex, grip=Grip(target=mage.id, at="neck"))
    with seated(battle.with_figures(thug).with_true_holds().but(turn=thug.id)) as gm:
        gm.session.take(Strangle(thug.id, mage.id))
        gm.look_at(26.7, 12.4, 62)
        return shot(gm.window, FLOATING_MS)


def blast() -> QImage:
    battle = sample("depot")
    thrower = next(figure for figure in battle.figures if figure.name == "Grenadier")
    with seated(battle.but(turn=thrower.id), "small") as gm:
        grenade, *_ = AttackArea.offered(gm.session.battle, gm.session.battle.figure(thrower.id))
        gm.session.take(replace(grenade, hex=Hex(14, 18)))
        gm.look_at(19.5, 11.2, 27)
        return shot(gm.window, FLOATING_MS)


def forecast() -> QImage:
    with melee() as gm:
        gm.session.aim_at(None)
        window = ForecastWindow(gm.window, "F7")
        window.seed, window.fights = 1, FORECAST_FIGHTS
        window.bring_up()
        while window.is_running:
            time.sleep(0.2)  # Qt's own wait would keep the forecast's thread from running.
            QCoreApplication.processEvents()
        ground = shot(gm.window.view)
        window.resize(window.width(), ground.height())
        return side_by_side(ground, shot(window), gap=0)


def characters() -> QImage:
    with seated(sample("skirmish")) as gm:
        gm.session.select([gm.ids["Aldo"]])
        gm.run("view.library")
        library = shot(gm.window.dock("library"))
        gm.run("edit.character")
        editor = gm.window.findChild(FigureEditor)
        assert editor
        return side_by_side(library, shot(editor))


def campaigns() -> QImage:
    battle = sample("skirmish")
    party = [figure for figure in in_language(battle).figures if figure.side == "party"]
    evenings = [
        ({"progress": 3}, [(1, 0), (-2, 0), (2, 0), (3, 1)]),
        ({"progress": 2, "failure": -4}, [(5, 0), (1, 0), (3, 1), (2, 0)]),
    ]
    sessions = [
        {
            **shared,
            "awards": [
                {"character": figure.name, "roleplay": roleplay, "bonus": bonus}
                for figure, (roleplay, bonus) in zip(party, scores, strict=True)
            ],
        }
        for shared, scores in evenings
    ]
    campaign = {
        "name": {"en": "Northern roads", "ru": "Северные дороги"}[language()],
        "party": [{"name": figure.name, "character": figure.character} for figure in party],
        "modules": [{"name": {"en": "The rescue", "ru": "Спасение"}[language()], "sessions": sessions}],
    }
    with seated(battle) as gm:
        feature = gm.window.findChild(Campaigns)
        assert feature
        opened = feature.opened
        opened.desk.load(SavedCampaign(Campaign.model_validate(campaign)))
        opened.show()
        opened.window.resize(1200, 680)
        opened.window.turn_to(opened.window.awards)
        return shot(opened.window)


def tactics() -> QImage:
    with melee() as gm:
        gm.session.aim_at(None)
        gm.run("turn.end")
        return shot(gm.card, 2000)


def house_rules() -> QImage:
    with seated(sample("crypt")) as gm:
        editor = editor_of(gm.window)
        editor.bring_up()
        editor.resize(1330, 620)
        editor.draft.set(("locations", "torso", "wounding", "cut"), 2)
        editor.book.turn_to(tr(WOUNDING_BY_LOCATION.title))
        picture = shot(editor)
        editor.draft.undo()
        return picture


SCENES: dict[str, Callable[[], QImage]] = {
    scene.__name__.replace("_", "-"): scene
    for scene in (
        *(fight, approach, card, figures, hold, blast, tactics, projector, torchlight),
        *(maps, characters, house_rules, forecast, campaigns),
    )
}


def pass_on_warning(_kind: object, _context: object, text: str) -> None:
    if not text.startswith("This plugin does not support"):  # said of every window with no display
        print(text, file=sys.stderr)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(SCENES):
        sys.exit(f"No such picture: {', '.join(sorted(unknown))}. There are: {', '.join(SCENES)}.")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HEXBATTLE_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1")
        qInstallMessageHandler(pass_on_warning)
        application()
        for code, folder in (("en", PICTURES), ("ru", PICTURES / "ru")):
            LANGUAGE.set(code)
            speak_chosen_language()
            folder.mkdir(exist_ok=True)
            for name in names or SCENES:
                path = folder / f"{name}.webp"
                if not SCENES[name]().save(str(path), quality=QUALITY):
                    sys.exit(f"Could not write {path}.")
                print(f"{path.relative_to(PICTURES)}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main(sys.argv[1:])
