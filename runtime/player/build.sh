#!/usr/bin/env bash
# Builds the player that `tankyard publish` embeds. Run it after any change to the runtime, and commit the result.
#
#     runtime/player/build.sh            # builds
#     runtime/player/build.sh --check    # builds nothing, and fails if the committed player is older than its sources
#
# Building needs wasm-opt (from binaryen), zopfli, and a Rust with the wasm32-unknown-unknown target. TANKYARD_CROSS
# may name the folder of such a toolchain, if the usual one lacks the target.
set -euo pipefail
cd "$(dirname "$0")/../.."
built=editor/web/game/player.wasm.gz
stamp=editor/web/game/player.sha256

# One checksum for the built player together with everything that it is built from.
checksum() {
    find "$built" runtime/src runtime/Cargo.toml runtime/player/{src,Cargo.toml,Cargo.lock,build.sh} -type f ! -name '.*' |
        LC_ALL=C sort | xargs sha256sum | sha256sum | cut -d ' ' -f 1
}

if [[ "${1:-}" == --check ]]; then
    [[ "$(checksum)" == "$(cat "$stamp")" ]] && exit
    echo "$built is older than its sources: run runtime/player/build.sh and commit the result" >&2
    exit 1
fi

if [[ -n "${TANKYARD_CROSS:-}" ]]; then
    export PATH="$TANKYARD_CROSS/bin:$PATH" CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
fi
target="${CARGO_TARGET_DIR:-$PWD/target}/player"
# The paths of the machine that builds it would otherwise be in every published game.
export CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$PWD=."$'\x1f'"--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
CARGO_BUILD_BUILD_DIR="$target" cargo build --manifest-path runtime/player/Cargo.toml --target-dir "$target" \
    --release --target wasm32-unknown-unknown --ignore-rust-version
wasm-opt -Oz --enable-bulk-memory --enable-sign-ext --enable-mutable-globals --enable-nontrapping-float-to-int \
    --enable-multivalue --enable-reference-types \
    "$target/wasm32-unknown-unknown/release/tankyard_player.wasm" -o "$target/player.wasm"
zopfli -c "$target/player.wasm" >"$built"
checksum >"$stamp"
echo "wrote $built: $(wc -c <"$built") bytes"
