#!/usr/bin/env bash
# Without the `arcade` feature the runtime holds none of those games. It still plays the editor's tank
# packs and replays, and refuses the other modes by name.
set -euo pipefail
source .ci/common.sh
out="$(mktemp -d)"
trap 'rm -rf "$out"' EXIT

cargo clippy -q -p tankyard-runtime --all-targets -- -D warnings
cargo build -q -p tankyard-runtime --example play_pack --example verify_replay
examples="${CARGO_TARGET_DIR:-target}/debug/examples"
grep -q 'tankyard_runtime5tanks' "$examples/play_pack"
if grep -q 'tankyard_runtime6arcade' "$examples/play_pack"; then
    echo "arcade code was built without its feature" >&2
    exit 1
fi

# A tank level may set another mode's rule, as it does after a change of mode.
mkdir "$out/tanks"
sed 's/^    waves:/    rules: (snake_speed: 3),\n&/' maps/examples/starter.ron >"$out/tanks/starter.ron"
"$TANKYARD" pack "$out/tanks" -o "$out/tanks.tankpack"
hash="$("$TANKYARD" run "$out/tanks.tankpack" --bot --record "$out/tanks.tankreplay" | grep -oP 'hash \K[0-9a-f]{16}')"
"$examples/play_pack" "$out/tanks.tankpack" | grep "hash $hash"
"$examples/verify_replay" "$out/tanks.tankreplay" | grep "hash $hash"

refuses() {
    if "$examples/$1" "$2" 2>"$out/error"; then
        echo "$1 played $2" >&2
        exit 1
    fi
    grep -E "the mode $3 needs the .arcade. feature" "$out/error"
}
for mode in Cycles Snake Space; do
    mkdir "$out/$mode"
    cp maps/arcade/"${mode,,}"-*.ron "$out/$mode"
    "$TANKYARD" pack "$out/$mode" -o "$out/$mode.tankpack"
    "$TANKYARD" run "$out/$mode.tankpack" --bot --ticks 600 --record "$out/$mode.tankreplay" >/dev/null
    refuses play_pack "$out/$mode.tankpack" "$mode"
    refuses verify_replay "$out/$mode.tankreplay" "$mode"
done
