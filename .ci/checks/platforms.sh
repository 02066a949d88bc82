#!/usr/bin/env bash
# Type-checks the runtime for the web, and the editor's `base::os` for Windows and macOS. Nothing is run there.
# Rust 1.96 is the newest that conda-forge has with those systems' libraries.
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

cargo check --quiet --ignore-rust-version --package tankyard-runtime --all-features --target wasm32-unknown-unknown

if grep -rnE 'cfg(_attr|!)?\(.*\b(unix|windows|target_(os|family|vendor))\b' editor/src --exclude-dir=os; then
    echo "code for one operating system belongs in editor/src/base/os" >&2
    exit 1
fi

# The rest of the editor needs a newer Rust, so `base::os` becomes a crate of its own.
mkdir -p "$work/os"
cp Cargo.lock "$work/os"
{
    printf '[workspace]\n[package]\nname = "os"\nedition = "2024"\n[lib]\npath = "%s"\n' "$PWD/editor/src/base/os/mod.rs"
    printf '[lints.rust]\nwarnings = "deny"\n'
    awk '/^\[/ { keep = /^\[target\./ } keep' Cargo.toml
} >"$work/os/Cargo.toml"
cargo check --quiet --ignore-rust-version --manifest-path "$work/os/Cargo.toml" \
    --target x86_64-pc-windows-msvc --target aarch64-apple-darwin
echo "type-checked for wasm32, Windows and macOS"
