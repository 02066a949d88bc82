#!/usr/bin/env bash
# Installs the editor as a user would, from git and from the packaged crates, and does the main job
# far from the checkout. Then a game on another engine plays the pack through the packaged runtime.
set -euo pipefail
source .ci/common.sh
need_packages jq desktop-file-utils xvfb xauth xdotool imagemagick libgl1 libgl1-mesa-dri libxkbcommon0 libxi6

repo=$PWD
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$repo/target}/packages"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

main_job() (
    tankyard="$scratch/$1/bin/tankyard"
    mkdir "$scratch/$1/work" && cd "$_"
    "$tankyard" new levels
    "$tankyard" pack levels -o levels.tankpack
    "$tankyard" render levels/level-1.ron -o level.png
    "$tankyard" run levels.tankpack --bot --json | jq -e '.outcome == "won"'
    "$tankyard" completions bash >completions.sh
    bash -c 'source completions.sh && complete -p tankyard'
) >/dev/null

desktop-file-validate editor/tankyard.desktop
cargo install --quiet --debug --locked --git "file://$repo" --root "$scratch/git" tankyard
main_job git

cargo package --quiet --workspace --no-verify --allow-dirty
for crate in "$CARGO_TARGET_DIR"/package/*.crate; do tar -xmf "$crate" -C "$scratch"; done
runtime=$(echo "$scratch"/tankyard-runtime-*)
cargo install --quiet --debug --path "$scratch"/tankyard-[0-9]* --root "$scratch/crate" --config "patch.crates-io.tankyard-runtime.path='$runtime'"
main_job crate

cp -r examples/macroquad-game "$scratch/game"
cd "$scratch/game"
sed -i "s|\.\./\.\./runtime|$runtime|" Cargo.toml
cp "$repo/rustfmt.toml" .
cargo fmt --check
cargo clippy --quiet -- -D warnings
cargo build --quiet
xvfb-run -a -s "-screen 0 768x824x24" bash -euo pipefail <<END
"$CARGO_TARGET_DIR/debug/macroquad-game" "$scratch/crate/work/levels.tankpack" &
trap 'kill \$! 2>/dev/null || true' EXIT
xdotool search --sync --onlyvisible --name Tankyard windowfocus --sync sleep 2
import -window root shot.png
xdotool key Escape
wait \$!
END
[[ -z "${SHOTS:-}" ]] || cp shot.png "$SHOTS/game.png"
# The lake in row 7 is blue and the wall in row 2 is red, so the pack's map was drawn with its art.
[[ "$(convert shot.png -crop 48x48+48+392 -scale 1x1 -format '%[fx:b>r+0.2]' info:)" == 1 ]]
[[ "$(convert shot.png -crop 48x48+48+152 -scale 1x1 -format '%[fx:r>b+0.2]' info:)" == 1 ]]
echo "installed from git and from the packages, and played in another engine"
