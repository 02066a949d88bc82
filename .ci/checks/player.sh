#!/usr/bin/env bash
# The committed player of published games was built from the present sources, and those are tidy.
set -euo pipefail
source .ci/common.sh

runtime/player/build.sh --check
cargo fmt --manifest-path runtime/player/Cargo.toml --check
cargo clippy --quiet --locked --manifest-path runtime/player/Cargo.toml \
    --target-dir "${CARGO_TARGET_DIR:-$PWD/target}/player-lint" -- -D warnings
