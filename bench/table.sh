#!/usr/bin/env bash
# Every feature through every interface, beside its peers: `bench/table.sh [WORD]` keeps the rows that hold WORD.
set -euo pipefail
cd "$(dirname "$0")/.."
source bench/peers.sh
cargo bench --quiet --bench table -- "$@"
