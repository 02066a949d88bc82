#!/usr/bin/env bash
# Real PixiJS and Phaser, in Chromium, load a trimmed atlas of several pages and draw it right.
set -euo pipefail
source .ci/common.sh
source .ci/atlas/python.sh
need_packages chromium

site="$tools/engines"
mkdir -p "$site"
cp .ci/atlas/engines/* "$site"
(cd "$site" && npm install --silent --engine-strict --no-audit --no-fund --ignore-scripts --prefer-offline && npx eslint . && npx tsc)

sprites="$TANKYARD_DATA/sprites/characters/toon/Zombie"
"$TANKYARD" atlas "$sprites" -o "$site/pixi" --max-size 750 --rotate
"$TANKYARD" atlas "$sprites" -o "$site/phaser" --max-size 750 --rotate --format phaser
python3 .ci/atlas/browser.py pixi "$site" "$sprites"
python3 .ci/atlas/browser.py phaser "$site" "$sprites"
