#!/usr/bin/env bash
# Each default feature compiles alone, and brings none of the other features' large dependencies.
# .ci/run covers the builds with no feature, the default ones and all.
set -euo pipefail
source .ci/common.sh

# Checks the build with only the feature $1, which must do without the crates that follow.
alone() {
    local options=(--quiet --package tankyard --no-default-features --features "$1") crates crate
    cargo clippy "${options[@]}" -- -D warnings
    crates="$(cargo tree "${options[@]}" --edges normal --prefix none | cut -d ' ' -f 1)"
    for crate in "${@:2}"; do
        if grep -qx "$crate" <<<"$crates"; then
            echo "the feature $1 depends on $crate" >&2
            exit 1
        fi
    done
}

alone terminal tokio rustls egui
alone net crossterm egui
alone gui crossterm tokio rustls
echo "each feature builds alone"
