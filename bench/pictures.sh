#!/usr/bin/env bash
# The CPU time of reading animated pictures, beside another build: `bench/pictures.sh OTHER_TANKYARD`.
set -euo pipefail
other="$(realpath "$1")"
cd "$(dirname "$0")/.."
if [[ -z "${TANKYARD:-}" ]]; then
    cargo build --quiet --release
    export TANKYARD="${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard"
fi
source .ci/common.sh
source .ci/atlas/python.sh
python3 bench/atlas/reading.py "$other"
