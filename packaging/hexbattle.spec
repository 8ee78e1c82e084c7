# PyInstaller's recipe. bundle.py draws the icons and gathers the licenses, and then runs it.
import sys
from importlib.metadata import version
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parent
PREPARED = Path(workpath).parent
LANGUAGES = ("en", "ru")

# Features, layers and commands are imported by name, where no analysis can see them.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "hexbattle").rglob("*.py")
]
analysis = Analysis(
    [str(ROOT / "hexbattle" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    hookspath=[str(HERE / "hooks")],
    datas=[
        (str(ROOT / "assets"), "hexbattle/assets"),
        (str(ROOT / "docs"), "hexbattle/docs"),
        (str(ROOT / "maps"), "hexbattle/maps"),
        (str(PREPARED / "licenses"), "licenses"),
    ],
    # What our libraries import only if they find it, and hexbattle never uses.
    excludes=[
        *("hypothesis", "mypy", "pytest", "rich", "setuptools"),
        "pkg_resources",  # PyInstaller would import it at every start, and it fails without setuptools
        *("readline", "ssl", "tkinter", "PySide6.QtNetwork"),
    ],
)


def is_used(name):
    """Qt and Babel each bring every language that they know."""
    path = Path(name)
    if path.parent.name == "locale-data" and path.suffix == ".dat":
        return path.stem in ("root", *LANGUAGES)
    return path.suffix != ".qm" or path.stem.removeprefix("qtbase_") in LANGUAGES


datas = [entry for entry in analysis.datas if is_used(entry[0])]
code = PYZ(analysis.pure)
icon = {"win32": "hexbattle.ico", "darwin": "hexbattle.icns"}.get(sys.platform)
icon = icon and str(PREPARED / icon)


def program(name, console):
    return EXE(
        code,
        analysis.scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
    )


programs = [program("hexbattle", console=sys.platform == "linux")]
if sys.platform == "win32":
    # A windowed program cannot print there, so the commands get a program of their own.
    programs.append(program("hexbattle-cli", console=True))
folder = COLLECT(*programs, analysis.binaries, datas, name="hexbattle")

if sys.platform == "darwin":
    kinds = {"hexbattle": "hexbattle battle", "hexcampaign": "hexbattle campaign"}
    BUNDLE(
        folder,
        name="hexbattle.app",
        icon=icon,
        bundle_identifier="hexbattle",
        version=version("hexbattle"),
        info_plist={
            "NSHighResolutionCapable": True,
            "LSMinimumSystemVersion": "14.0",  # that of the pinned libraries
            "CFBundleLocalizations": list(LANGUAGES),
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": name,
                    "CFBundleTypeExtensions": [suffix],
                    "CFBundleTypeIconFile": "hexbattle.icns",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
                for suffix, name in kinds.items()
            ],
        },
    )
