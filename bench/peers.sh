# Puts Tiled, fastpack and GNU time on PATH. Sourced from the repository's root, on Debian or Ubuntu.

export TANKYARD="${TANKYARD:-${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard}"
source .ci/common.sh
source .ci/atlas/python.sh
need_packages tiled time
command -v fastpack >/dev/null || cargo install --quiet fastpack --version 0.29.8 --locked --root "$tools"
