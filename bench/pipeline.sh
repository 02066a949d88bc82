#!/usr/bin/env bash
# Times whole processes beside their peers: `bench/pipeline.sh atlas|render|pack [--help]`.
set -euo pipefail
cd "$(dirname "$0")/.."
export TANKYARD="${TANKYARD:-${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard}"
source .ci/common.sh
source .ci/atlas/python.sh
need_packages time
[[ -x "$TANKYARD" ]] || cargo build --release
case "$1" in
    atlas) command -v fastpack >/dev/null || cargo install fastpack --version 0.29.8 --locked --root "$tools" ;;
    render) need_packages tiled ;;
esac
TANKYARD_SETS="$tools/sets" python3 "bench/pipeline/$1.py" "${@:2}"
