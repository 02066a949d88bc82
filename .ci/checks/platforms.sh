#!/usr/bin/env bash
# Type-checks the runtime for the web, and the editor for Windows and macOS. Nothing is run there.
set -euo pipefail
source .ci/common.sh

version=1.96.0
work="${CARGO_TARGET_DIR:-$PWD/target}/platforms"
toolchain="${TANKYARD_CROSS:-$work/rust-$version}"
if [[ ! -x "$toolchain/bin/cargo" ]]; then
    command -v micromamba >/dev/null || { echo "this check needs micromamba, to install Rust for other systems" >&2; exit 1; }
    micromamba create -q -y -p "$toolchain" -c conda-forge "rust=$version" \
        rust-std-{wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}="$version" >/dev/null
fi
export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="$work" CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc

cargo check --quiet --package tankyard-runtime --all-features --target wasm32-unknown-unknown
ring="$(cargo metadata --quiet --format-version 1 | grep -oP '"links":"\Kring_core\w+')"
for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    # A type check links nothing, so the C code of libdeflate and ring need not be compiled for the target.
    cargo check --quiet --package tankyard --target "$target" \
        --config "target.$target.libdeflate.rustc-link-lib=[]" --config "target.$target.$ring.rustc-link-lib=[]"
done
echo "type-checked for wasm32, Windows and macOS"
