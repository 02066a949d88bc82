#!/usr/bin/env bash
# Times `cargo build --release` of each commit from clean, one after the other. Downloads are not timed.
# Usage: bench/first-build.sh OLD [NEW], where NEW is HEAD unless given.
set -euo pipefail
cd "$(dirname "$0")/.."
(($# == 1 || $# == 2)) || { echo "usage: $0 OLD [NEW]" >&2; exit 2; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset RUSTC_WRAPPER
export CARGO_TARGET_DIR="$scratch/target" CARGO_BUILD_BUILD_DIR="$scratch/target" LC_ALL=C TIMEFORMAT='%R %U %S'

for commit in "$1" "${2:-HEAD}"; do
    rm -rf "$scratch/target" "$scratch/source"
    mkdir "$scratch/source"
    git archive "$commit" | tar -x -C "$scratch/source"
    (
        cd "$scratch/source"
        cargo fetch --quiet --locked --target host-tuple
        { time cargo build --release --locked --color never 2>"$scratch/log"; } 2>"$scratch/time" ||
            { cat "$scratch/log" >&2; exit 1; }
    )
    echo "$(git rev-parse --short "$commit") $(grep -c '^ *Compiling' "$scratch/log") $(<"$scratch/time")" >>"$scratch/results"
done

awk '{ wall[NR] = $3; cpu[NR] = $4 + $5; printf "%s: %d crates, %.0f s, %.1f CPU-minutes\n", $1, $2, $3, cpu[NR] / 60 }
     END { printf "%.2fx as fast by the clock, %.2fx by CPU time\n", wall[1] / wall[2], cpu[1] / cpu[2] }' "$scratch/results"
