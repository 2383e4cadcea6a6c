#!/bin/sh
# An engine with a fault: mock_engine.sh [once|again] MODE [TURN]. It leaves its marks in the current
# directory, and $NEBUTA is the real engine.
echo $$ >>pids

# Only the first process has the fault, so a sound game after it shows a restart.
if [ "$1" = once ]; then
    mkdir spent || exec "$NEBUTA"
    shift
fi

# The first process ends in its first search, and only the second has the fault.
if [ "$1" = again ]; then
    shift
    if mkdir first 2>/dev/null; then set -- crash; else mkdir spent 2>/dev/null || exec "$NEBUTA"; fi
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
behind-timeout)
    # `timeout` moves to a process group of its own.
    timeout 100 sh "$0" hang
    exit
    ;;
edited)
    sed -u -f input.sed -e /^quit/q | "$NEBUTA" | sed -u -f output.sed
    exit
    ;;
stillborn) echo 'ImportError: no module named torch' >&2 && exit 3 ;;
gated)
    relay | "$NEBUTA"
    exit
    ;;
esac

while read -r word rest; do
    case $word in
    position) played=$(echo "${rest#* moves}" | wc -w) ;;
    uci) echo uciok ;;
    isready) echo readyok ;;
    quit) exit ;;
    go)
        case $1 in
        say) shift && echo "bestmove $*" && set -- say "$@" ;;
        # The words after the mode are the turns of the whole game, and it calls each position even.
        recite) echo "info score cp 0" && echo "bestmove $(shift $((played + 1)) && echo "$1")" ;;
        mistyped) echo "best move $2" ;;
        held)
            : >stalled
            while [ -e gate ]; do sleep 0.01; done
            echo "bestmove $2"
            ;;
        slow) sleep 0.1 && echo "bestmove $2" ;;
        hang) exec sleep 100 ;;
        flood) exec yes "info string $(printf '%01000d' 0)" ;;
        endless-line) exec cat /dev/zero ;;
        crash) printf 'Traceback:\n  line 7\nKeyError: \033[2J\n' >&2 && exit 1 ;;
        esac
        ;;
    esac
done
