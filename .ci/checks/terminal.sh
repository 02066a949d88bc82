#!/usr/bin/env bash
# Plays and joins in a real terminal, tmux, which reports no key releases.
# With SHOTS set to a folder, it leaves the screens there as coloured text.
set -euo pipefail
source .ci/common.sh
need_packages tmux jq curl
map="$PWD/.ci/page/range.ron" arena="$PWD/maps/arenas/crossfire.ron"
cd "$(mktemp -d)"
export TANKYARD_HOME="$PWD/home" LANG=C.UTF-8
t() { tmux -u -f /dev/null -S "$PWD/socket" "$@"; }
trap 't kill-server || true; kill "${server:-}" 2>/dev/null || true; rm -rf "$PWD"' EXIT

eventually() {
    for _ in {1..200}; do "$@" && return; sleep 0.1; done
    t capture-pane -p >&2
    echo "never true: $*" >&2
    exit 1
}
shows() { [[ "$(t capture-pane -p)" == *"$1"* ]]; }
shot() { [[ -z "${SHOTS:-}" ]] || t capture-pane -p -e -N >"$SHOTS/$1.txt"; }
# Runs tankyard in the terminal, and notes the terminal's modes before and after.
start() {
    rm -f after
    t send-keys "clear; stty -g >before; sh -c 'echo \$\$ >pid; exec \"\$TANKYARD\" $*'; stty -g >after" Enter
}
is_restored() { cmp -s before after && [[ "$(t display -p '#{alternate_on}#{cursor_flag}')" == 01 ]]; }
has_moved() { curl -fsS "$link/replay" -o match.tankreplay && "$TANKYARD" run match.tankreplay --json | jq -e '.tanks[0].x > 96' >/dev/null; }

t new-session -d -x 80 -y 24 "bash --norc"
start play "$map" --terminal
eventually shows "Get ready"
t send-keys Enter
eventually shows "▲"
t send-keys f
eventually shows "Player 2"
t send-keys Right a
eventually shows "▶"
eventually shows "◀"
[[ "$(t capture-pane -p -e | grep -o '48;[25];[0-9;]*' | sort -u | wc -l)" -gt 5 ]]
shot play
t send-keys q
eventually is_restored

for signal in TERM HUP INT; do
    start play "$arena" --terminal
    eventually shows Crossfire
    kill -s "$signal" "$(<pid)"
    eventually is_restored
done

t resize-window -x 120 -y 34
"$TANKYARD" serve "$map" --port 0 >link &
server=$!
eventually test -s link
link=$(<link)
start join "$link" --terminal --name Ace
eventually shows "Ace (you)"
eventually shows "▲"
t send-keys Right
eventually has_moved
t send-keys Enter "good game" Enter
eventually shows "Ace: good game"
shot join
kill "$server"
eventually is_restored
eventually shows "The host has stopped the game"
