#!/bin/sh
# An engine with a fault: mock_engine.sh [once] MODE [TURN]. It leaves its marks in the current
# directory, and $NEBUTA is the real engine.
echo $$ >>pids

# Only the first process has the fault, so a sound game after it shows a restart.
if [ "$1" = once ]; then
    mkdir spent || exec "$NEBUTA"
    shift
fi

# Passes on three games, and then no search for as long as the file "gate" exists.
relay() {
    games=0
    while read -r line; do
        case $line in
        ucinewgame) games=$((games + 1)) ;;
        go*) if [ "$games" -gt 3 ] && [ -e gate ]; then : >stalled && continue; fi ;;
        esac
        printf '%s\n' "$line"
    done
}

case $1 in
mute) exec sleep 100 ;;
wrapper)
    # This child does not end with its input, so only a kill removes it.
    sleep 100 &
    echo $! >>pids
    relay | "$NEBUTA"
    exit
    ;;
gated)
    relay | "$NEBUTA"
    exit
    ;;
esac

while read -r word _; do
    case $word in
    uci) echo uciok ;;
    isready) echo readyok ;;
    quit) exit ;;
    go)
        case $1 in
        say) echo "bestmove $2" ;;
        slow) sleep 1 && echo "bestmove $2" ;;
        hang) exec sleep 100 ;;
        flood) exec yes "info string $(printf '%01000d' 0)" ;;
        endless-line) exec cat /dev/zero ;;
        crash) exit 1 ;;
        esac
        ;;
    esac
done
