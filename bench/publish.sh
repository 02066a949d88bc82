#!/usr/bin/env bash
# The figures of docs/publish.md: the time to publish the campaign, its size, and its speed in Chromium.
# Run it from the repository's root, with TANKYARD set to a release build.
set -euo pipefail
source .ci/page/tools.sh
need_packages hyperfine
out="$(mktemp -d)"
trap 'rm -rf "$out"' EXIT

hyperfine --shell none --warmup 2 --parameter-list format html,zip "$TANKYARD publish maps/campaign -o $out/game.{format}"
node "$work/measure.js" "$TANKYARD" "$PWD/maps" chromium "$(command -v chromium)"
