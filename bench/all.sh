#!/usr/bin/env bash
# Every figure of docs/performance.md but those of `bench/pipeline.sh atlas --best`, which takes long.
set -euo pipefail
cd "$(dirname "$0")/.."

section() {
    printf '\n## %s\n\n' "$1"
    "${@:2}"
}
bench() { cargo bench --quiet --bench "$1"; }

cargo build --quiet --release --bin tankyard --example empty-window
section "Command line" bench/commands.sh
section "Command line, beside Tiled" bash bench/tiled.sh
section "Command line, beside fastpack" bench/pipeline.sh atlas
section "Command line: packs" bench/pipeline.sh pack
section "Command line: oversize imports" bash bench/import-limits.sh
section "Window: start-up" bench/startup.sh
section "Window: frames" bench frame
section "Window: timeline and balance" bench lab
section "Window: a changed skin" bench/reload.sh
for library in ticks arcade check balance pipeline; do
    section "Library: $library" bench "$library"
done
section "Network" bench load
