#!/usr/bin/env bash
# The runtime crate stays small and documented, plays the same in release, and its example plays a real pack.
set -euo pipefail
source .ci/common.sh
out="$(mktemp -d)"
trap 'rm -rf "$out"' EXIT

crates="$(cargo tree -p tankyard-runtime -e normal --prefix none | cut -d ' ' -f 1,2 | sort -u | wc -l)"
echo "$crates crates, itself included"
((crates <= 30))
(($(wc -l <runtime/examples/play_pack.rs) < 60))
RUSTDOCFLAGS='-D warnings' cargo doc -q -p tankyard-runtime --no-deps

# `cargo test` has compared the same stored hashes in debug.
cargo test -q --release -p tankyard-runtime --test game

"$TANKYARD" pack maps/campaign -o "$out/campaign.tankpack"
hash="$("$TANKYARD" run maps/campaign --bot --json | grep -oP '"hash":"\K[0-9a-f]{16}')"
cargo run -q --release -p tankyard-runtime --example play_pack -- "$out/campaign.tankpack" | tee "$out/played"
head -n 1 "$out/played" | grep -q "hash $hash"
