#!/usr/bin/env bash
# On Linux: build the Windows installer, then install, use and uninstall it as a user named José.
# It needs Wine 10, NSIS, micromamba, uv and a display. Arguments go to build.py.
set -euo pipefail
cd "$(dirname "$0")/.."

rig=$PWD/build/wine
export USER=José LANG=C.UTF-8 WINEPREFIX=$rig/prefix WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b"
python=$rig/python/python.exe
profile=$WINEPREFIX/drive_c/users/$USER
installed="$profile/AppData/Local/Programs/Hedsmith"
shortcut="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Hedsmith.lnk"
desk=$profile/AppData/Local/Hedsmith/Desk.hedsmith
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR

registered() { wine reg query HKCU /s | grep -ac Hedsmith || true; }

uv sync --no-dev --inexact # This fetches the spaCy pipeline.
[ -e "$python" ] || micromamba create -qy -p "$rig/python" --platform win-64 -c conda-forge python=3.11
uv pip sync --target "$rig/python/Lib/site-packages" --python-platform windows \
    --python-version 3.11 --no-build packaging/requirements.txt
rm -rf "$WINEPREFIX"
wine wineboot --init
wineserver --wait
cp "$rig/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32" # NumPy needs more than Wine's.

WINEPATH="Z:$rig/python/Library/bin" wine "$python" -m PyInstaller --noconfirm --clean \
    --workpath build --distpath build/frozen packaging/hedsmith.spec
uv run --no-sync packaging/build.py --package win32 "$@"

wine "dist/hedsmith-$(uv run --no-sync hedsmith --version | cut -d' ' -f2)-windows-setup.exe" /S
test -e "$shortcut"
test "$(registered)" -gt 0
wine reg query 'HKCU\Software\Classes\.docx\OpenWithProgids' /v Hedsmith.Article
export KMP_AFFINITY=disabled # Or Intel's OpenMP calls a function that Wine lacks.
WINEPATH="Z:$rig/python/Library/bin" wine "$python" packaging/verify.py "C:/${installed#*/drive_c/}"

mkdir -p "$(dirname "$desk")" && touch "$desk"
wine "$installed/uninstall-hedsmith.exe" /S
wineserver --wait
test ! -e "$installed"
test ! -e "$shortcut"
test "$(registered)" = 0
test -e "$desk"
echo "ok: uninstalled, and the desk is kept"
