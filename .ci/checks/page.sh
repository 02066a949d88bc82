#!/usr/bin/env bash
# Three Chromium pages join a server, drive, shoot and chat, and must agree with it.
# With SHOTS set to a folder, it leaves screenshots there.
set -euo pipefail
source .ci/common.sh
need_packages chromium fonts-dejavu-core
command -v npm >/dev/null || need_packages npm

# The linters look only below their own folder, so everything is copied to one.
work="${TANKYARD_TOOLS:-${CARGO_TARGET_DIR:-$PWD/target}/tools}/page"
rm -rf "$work/page"
mkdir -p "$work"
cp -r .ci/page/. editor/src/play/net/page "$work"
cd "$work"
npm install --silent --no-audit --no-fund --ignore-scripts --prefer-offline
node play.js "$TANKYARD" "$(command -v chromium)" range.ron
npx eslint .
npx tsc
