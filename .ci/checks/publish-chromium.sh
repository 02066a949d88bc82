#!/usr/bin/env bash
# Published games play in Chromium as they do natively.
set -euo pipefail
source .ci/page/tools.sh

node "$work/publish.js" "$TANKYARD" "$PWD/maps" chromium "$(command -v chromium)"
