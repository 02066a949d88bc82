#!/usr/bin/env bash
# Real Phaser, in Chromium, finds the walls, the water's animation and the forest of an exported map by itself.
set -euo pipefail
source .ci/common.sh
source .ci/atlas/python.sh
need_packages chromium

# The libraries, the page and the linters' settings are those of the atlas check.
engines="$tools/engines"
mkdir -p "$engines"
cp .ci/atlas/engines/package.json "$engines"
(cd "$engines" && npm install --silent --engine-strict --no-audit --no-fund --ignore-scripts --prefer-offline)

site=$(mktemp -d)
trap 'rm -rf "$site"' EXIT
cp .ci/atlas/engines/* "$site"
cp .ci/tiled/phaser/page.js "$site"
ln -s "$engines/node_modules" "$site"
(cd "$site" && npx eslint . && npx tsc)
TANKYARD_HOME=$site/home python3 .ci/tiled/engine.py "$TANKYARD" "$site"
