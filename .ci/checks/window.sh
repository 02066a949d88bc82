#!/usr/bin/env bash
# The main job in the real window, with real key and mouse events; then an idle editor, and a crash.
# With SHOTS set to a folder, it leaves screenshots there.
set -euo pipefail
source .ci/common.sh
[[ -n "${UNDER_XVFB:-}" ]] || {
    need_packages xvfb xauth xdotool imagemagick jq libgl1 libegl1 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6
    UNDER_XVFB=1 exec xvfb-run -a -s "-screen 0 1320x952x24" bash "$0"
}
scratch=$(mktemp -d)
trap 'kill -9 "${editor:-}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
# No desktop portal, so the built-in file dialog has to do.
export TANKYARD_HOME="$PWD/home" DBUS_SESSION_BUS_ADDRESS="unix:path=$PWD/none"

eventually() {
    for _ in {1..150}; do "$@" && return; sleep 0.2; done
    echo "never true: $*" >&2
    exit 1
}
start() {
    PATH=/nowhere "$TANKYARD" "$@" &
    editor=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name Tankyard)
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window" sleep 1
}
keys() { for key; do xdotool key "$key" sleep 0.4; done; }
answer() { xdotool sleep 1 key ctrl+a type "$1" && keys Return; }
title_is() { [[ "$(xdotool getwindowname "$window")" == "$1 - Tankyard" ]]; }
shot() { [[ -z "${SHOTS:-}" ]] || import -window "$window" "$SHOTS/$1.png"; }
# At this window size a tile is 48 pixels, and the middle of tile (0, 0) is at (256, 82).
drag() { xdotool mousemove $((256 + 48 * $1)) $((82 + 48 * $2)) mousedown 1 mousemove $((256 + 48 * $3)) $((82 + 48 * $4)) mouseup 1 sleep 0.4; }
cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$editor/stat"; }
is_idle() { local before; before=$(cpu_ticks); sleep 1.5; [[ "$(cpu_ticks)" == "$before" ]]; }
quarters() { "$TANKYARD" "${@:2}" --json | jq -r ".quarters[$1]"; }

start
keys m
drag 4 11 6 11
keys 8
drag 4 0 4 0
drag 2 8 2 8
keys ctrl+z 3 ctrl+s
answer level.ron
eventually title_is level.ron
[[ "$(quarters 23 info level.ron)" == "........######....######........" ]]
[[ "$("$TANKYARD" info level.ron --json | jq -c '[.spawns[6:][] | [.x, .y]] | flatten | map(floor)')" == "[4,0,11,0]" ]]
keys ctrl+n ctrl+o
answer level.ron
eventually title_is level.ron
eventually is_idle
shot edit

keys F5
xdotool keydown space sleep 3 keyup space
shot play
keys ctrl+shift+p
answer "save replay"
answer run.tankreplay
keys Escape ctrl+shift+e
answer level.tankpack
eventually test -f level.tankpack -a -f run.tankreplay
title_is level.ron
[[ "$(quarters 23 run run.tankreplay)" == "........##..##....######........" ]]
[[ "$(quarters 23 run level.tankpack --ticks 0)" == "........######....######........" ]]

keys 4
drag 0 3 0 3
eventually title_is "level.ron *"
sleep 1.6
kill -9 "$editor"
wait "$editor" 2>/dev/null || true
start
shot recover
keys Return ctrl+s
eventually title_is level.ron
[[ "$(quarters 6 info level.ron)" == "~~"*"~~" ]]
keys ctrl+q
wait "$editor"
echo "the real window painted, saved, played, exported, went idle and recovered from a kill"
