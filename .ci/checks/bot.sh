#!/usr/bin/env bash
# On the classic first stage the expert bot wins at least 60% of its matches, and an idle player none.
set -euo pipefail
source .ci/common.sh
need_packages jq
stage="$TANKYARD_DATA/levels/text/1"

report="$("$TANKYARD" balance "$stage" --skill expert --matches 200 --seed 41 --json)"
jq -r '.levels[0] | "the expert bot won \(.endings.won) of \(.matches)"' <<<"$report"
jq -e '.levels[0].win_rate >= 0.6' <<<"$report" >/dev/null

for seed in {1..30}; do
    "$TANKYARD" run "$stage" --ticks 36000 --seed "$seed" --json | jq -e '.outcome == "lost"' >/dev/null
done
