#!/usr/bin/env bash
# Times whole processes of the pipeline: `bench/pipeline.sh atlas|pack [--help]`.
set -euo pipefail
cd "$(dirname "$0")/.."
export TANKYARD="${TANKYARD:-${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard}"
source .ci/common.sh
source .ci/atlas/python.sh
need_packages time
[[ -x "$TANKYARD" ]] || cargo build --release
if [[ "$1" == atlas ]] && ! command -v fastpack >/dev/null; then
    cargo install fastpack --version 0.29.8 --locked --root "$tools"
fi
TANKYARD_SETS="$tools/sets" python3 "bench/pipeline/$1.py" "${@:2}"
