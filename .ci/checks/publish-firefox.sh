#!/usr/bin/env bash
# Published games play in Firefox as they do natively.
set -euo pipefail
source .ci/page/tools.sh
need_packages firefox-esr

node "$work/publish.js" "$TANKYARD" "$PWD/maps" firefox "$(command -v firefox-esr)"
