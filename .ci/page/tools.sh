# Sourced by the checks of the web pages. Installs their tools in $work, beside a copy of the pages and the scripts.

source .ci/common.sh
need_packages chromium fonts-dejavu-core

# The linters look only below their own folder, so everything is copied to one.
work="${TANKYARD_TOOLS:-${CARGO_TARGET_DIR:-$PWD/target}/tools}/page"
rm -rf "$work/web"
mkdir -p "$work"
cp -r .ci/page/. editor/web "$work"
(cd "$work" && npm install --silent --engine-strict --no-audit --no-fund --ignore-scripts --prefer-offline)
