#!/usr/bin/env bash
# Real Tiled opens our exports, saves them back as the same map, and draws the same terrain.
set -euo pipefail
source .ci/common.sh
need_packages tiled imagemagick

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$work/config XDG_RUNTIME_DIR=$work LC_ALL=C.UTF-8
out="$work/cartes d'été"
mkdir "$out"
cp maps/examples/{starter,face}.ron "$out"
cat >"$work/details.ron" <<'MAP'
// Two lines of comment,
/* with <markup> & "quotes" */
Map(
    format: 1,
    name: "Crème <brûlée> & \"co\"",
    author: "東京",
    notes: " Two lines,\n\tthe second indented. ",
    mode: Versus,
    tiles: [".-#~@%", "%@~#-.", "......", "......"],
    spawns: [
        (kind: Player, at: (4.5, 2.5), facing: Left),
        (kind: Base, at: (2, 3), facing: Right),
        (kind: Player, at: (0, 2), facing: Down),
    ],
    waves: [(tank: Fast, count: 2), (tank: Basic, count: 0), (tank: Fast, count: 1)],
    rules: (lives: 5, player_speed: 120),
)
MAP
"$TANKYARD" convert "$work/details.ron" "$out/details.ron" >/dev/null

# How many pixels differ by more than the rounding of a blend.
differing() { compare -metric AE -fuzz 1% "$1" "$2" null: 2>&1 | cut -d' ' -f1 || true; }

cd "$out"
for map in starter face details; do
    sed '/(kind: /d' "$map.ron" >terrain.ron
    "$TANKYARD" render terrain.ron -o ours.png >/dev/null
    for ours in tmx tmj; do
        "$TANKYARD" convert "$map.ron" "$map.$ours" >/dev/null
        for theirs in tmx:tmx json:tmj js:js; do
            rm -f again.*
            tiled --export-map "${theirs%:*}" "$map.$ours" "again.${theirs#*:}"
            "$TANKYARD" convert "again.${theirs#*:}" again.ron >/dev/null
            diff "$map.ron" again.ron
        done
        tmxrasterizer --hide-layer Spawns "$map.$ours" theirs.png
        pixels=$(differing ours.png theirs.png)
        [[ "$pixels" == 0 ]] || { echo "$map.$ours: $pixels pixels differ from tmxrasterizer's" >&2 && exit 1; }
    done
    echo "$map: Tiled saves it back unchanged, and draws the same pixels"
done

# The comparison must notice one wrong tile.
sed -i 's/".-#~@%"/".-#~@."/' terrain.ron
"$TANKYARD" render terrain.ron -o ours.png >/dev/null
[[ "$(differing ours.png theirs.png)" -gt 0 ]]
