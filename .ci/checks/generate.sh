#!/usr/bin/env bash
# Over 20 seeds, generated maps pass `check` and are ordered by win rate, on match seeds that the
# generator never plays.
set -euo pipefail
source .ci/common.sh
need_packages jq
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for difficulty in easy normal hard; do
    for seed in {1..20}; do
        "$TANKYARD" generate -o "$work/$difficulty/$seed.ron" --seed "$seed" --difficulty "$difficulty" >/dev/null
    done
    "$TANKYARD" check "$work/$difficulty" --json | jq -e '.problems == []' >/dev/null
    "$TANKYARD" balance "$work/$difficulty" --matches 120 --seed 777 --json | jq -c '[.levels[].win_rate]' >>"$work/rates"
done

jq -sr 'def percent: 100 * . | round;
    ["easy", "normal", "hard"] as $names | to_entries[]
    | "\($names[.key]): mean \(.value | add / length | percent)%, from \(.value | min | percent) to \(.value | max | percent)%"' "$work/rates"
ordered=$(jq -s 'transpose | map(select(.[0] > .[1] and .[1] > .[2])) | length' "$work/rates")
echo "$ordered of 20 seeds are in order"
((ordered == 20))
