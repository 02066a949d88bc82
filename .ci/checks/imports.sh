#!/usr/bin/env bash
# Maps that other programs saved import as they should.
set -euo pipefail
source .ci/common.sh
need_packages jq

# Runs `info` on the arguments after the first, which is a jq filter for its result.
info() { "$TANKYARD" info --json "${@:2}" | jq -ceS "$1"; }
same() {
    [[ -n "$2" && "$2" == "$3" ]] || { printf '%s differs:\n%s\n%s\n' "$1" "$2" "$3" >&2 && exit 1; }
}

maps=$TANKYARD_DATA/tiled/tank-maps
count=0
while IFS= read -r file; do
    expected=$(jq -cS --arg file "$file" '.[$file] | {spawns, quarters: [.tiles[] | gsub("(?<c>.)"; .c + .c) | (., .)]}' "$maps/expected.json")
    same "$file" "$expected" "$(info '{quarters, spawns: (reduce .spawns[] as $s ({}; .[$s.kind] += [[$s.x, $s.y]]))}' "$maps/$file")"
    count=$((count + 1))
done < <(jq -r 'keys[]' "$maps/expected.json")
same "the number of tank maps" "$count" "$(find "$maps" -regex '.*\.\(tmx\|tmj\|js\|csv\)' | wc -l)"
echo "$count tank maps match expected.json"

levels=$TANKYARD_DATA/levels
text=$(info '{quarters, spawns}' "$levels/text/1")
same "stage 1 as tokens" "$text" "$(info '{quarters, spawns}' "$levels/tokens/stage-1.json")"
same "stage 1 as TMX" "$text" "$(info '{quarters, spawns}' "$levels/tmx/maps/level_01.tmx" --cell quarter)"
same "the waves of stage 1" "$(info .waves "$levels/tokens/stage-1.json")" "$(info .waves "$levels/tmx/maps/level_01.tmx" --cell quarter)"
for file in "$levels"/{text,tokens,tmx/maps}/*; do
    same "$file" '[13,13,6]' "$(info '[.width, .height, (.spawns | length)]' "$file" --cell quarter)"
done
same "the integer stage" '[220,8]' "$(info '.quarters | add | [([scan("#")] | length), ([scan("@")] | length)]' \
    "$levels/integers/stage-01.json" --cell quarter --legend 1=brick,2=steel)"
same face.js "$(info .quarters maps/examples/face.ron)" "$(info .quarters "$levels/face.js")"
echo "the classic stages and face.js agree"

# Each id gets a tile in turn, so that cells in the wrong place show.
assets=$TANKYARD_DATA/tiled/rs-tiled/assets
tiles=(ice brick water steel forest)
legend=$(for gid in {1..84}; do printf '%s,' "$gid=${tiles[gid % 5]}"; done)
csv=$(info '.quarters | select(add | test("#"))' "$assets/tiled_csv.tmx" --legend "$legend" 2>/dev/null)
for form in "" _external _gzip _zlib _zstandard; do
    same "tiled_base64$form" "$csv" "$(info .quarters "$assets/tiled_base64$form.tmx" --legend "$legend" 2>/dev/null)"
done
echo "six encodings of one rs-tiled map agree"

for project in "$TANKYARD_DATA"/ldtk/*.ldtk; do
    level=0
    while IFS= read -r entry; do
        level=$((level + 1))
        external=$(jq -r '.externalRelPath // empty' <<<"$entry")
        [[ -z "$external" ]] || entry=$(<"$TANKYARD_DATA/ldtk/$external")
        expected=$(jq -c '.layerInstances[] | select(.__type == "IntGrid") | [.__cWid, (.intGridCsv | map([".", "@"][.]) | add)]' <<<"$entry")
        same "$project, level $level" "$expected" "$(info '[.width, ([.quarters[range(0; 2 * .height; 2)] | gsub("(?<c>.)."; .c)] | add)]' \
            "$project" --level "$level" --legend 1=steel 2>/dev/null)"
    done < <(jq -c '.levels[]' "$project")
    echo "$(basename "$project"): $level levels match their IntGrid"
done
