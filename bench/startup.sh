#!/usr/bin/env bash
# Time to the first frame and memory of the editor, beside an empty eframe window. Needs xvfb and x11-utils.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ -n "${UNDER_XVFB:-}" ]] || {
    cargo build --quiet --release --bin tankyard --example empty-window
    UNDER_XVFB=1 exec xvfb-run -a -s "-screen 0 1920x1080x24" bash "$0"
}
release="${CARGO_TARGET_DIR:-target}/release"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export TANKYARD_HOME="$scratch/home" XDG_DATA_HOME="$scratch/data"

# eframe maps its window once the first frame is drawn, and xev reports that without polling.
measure() {
    local events start elapsed listener
    exec {events}< <(exec stdbuf -oL xev -root -event substructure)
    listener=$!
    sleep 0.2
    start=${EPOCHREALTIME/./}
    "$2" &
    grep -q -m1 '^MapNotify' <&"$events"
    elapsed=$(((${EPOCHREALTIME/./} - start) / 1000))
    sleep 1.5
    echo "$elapsed $(awk '/VmRSS/ { print int($2 / 1024) }' "/proc/$!/status")" >>"$scratch/$1"
    kill "$!" "$listener"
    wait "$!" || true
}

for _ in {1..11}; do
    measure empty "$release/examples/empty-window"
    measure editor "$release/tankyard"
done
median() { cut -d' ' -f"$2" "$scratch/$1" | sort -n | sed -n 6p; }
for column in "1 start-up ms" "2 memory MB"; do
    read -r field what unit <<<"$column"
    awk -v what="$what" -v unit="$unit" -v ours="$(median editor "$field")" -v empty="$(median empty "$field")" \
        'BEGIN { printf "%-9s editor %4d %s   empty window %4d %s   %.2fx\n", what, ours, unit, empty, unit, ours / empty }'
done
