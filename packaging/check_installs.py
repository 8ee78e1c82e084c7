"""Shows that each way of installing hexbattle plays from outside the checkout, with all its assets.

    python3 packaging/check_installs.py [bundle] [wheel] [git]

The bundle must have been built (`python3 run.py bundle`). The git install is of the last commit.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PINS = ("--constraint", "packaging/constraints.txt")
BLOW = "--attacker Knife --target Spear --roll attack=15 --roll defense=10 --roll damage=4 --json"
FORECAST = "--fights 10 --seed 1 --json"
WINDOW_SECONDS = 60


class CheckError(Exception):
    """An install does not do what it should."""


def expect(is_so: object, what: str) -> None:
    if not is_so:
        raise CheckError(f"not so: {what}")
    print(f"  ok: {what}")


def output(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise CheckError(f"{' '.join(map(str, command))} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def bundled(dist: Path) -> tuple[Path, Path]:
    """The program, and the folder that holds its assets."""
    if sys.platform == "darwin":
        program, package = (
            dist / "hexbattle.app/Contents/MacOS/hexbattle",
            dist / "hexbattle.app/Contents/Resources",
        )
    else:
        name = "hexbattle-cli.exe" if sys.platform == "win32" else "hexbattle"
        program, package = dist / "hexbattle" / name, dist / "hexbattle/_internal"
    if not program.exists():
        raise CheckError(f"there is no {program}; build it with: python3 run.py bundle")
    return program, package / "hexbattle"


def installed(way: str, scratch: Path) -> tuple[Path, Path]:
    """Installs into an environment of its own, and answers like `bundled`."""
    venv.create(scratch / "env", with_pip=True)
    programs = scratch / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = (programs / "python", "-I", "-m", "pip")
    source = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        output(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        source = str(next(scratch.glob("hexbattle-*.whl")))
    output(*pip, "install", "--no-compile", *PINS, source)
    where = output(programs / "python", "-I", "-c", "import hexbattle; print(hexbattle.__path__[0])")
    return programs / "hexbattle", Path(where.strip())


def check(program: Path, package: Path, scratch: Path) -> None:
    folders = ("assets", "docs", "maps")
    tracked = output("git", "ls-tree", "-r", "-z", "--name-only", "HEAD", *folders).split("\0")[:-1]
    absent = [name for name in tracked if not (package / name).is_file()]
    expect(tracked and not absent, f"it has all {len(tracked)} assets, pages and samples {' '.join(absent)}")

    # An empty PATH leaves it no Python but its own.
    kept = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "USERPROFILE")
    env = {name: os.environ[name] for name in kept if name in os.environ}
    env |= {"PATH": "", "HOME": str(scratch), "HEXBATTLE_HOME": str(scratch / "home"), "HEXBATTLE_LANG": "en"}
    duel, skirmish = package / "maps/duel.json", package / "maps/skirmish.json"

    def hexbattle(*words: str | Path, language: str = "en") -> str:
        return output(program, *words, cwd=scratch, env=env | {"HEXBATTLE_LANG": language})

    blow = json.loads(hexbattle("attack", duel, *BLOW.split(), "--save", "after.hexbattle"))
    expect(
        (blow["result"], blow["injury"], blow["hp"]) == ("hit", 4, 9), "the duel's first blow does 4 injury"
    )
    figures = json.loads(hexbattle("show", "after.hexbattle", "--json"))["figures"]
    expect(sorted(figure["hp"] for figure in figures) == [9, 13], "the saved battle opens with the wound")
    expect(json.loads(hexbattle("play", duel, "--seed", "1", "--json"))["winner"], "it plays the duel out")
    one, two = (hexbattle("simulate", duel, *FORECAST.split(), "--jobs", jobs) for jobs in ("1", "2"))
    expect(one == two and json.loads(two)["fights"] == 10, "two processes forecast the same as one")
    expect("ЕЖ" in hexbattle("show", duel, language="ru"), "it speaks Russian")
    hexbattle("render", skirmish, "-o", "map.png", "--size", "800x600")
    expect((scratch / "map.png").stat().st_size > 100_000, "it draws the skirmish, with textures")
    check_window(program, duel, scratch, env)


def check_window(program: Path, sample: Path, scratch: Path, env: dict[str, str]) -> None:
    if sys.platform != "linux" or "DISPLAY" not in env:
        print("  not checked: the window, which takes an X display and xdotool")
        return
    title = json.loads(sample.read_bytes())["name"]
    with subprocess.Popen(
        [program, sample], cwd=scratch, env=env, stderr=subprocess.PIPE, text=True
    ) as window:
        search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(window.pid), "--name", title]
        deadline, is_shown = time.monotonic() + WINDOW_SECONDS, False
        try:
            while not is_shown and window.poll() is None and time.monotonic() < deadline:
                time.sleep(0.5)
                is_shown = subprocess.run(search, capture_output=True, check=False).returncode == 0
        finally:
            window.kill()
        errors = window.communicate()[1]
    if "Traceback" in errors or not is_shown:
        print(errors)
    expect(is_shown and "Traceback" not in errors, f"the window opens on “{title}”")


def main() -> int:
    every = ["bundle", "wheel", "git"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ways", nargs="*", metavar="WAY", help="bundle, wheel or git; all three by default")
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where the bundle is")
    args = parser.parse_args()
    if unknown := set(args.ways) - set(every):
        parser.error(f"no such way of installing: {', '.join(unknown)}")
    failures = 0
    for way in args.ways or every:
        print(way, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            try:
                check(
                    *(bundled(args.dist.resolve()) if way == "bundle" else installed(way, scratch)), scratch
                )
            except (CheckError, OSError) as error:
                print(f"  FAILED: {error}")
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
