#!/usr/bin/env bash
# Measures how quickly, and in how little memory, oversize maps are refused. Fails past 1 s or 200 MB.
# Run from the repository's root after `cargo build --release`.
set -euo pipefail
TANKYARD=${TANKYARD:-${CARGO_TARGET_DIR:-$PWD/target}/release/tankyard}
source .ci/common.sh
need_packages time zstd

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Prints the text $2, $1 times over.
repeat() { awk -v times="$1" -v text="$2" 'BEGIN { while (times--) printf "%s", text }'; }
tmx() { echo "<map width=\"$1\" height=\"16\" tilewidth=\"32\" tileheight=\"32\">$2</map>"; }
tmj() { echo "{\"width\": 16, \"height\": 16, \"tilewidth\": 32, \"tileheight\": 32, \"layers\": $1}"; }

tmx 100000 "" >100000-wide.tmx
for packer in gzip zstd; do
    data=$(head -c 512M /dev/zero | "$packer" -1 | base64)
    tmx 16 "<layer><data encoding=\"base64\" compression=\"$packer\">$data</data></layer>" >"512-MiB-layer-$packer.tmx"
done
tmx 16 "$(repeat 1000000 '<group>')" >nested.tmx
tmx 16 "$(repeat 3000000 '<group/>')" >many-groups.tmx
tmj "$(repeat 1000000 '[')" >nested.tmj
tmj "[{\"data\": [$(repeat 15000000 '1,')1]}]" >long-layer.tmj
repeat 1000000 '[' >nested.json
repeat 15000000 '1,' >long-row.csv
truncate -s 1G 1-GiB.tmx

echo "| file | seconds | peak MB | message |"
echo "|---|---|---|---|"
for file in *; do
    status=0
    /usr/bin/time -q -o .usage -f '%e %M' "$TANKYARD" info "$file" 2>.error || status=$?
    read -r seconds kilobytes <.usage
    echo "| $file | $seconds | $((kilobytes / 1024)) | $(sed 's/.*: //' .error) |"
    [[ $status == 1 && $seconds == 0.* && $kilobytes -lt 200000 ]] && grep -q limit .error || failed=1
done
exit "${failed:-0}"
