#!/usr/bin/env bash
# Plays and joins in a real terminal, tmux, which reports no key releases.
# With SHOTS set to a folder, it leaves the screens there as coloured text.
set -euo pipefail
source .ci/common.sh
need_packages tmux jq curl openssl socat
map="$PWD/.ci/page/range.ron" arena="$PWD/maps/arenas/crossfire.ron" campaign="$PWD/maps/campaign"
scratch=$(mktemp -d)
cd "$scratch"
export TANKYARD_HOME="$PWD/home" LANG=C.UTF-8
t() { tmux -u -f /dev/null -S "$PWD/socket" "$@"; }
trap 't kill-server || true; kill "${server:-}" "${tunnel:-}" 2>/dev/null || true; rm -rf "$scratch"' EXIT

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

# Rebound keys. tmux cannot report Shift, so player 3 gets the default key for that button.
mkdir -p home
cat >home/settings.ron <<'END'
(bindings: ((
    ("Up", "Left", "Down", "Slash", "Space"), ("W", "A", "S", "D", "F9"),
    ("I", "J", "K", "L", "ShiftRight"), ("8", "4", "2", "6", "0"),
)))
END
start play "$map" --terminal
eventually shows "Get ready"
t send-keys Enter
eventually shows "▲"
t send-keys / F9
eventually shows "▶"
eventually shows "Player 2: WASD + F9"
eventually shows "Press H to join"
t send-keys q
eventually is_restored
rm home/settings.ron

start play "$campaign" --terminal
eventually shows "level 1 of"
t send-keys Escape
eventually shows "Leave the campaign?"
shot question
t send-keys n
eventually shows "▲"
t send-keys Escape
eventually shows "Leave the campaign?"
t send-keys y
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
t send-keys q
eventually is_restored

# Through a tunnel that speaks TLS, whose certificate counts only once it is trusted.
openssl req -x509 -newkey ed25519 -noenc -keyout key.pem -out cert.pem -subj /CN=localhost -days 1 \
    -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false 2>/dev/null
port=${link##*:}
socat -d -d -lf tunnel OPENSSL-LISTEN:0,bind=127.0.0.1,fork,cert=cert.pem,key=key.pem,verify=0 "TCP:127.0.0.1:${port%/*}" &
tunnel=$!
eventually grep -qs "listening on" tunnel
secure="https://localhost:$(grep -m 1 -oP 'listening on .*:\K\d+' tunnel)/${link##*/}"
start join "$secure" --terminal
eventually shows "cannot make a secure connection to localhost"
eventually is_restored
t send-keys "export SSL_CERT_FILE=cert.pem" Enter
start join "$secure" --terminal --name Far
eventually shows "Far (you)"
eventually shows "Ping"
kill "$server"
eventually is_restored
eventually shows "The host has stopped the game"

# Closing the terminal that a server runs in saves its match.
t new-window -d -n host "exec '$TANKYARD' serve '$map' --port 0 --record matches >host-link"
eventually test -s host-link
link=$(<host-link)
start join "$link" --terminal
eventually shows "▲"
t send-keys Right
eventually has_moved
t kill-window -t host
eventually test -s matches/match-0001-room-1.tankreplay

# A stand-in for kitty answers the query for its keyboard protocol. Play must ask for all keys, flag 8 of the 11,
# or Enter, Tab and Backspace get no releases. The last key is Q as that protocol sends it.
kitty_keys() {
    eventually grep -qsF $'\e[?u' kitty
    printf '\e[?0u\e[?62c'
    eventually grep -qF $'\e[>11u' kitty
    printf '\e[113u'
    eventually grep -qF $'\e[<1u' kitty
}
kitty_keys | timeout 60 script -qfec "'$TANKYARD' play '$map' --terminal" kitty >/dev/null
