#!/usr/bin/env bash
# Seeded random Tiled maps import as real Tiled draws them. MAPS sets how many; after a failure they are kept.
set -euo pipefail
source .ci/common.sh
source .ci/atlas/python.sh
need_packages tiled

ruff check --quiet --no-cache --line-length 120 .ci/tiled bench/imports
ruff format --quiet --no-cache --line-length 120 --check .ci/tiled bench/imports
MYPYPATH=.ci/atlas mypy --strict --no-error-summary --cache-dir "$tools/mypy-tiled" .ci/tiled bench/imports

work=$(mktemp -d)
export QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$work/config XDG_RUNTIME_DIR=$work LC_ALL=C.UTF-8
python3 .ci/tiled/drawing.py "$TANKYARD" "$work" "${MAPS:-80}"
rm -rf "$work"
