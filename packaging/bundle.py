"""Builds the self-contained desktop bundle for this system: `python3 run.py bundle`."""

import argparse
import io
import platform
import shutil
import subprocess
import sys
from importlib.metadata import files, version
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
LOGO = ROOT / "assets" / "icons" / "hexbattle.svg"
LIBRARIES = ("PySide6_Essentials", "shapely", "numpy", "pydantic", "pydantic_core", "platformdirs", "babel")
ICON_SIZES = {"png": 256, "ico": 256, "icns": 512}


def draw_icons(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, size in ICON_SIZES.items():
        reader = QImageReader(str(LOGO))
        reader.setScaledSize(QSize(size, size))
        if not reader.read().save(str(folder / f"hexbattle.{suffix}")):
            sys.exit(f"Cannot make a .{suffix} icon from {LOGO}: {reader.errorString()}")


def gather_licenses(folder: Path) -> None:
    """Ours, and those that the bundled libraries come with."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(ROOT / "LICENSE", folder / "hexbattle.txt")
    shutil.copy(HERE / "NOTICE.txt", folder)
    for library in LIBRARIES:
        found = (file for file in files(library) or () if file.name.startswith(("LICENSE", "COPYING")))
        if texts := [file.read_text(encoding="utf-8") for file in found]:
            (folder / f"{library}.txt").write_text("\n\n".join(texts), encoding="utf-8")


def freeze(work: Path, dist: Path) -> None:
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={dist}"]
    command = [sys.executable, "-P", "-m", "PyInstaller", *options, str(HERE / "hexbattle.spec")]
    if subprocess.call(command) != 0:
        sys.exit("PyInstaller failed; its reason is above.")


def add_desktop_files(bundle: Path, icons: Path) -> None:
    system = "windows" if sys.platform == "win32" else "linux"
    shutil.copytree(HERE / system, bundle, dirs_exist_ok=True)
    if system == "linux":
        shutil.copy(LOGO, bundle / "desktop")
        shutil.copy(icons / "hexbattle.png", bundle / "desktop")


def pack(dist: Path) -> str:
    system = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
    name = dist / f"hexbattle-{version('hexbattle')}-{system}-{platform.machine().lower()}"
    if system == "macos":
        # Only ditto keeps the links and signatures inside an application.
        ditto = ["ditto", "-c", "-k", "--keepParent", str(dist / "hexbattle.app"), f"{name}.zip"]
        subprocess.run(ditto, check=True)
        return f"{name}.zip"
    kind = "zip" if system == "windows" else "gztar"
    return shutil.make_archive(str(name), kind, dist, "hexbattle")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has a narrow code page, and the checkout's path may be in any alphabet.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="run.py bundle", description=__doc__)
    parser.add_argument("--to", type=Path, default=ROOT / "dist", help="where the bundle goes")
    dist = parser.parse_args().to.resolve()
    work = ROOT / "build"
    draw_icons(work)
    gather_licenses(work / "licenses")
    freeze(work, dist)
    if sys.platform != "darwin":
        add_desktop_files(dist / "hexbattle", work)
    print(pack(dist))


if __name__ == "__main__":
    main()
