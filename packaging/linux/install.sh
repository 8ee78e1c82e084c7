#!/bin/sh
# Puts this folder's hexbattle in your applications menu and lets it open battles and campaigns.
# `install.sh --remove` undoes that. Neither needs root, and neither touches your saved files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/hexbattle.desktop
types=$share/mime/packages/hexbattle.xml
svg=$share/icons/hicolor/scalable/apps/hexbattle.svg
png=$share/icons/hicolor/256x256/apps/hexbattle.png

case ${1:-} in
--remove)
    rm -f "$entry" "$types" "$svg" "$png"
    echo "hexbattle is out of your applications menu."
    ;;
"")
    install -Dm644 "$here/desktop/hexbattle.xml" "$types"
    install -Dm644 "$here/desktop/hexbattle.svg" "$svg"
    install -Dm644 "$here/desktop/hexbattle.png" "$png"
    mkdir -p "$share/applications"
    # A desktop entry escapes a quoted path twice, and doubles its percent signs.
    program=$(printf '%s' "$here/hexbattle" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v '^Exec=' "$here/desktop/hexbattle.desktop"
        printf 'Exec="%s" %%f\n' "$program"
    } >"$entry"
    echo "hexbattle is in your applications menu. Run this again if you move the folder."
    ;;
*)
    echo "usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac
update-mime-database "$share/mime" >/dev/null 2>&1 || true
update-desktop-database "$share/applications" >/dev/null 2>&1 || true
