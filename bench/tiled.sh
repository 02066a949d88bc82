#!/usr/bin/env bash
# Times `convert` and `render` beside Tiled, as whole processes. Run from the repository's root after
# `cargo build --release`. Files go to target/, so that writes are flushed to a real disk.
set -euo pipefail
TANKYARD=${TANKYARD:-${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard}
source .ci/common.sh
need_packages tiled hyperfine jq time

work=$(mktemp -d "$(dirname "$TANKYARD")/bench.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
export QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$work/config XDG_RUNTIME_DIR=$work

# Writes the TMX map $3, of side $1, with random tiles from seed $2.
random_map() {
    awk -v side="$1" -v seed="$2" 'BEGIN {
        srand(seed)
        for (y = 0; y < side; y++) for (x = 0; x < side; x++) printf "%d%s", rand() * 6, x + 1 < side ? "," : "\n"
    }' >grid.csv
    "$TANKYARD" convert grid.csv "$3" >/dev/null
}

# Prints the median times of our command $3 and Tiled's $4 over $2 runs. Outputs are removed before each run.
race() {
    hyperfine -N --runs "$2" --prepare 'rm -rf out' --prepare 'sh -c "rm -rf out; mkdir out"' \
        --export-json times.json "$3" "$4" >/dev/null 2>hyperfine.log || { cat hyperfine.log >&2 && exit 1; }
    jq -r --arg job "$1" 'def short: . * 10 | round / 10; [.results[].median * 1000] as [$ours, $theirs]
        | "| \($job) | \($ours | short) ms | \($theirs | short) ms | \($theirs / $ours | short)x |"' times.json
}

peak() { /usr/bin/time -f %M "$@" 2>&1 >/dev/null | tail -1 | awk '{ printf "%d MB", $1 / 1024 }'; }

random_map 16 0 16.tmx
random_map 256 0 256.tmx
for seed in {1..100}; do random_map 16 "$seed" "many/$seed.tmx"; done

echo "| job | Tankyard | $(tiled --version 2>&1) | ratio |"
echo "|---|---|---|---|"
for side in 16 256; do
    race "convert ${side}x$side, TMX to TMJ" 15 "$TANKYARD convert $side.tmx out/a.tmj" "tiled --export-map json $side.tmx out/a.tmj"
done
race "convert 100 maps of 16x16" 3 "$TANKYARD convert many out --to tmj" \
    "sh -c 'for n in \$(seq 100); do tiled --export-map json many/\$n.tmx out/\$n.tmj; done'"
race "render 16x16" 15 "$TANKYARD render 16.tmx -o a.png" "tmxrasterizer 16.tmx out/a.png"
race "render 256x256" 3 "$TANKYARD render 256.tmx -o a.png" "tmxrasterizer 256.tmx out/a.png"
echo "| render 256x256, peak memory | $(peak "$TANKYARD" render 256.tmx -o a.png) | $(peak tmxrasterizer 256.tmx a.png) | |"
