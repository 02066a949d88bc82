#!/usr/bin/env bash
# Rebuilds every sprite from real atlases, with a checker that shares no code with the packer.
set -euo pipefail
source .ci/common.sh
source .ci/atlas/python.sh
out="$(mktemp -d)"
trap 'rm -rf "$out"' EXIT

ruff check -q --no-cache --line-length 120 .ci/atlas bench/atlas
ruff format -q --no-cache --line-length 120 --check .ci/atlas bench/atlas
mypy --strict --cache-dir "$tools/mypy" .ci/atlas bench/atlas

pack() { "$TANKYARD" atlas "$1" -o "$out/atlas" "${@:2}"; }
verify() { python3 .ci/atlas/verify.py "$1" "$out/atlas" "${@:2}"; }
sprites="$TANKYARD_DATA/sprites" images="$TANKYARD_DATA/images"

pack "$sprites/characters"
verify "$sprites/characters"
pack "$sprites/tanks" --rotate --bleed --max-size 512 --extrude 3 --padding 1
verify "$sprites/tanks" --extrude 3 --padding 1
pack "$sprites/tanks" --no-trim --pot --max-size 1000 --format phaser --extrude 0 --padding 0
verify "$sprites/tanks" --extrude 0 --padding 0
pack assets --effort best
verify assets

# The references round 16-bit samples another way.
pack "$images/pngsuite"
verify "$images/pngsuite-rgba8" --tolerance 1

mkdir "$out/aseprite"
cp "$images"/aseprite/*.aseprite "$out/aseprite"
pack "$out/aseprite"
verify "$images/aseprite"

# libwebp rounds a blend another way.
python3 .ci/atlas/animations.py "$out/animations" "$out/frames"
pack "$out/animations"
verify "$out/frames" --tolerance 1

# The checker must notice one wrong pixel.
cp -r assets "$out/changed"
pack "$out/changed"
python3 -c 'import sys; from PIL import Image; i = Image.open(sys.argv[1]); i.putpixel((9, 9), (1, 2, 3, 255)); i.save(sys.argv[1])' "$out/changed/brick.png"
(verify "$out/changed" 2>&1 || true) | grep -q 'brick.png: its pixels differ'
