"""The command that opens the forecast."""

from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.window import MainWindow

KEY = "F7"


def install(window: MainWindow) -> None:
    def show() -> None:
        from hexbattle.ui.forecast.window import ForecastWindow

        (window.findChild(ForecastWindow) or ForecastWindow(window, KEY)).bring_up()

    tip = tr("Plays the battle many times over, to learn whether the party will survive")
    command = Command(
        "battle.forecast", tr("Forecast…"), "battle", show, 940, shortcut=KEY, icon="chart", tip=tip
    )
    window.add_commands([command])
