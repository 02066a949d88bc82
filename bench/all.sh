#!/usr/bin/env bash
# Every figure of docs/performance.md but those of `bench/atlas.sh --best`, which takes long.
set -euo pipefail
cd "$(dirname "$0")/.."

section() {
    printf '\n## %s\n\n' "$1"
    "${@:2}"
}

section "Every feature" bench/table.sh
section "Atlases, beside fastpack" bench/atlas.sh
section "Oversize imports" bash bench/import-limits.sh
section "Start-up" bench/startup.sh
section "A changed skin" bench/reload.sh
for name in ticks arcade load; do
    section "The $name benchmark" cargo bench --quiet --bench "$name"
done
