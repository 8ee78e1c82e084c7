"""Uses the Windows bundle's window under Wine with real keys. `try.sh FOLDER bundle` runs it.

It needs an X display with a window manager, and xdotool.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FOLDER = Path(os.environ["WINEPREFIX"]) / "drive_c" / "evening"
NAME = "Брод у мельницы.hexbattle"
DUEL = "C:\\evening\\duel.json"
SAVED = f"C:\\evening\\{NAME}"
# With no WINEPATH, the bundle can borrow nothing from the Python that built it.
ENV = os.environ | {"WINEPATH": "", "HEXBATTLE_HOME": "C:\\evening\\Данные", "HEXBATTLE_LANG": "en"}
PATIENCE = 120  # seconds


def wait_for(what: str, is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: waited in vain for {what}")
        time.sleep(0.5)


def expect(is_so: bool, what: str) -> None:
    if not is_so:
        sys.exit(f"FAILED: not so: {what}")
    print(f"ok: {what}", flush=True)


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True, check=False).stdout.strip()


def title() -> str:
    return xdotool("getactivewindow", "getwindowname")


def press(*keys: str) -> None:
    for key in keys:
        xdotool("key", key)
        time.sleep(0.7)


@contextmanager
def running(bundle: Path, *words: str) -> Iterator[None]:
    """The window, which is killed at the end."""
    command, quiet = ["wine", str(bundle / "hexbattle.exe"), *words], subprocess.DEVNULL
    with subprocess.Popen(command, env=ENV, stdin=quiet, stdout=quiet, stderr=quiet) as program:
        try:
            wait_for("the window", lambda: title().endswith("— hexbattle"))
            time.sleep(5)  # for what it offers at the start
            yield
        finally:
            program.kill()
    wait_for("the window to go", lambda: not title().endswith("— hexbattle"))


def answer(bundle: Path, *words: str) -> Any:
    command = ["wine", str(bundle / "hexbattle-cli.exe"), *words, "--json"]
    done = subprocess.run(
        command, cwd=FOLDER, env=ENV, input=b"", capture_output=True, check=True, timeout=5 * PATIENCE
    )
    return json.loads(done.stdout)


def saved_battle(bundle: Path) -> Any:
    return answer(bundle, "show", SAVED)


def check_forecast(bundle: Path) -> None:
    expect(bool(answer(bundle, "play", DUEL, "--seed", "1")["winner"]), "it plays the duel out")
    one, two = (answer(bundle, "simulate", DUEL, "--fights", "10", "--seed", "1", "--jobs", n) for n in "12")
    expect(one == two and two["fights"] == 10, "two processes forecast the same as one")


def hit_points(battle: Any) -> dict[str, int]:
    return {figure["name"]: figure["hp"] for figure in battle["figures"]}


def main() -> None:
    bundle = Path(sys.argv[1]).resolve()
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    shutil.copy(bundle / "_internal/hexbattle/maps/duel.json", FOLDER)
    check_forecast(bundle)

    with running(bundle, DUEL):
        expect(title().startswith("Mirror duel"), "it starts")
        press("t", "1", "5", "Tab", "1", "0", "Tab", "4", "Return", "Return")
        wait_for("the attack to be applied", lambda: "*" in title())
        press("ctrl+s")
        wait_for("the Save dialog", lambda: title().startswith("Save"))
        time.sleep(2)
        press("End", "shift+Home")  # Wine does not select the name that is offered
        xdotool("type", "--delay", "150", SAVED)
        press("Return")
        wait_for("the dialog to close", lambda: not title().startswith("Save"))
        # Wine may leave no window active after its file dialog, even for a bare Qt program.
        xdotool("search", "--onlyvisible", "--name", "hexbattle$", "windowactivate")
        wait_for("the save", lambda: title().endswith("— hexbattle") and "*" not in title())
        expect((FOLDER / NAME).is_file(), f"it saves as {NAME}")
        battle = saved_battle(bundle)
        expect(hit_points(battle) == {"Knife": 13, "Spear": 9}, "the attack did 4 injury")
        press("n")
        wait_for("the end of the turn", lambda: "*" in title())

    with running(bundle):
        press("ctrl+Return")  # Recover
        wait_for("the recovery", lambda: "*" in title())
        press("ctrl+s")
        wait_for("the save", lambda: "*" not in title())
        after = saved_battle(bundle)
        is_whole = (battle["turn"], after["turn"], hit_points(after)) == (
            "Knife",
            "Spear",
            hit_points(battle),
        )
        expect(is_whole, "after a kill it recovers the turn that was not saved")

    record = FOLDER / "Данные" / "errors.log"
    errors = record.read_text(encoding="utf-8") if record.exists() else ""
    expect(not errors, f"it recorded no error {errors}".strip())


if __name__ == "__main__":
    main()
