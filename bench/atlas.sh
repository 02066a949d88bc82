#!/usr/bin/env bash
# The sprite packer beside fastpack, on five sets of pictures: `bench/atlas.sh [--help]`.
set -euo pipefail
cd "$(dirname "$0")/.."
source bench/peers.sh
cargo build --quiet --release
TANKYARD_SETS="$tools/sets" python3 bench/atlas/compare.py "$@"
