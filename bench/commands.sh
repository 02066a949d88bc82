#!/usr/bin/env bash
# Times each command as a whole process, at the usual size and at ten times it. SEED draws other inputs.
set -euo pipefail
cd "$(dirname "$0")/.."
TANKYARD=${TANKYARD:-${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard}
source .ci/common.sh
need_packages hyperfine jq
repo=$PWD seed=${SEED:-$RANDOM}
cd "$(mktemp -d "$(dirname "$TANKYARD")/bench.XXXXXX")"
trap 'rm -rf "$PWD"' EXIT

# A level of side $1 with scattered terrain and open first and last rows, from seed $2.
level() {
    awk -v side="$1" -v seed="$2" 'BEGIN {
        srand(seed); print "Map(format: 1, tiles: ["
        for (y = 0; y < side; y++) {
            row = ""
            for (x = 0; x < side; x++) row = row (y == 0 || y == side - 1 || x % 4 == 0 ? "." : substr("......###-%~@", 1 + int(rand() * 13), 1))
            print "\"" row "\","
        }
        printf "], spawns: [(kind: Player, at: (0, %d)), (kind: Enemy, at: (0, 0)), (kind: Enemy, at: (%d, 0))],", side - 1, side - 1
        print "waves: [(tank: Basic, count: 12)])"
    }'
}

# 51x51 is ten times the area of 16x16.
for size in "1 16" "10 51"; do
    read -r times side <<<"$size"
    mkdir -p "$times/project"
    level "$side" "$seed" >"$times/map.ron"
    for ((n = 0; n < 12 * times; n++)); do level 16 $((seed + n)) >"$times/project/$n.ron"; done
    "$TANKYARD" convert "$times/map.ron" "$times/map.tmx" >/dev/null
    "$TANKYARD" pack "$times/project" -o "$times/levels.tankpack" &>/dev/null
    level 16 "$seed" | sed 's/count: 12)\])/count: 9999)], rules: (lives: 99))/' >"$times/endless.ron"
    "$TANKYARD" run "$times/endless.ron" --bot --ticks $((600 * times)) --record "$times/match.tankreplay" >/dev/null
    for ((n = 0; n < times; n++)); do "$TANKYARD" render "$times/project/$n.ron" -o page.png >/dev/null && mkdir -p "$times/art/$n" &&
        cp "$repo"/assets/*.png page.png "$times/art/$n"; done
done

# Runs the arguments after the first in each size's folder, where TIMES stands for 1 or 10.
row() {
    local times line="| $1"
    for times in 1 10; do
        (cd "$times" && hyperfine -N --runs 5 --prepare 'rm -rf out' --export-json ../times.json "$TANKYARD ${2//TIMES/$times}" &>/dev/null)
        line+=" | $(jq -r '.results[0].median * 10000 | round / 10' times.json) ms"
    done
    echo "$line |"
}

echo "| command and its usual input (seed $seed) | usual | ten times |"
echo "|---|---|---|"
row "\`info\`, 16x16" "info map.ron --json"
row "\`check\`, 16x16" "check map.ron"
row "\`check\`, 12 levels" "check project"
row "\`convert\` to TMX, 16x16" "convert map.ron out/a.tmx"
row "\`convert\` from TMX, 16x16" "convert map.tmx out/a.ron"
row "\`render\`, 16x16" "render map.ron -o a.png"
row "\`render\` a GIF, 10 s" "render match.tankreplay -o a.gif"
row "\`atlas\`, the built-in art and a map's picture" "atlas art -o out"
row "\`pack\`, 12 levels" "pack project -o a.tankpack"
row "\`unpack\`, 12 levels" "unpack levels.tankpack -o out"
row "\`run --bot\`, 1,000 ticks" "run endless.ron --bot --ticks TIMES000"
row "\`run\` a replay, 600 ticks" "run match.tankreplay"
row "\`balance\`, 100 matches" "balance project/0.ron --matches TIMES00"
row "\`generate --from\`, 16x16" "generate --from map.ron -o a.ron"
