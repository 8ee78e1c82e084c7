"""Takes only the Qt plugins that hexbattle uses; the rest would drag in QML, PDF and GTK."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

USED = {
    *("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"),
    *("xdg-shell", "adwaita", "bradient", "qxdgdesktopportal"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qsvg", "qsvgicon", "qjpeg", "qwebp", "qgif", "qico"),
}

hiddenimports, found, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in found if Path(source).stem.removeprefix("lib") in USED]
