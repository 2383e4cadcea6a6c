#!/usr/bin/env bash
# Plays one whole game through the protocol and prints it.
# Usage: scripts/selfplay.sh [VARIANT] [LIMIT], as in: scripts/selfplay.sh hexachess "depth 6"
# NEBUTA names the engine; without it the script builds one.
set -euo pipefail

variant=${1:-haneto2v2}
limit=${2:-movetime 50}
if [[ -z ${NEBUTA:-} ]]; then
    cd "$(dirname "$0")/.."
    cargo build --release --quiet
    NEBUTA=${CARGO_TARGET_DIR:-target}/release/nebuta
fi

pipes=$(mktemp -d)
trap 'rm -r "$pipes"' EXIT
mkfifo "$pipes/in" "$pipes/out"
"$NEBUTA" <"$pipes/in" >"$pipes/out" &
exec 3>"$pipes/in" 4<"$pipes/out"

# ask COMMAND WORD: sends the command, and prints what follows WORD in the reply that begins with it.
ask() {
    echo "$1" >&3
    while read -r word rest <&4; do
        case $word in
            "$2") echo "$rest" && return ;;
            error) echo "error $rest" >&2 && break ;;
        esac
    done
    return 1
}

ask "newgame $variant" status >/dev/null
while [[ $(ask "query gameover" response) == false ]]; do
    player=$(ask "query player" response)
    turn=$(ask "go $limit" bestmove)
    echo "player $player: $turn"
    ask "turn $turn" status >/dev/null
done
echo "result: $(ask "query result" response) by $(ask "query reason" response)"
