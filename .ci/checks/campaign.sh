#!/usr/bin/env bash
# Bots win each campaign level less often than the one before, on seeds that the levels were not tuned on.
set -euo pipefail
source .ci/common.sh
need_packages jq

rates=$("$TANKYARD" balance maps/campaign --matches 1500 --seed 777 --json | jq -c '[.levels[].win_rate]')
echo "win rates: $(jq -c 'map(100 * . | round)' <<<"$rates")"
jq -e 'length == 12 and min > 0 and . == (unique | reverse)' <<<"$rates" >/dev/null
