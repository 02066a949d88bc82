#!/usr/bin/env bash
# Time from saving a skin's picture to its pixels being on the screen, in the real window, while editing and
# in a playtest. Needs xvfb, xdotool and imagemagick. Set TANKYARD to skip the build.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ -n "${TANKYARD:-}" ]] || {
    cargo build --quiet --release --bin tankyard
    TANKYARD="${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard"
}
scratch=$(mktemp -d)
trap 'kill $(jobs -p); wait; rm -rf "$scratch"' EXIT
cd "$scratch"
export TANKYARD_HOME="$scratch/home"

# Xvfb keeps its screen in a file, so that a look at one pixel costs the editor nothing.
Xvfb -displayfd 3 -screen 0 1320x952x24 -nolisten tcp -fbdir . 3>display 2>/dev/null &
until [[ -s display ]]; do sleep 0.05; done
DISPLAY=":$(<display)"
export DISPLAY
header() { od -An -tu4 --endian=big -j "$1" -N4 Xvfb_screen0; }
middle=$(($(header 0) + 12 * $(header 76) + 440 * $(header 48) + 4 * 610))
blue() { echo $(($(od -An -tu1 -j "$middle" -N1 Xvfb_screen0))); }

"$TANKYARD" art game/art >/dev/null
rows=$(printf '"................",%.0s' {1..16})
echo "Map(format: 1, tiles: [$rows], spawns: [(kind: Player, at: (0, 15))])" >game/level.ron
echo 'Project(format: 1, art: "art", levels: ["level.ron"])' >game/pack.ron
"$TANKYARD" game 2>/dev/null &
window=$(timeout 20 xdotool search --sync --onlyvisible --name Tankyard | head -1)
xdotool windowmove "$window" 0 0 windowfocus "$window" mousemove 5 945 sleep 1.5

for mode in editing playing; do
    for value in 30 50 70 90 110 130 150 170 190 210 230; do
        convert -size 32x32 "xc:rgb(0,0,$value)" next.png
        sleep 0.2
        start=${EPOCHREALTIME/./}
        cp next.png game/art/grass.png
        until [[ "$(blue)" == "$value" ]]; do
            ((${EPOCHREALTIME/./} - start < 5000000)) || { echo "the picture never showed" >&2 && exit 1; }
            sleep 0.005
        done
        echo $(((${EPOCHREALTIME/./} - start) / 1000)) >>"$mode"
    done
    echo "$mode: median $(sort -n "$mode" | sed -n 6p) ms, worst $(sort -n "$mode" | tail -1) ms of 11 saves"
    xdotool key F5 sleep 1
done
