#!/usr/bin/env bash
# Tries the Windows build of the last commit under Wine, in a scratch folder. See docs/install.md.
#
#   try.sh FOLDER tests [PYTEST ARGS]   the tests
#   try.sh FOLDER bundle                builds the bundle, then plays, saves and recovers in its window
set -euo pipefail
[[ ${2-} =~ ^(tests|bundle)$ ]] || { sed -n '2,5s/^# \?//p' "$0" >&2; exit 2; }
# Real keys are typed, so it gets a display of its own.
[[ ${ON_OWN_DISPLAY-} ]] || ON_OWN_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1366x768x24' bash "$0" "$@"
here=$(cd "$(dirname "$0")" && pwd)
project=$(cd "$here/../.." && pwd)
mkdir -p "$1" && cd "$1"
scratch=$PWD task=$2
shift 2

windows_path="Z:${scratch//\//\\}"
checkout=$scratch/wine/drive_c/hexbattle
export WINEPREFIX=$scratch/wine WINEDEBUG=-all LANG=C.UTF-8 HEXBATTLE_HOME='C:\hb\home'
export WINEPATH="$windows_path\\winpy;$windows_path\\winpy\\Library\\bin"
# Wine is to offer no downloads, add nothing to the desktop's menus, and open no debugger on a crash.
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d'

install_python() {
    micromamba create -qy -p "$scratch/winpy" --platform win-64 -c conda-forge python=3.11 pip
    micromamba create -qy -p "$scratch/winicu" --platform win-64 -c conda-forge icu
}

install_libraries() {
    local target=(--platform win_amd64 --python-version 3.11 --only-binary :all:)
    rm -rf whl
    # pip chooses by the system that it runs on, so what only Windows needs is named too.
    pip download -q -d whl "${target[@]}" -c "$project/packaging/constraints.txt" \
        "${libraries[@]}" colorama pefile pywin32-ctypes pip hatchling editables
    pip install -q --upgrade --no-compile --no-index --no-deps "${target[@]}" \
        --target winpy/Lib/site-packages whl/*.whl
}

# Makes a DLL of this name that exports what standard input lists.
make_dll() {
    { echo "LIBRARY $1"; echo EXPORTS; cat; } >"$1.def"
    rm -f "$system32/$1.dll"
    x86_64-w64-mingw32-ld -shared -e 0 -o "$system32/$1.dll" zero.o "$1.def"
}

# Wine 8 lacks three DLLs of Windows 10: one that pydantic needs, and two that Qt does.
make_windows() {
    local system32=wine/drive_c/windows/system32 icu
    wineboot -i
    wine winecfg -v win10
    # Its Documents and Desktop are links into the real home folder.
    find wine/drive_c/users -type l -exec sh -c 'rm "$0" && mkdir "$0"' {} \;
    printf '.globl zero\nzero: xorl %%eax,%%eax\nret\n' | x86_64-w64-mingw32-as -o zero.o
    echo ProcessPrng=advapi32.SystemFunction036 | make_dll bcryptprimitives
    icu=$(basename winicu/Library/bin/icuuc[0-9]*.dll | tr -dc 0-9)
    cp winicu/Library/bin/icu{uc,dt}"$icu".dll "$system32"
    x86_64-w64-mingw32-objdump -p winpy/Lib/site-packages/PySide6/Qt6Core.dll |
        grep -oiE '\bucnv_\w+' | sort -u | sed "s/.*/&=icuuc$icu.&_$icu/" | make_dll icuuc
    printf '%s=zero\n' GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW |
        make_dll mscms
}

# Wine's programs need plain pipes for their input and output.
windows_python() { wine "$scratch/winpy/python.exe" "$@" </dev/null 2>&1 | cat; }

mapfile -t libraries < <(python3 -c '
import sys, tomllib
project = tomllib.load(sys.stdin.buffer)["project"]
linters = {"ruff", "mypy", "import-linter", "types-shapely"}
names = set(sum(project["optional-dependencies"].values(), project["dependencies"]))
print(*sorted(names - linters), sep="\n")' <"$project/pyproject.toml")
wanted=$(echo "${libraries[@]}" | cat - "$project/packaging/constraints.txt" | cksum)
[[ -e winicu/Library/bin/icuuc.dll ]] || install_python
[[ $(cat libraries.ready 2>/dev/null) == "$wanted" ]] || { install_libraries; echo "$wanted" >libraries.ready; }
[[ -e windows.ready ]] || { make_windows; touch windows.ready; }
# numpy needs Microsoft's own C library, which comes with that Python.
export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;ucrtbase=n,b;mscms=n"

git init -q "$checkout"
cd "$checkout"
git fetch -q "$project" HEAD
git checkout -qf --detach FETCH_HEAD
git log --oneline -1

if [[ $task == tests ]]; then
    windows_python -m pytest "$@"
else
    PIP_NO_INDEX=1 PIP_FIND_LINKS="$windows_path\\whl" windows_python run.py bundle
    cp "$scratch/winpy/ucrtbase.dll" dist/hexbattle
    openbox 2>/dev/null &  # ends with the display
    python3 "$here/play_bundle.py" dist/hexbattle
fi
