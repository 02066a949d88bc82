#!/usr/bin/env bash
# Three Chromium pages join a server, drive, shoot and chat, and must agree with it. Then every web page is linted.
# With SHOTS set to a folder, it leaves screenshots there.
set -euo pipefail
source .ci/page/tools.sh

cd "$work"
node play.js "$TANKYARD" "$(command -v chromium)" range.ron
npx eslint .
npx tsc
