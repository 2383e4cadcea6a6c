#!/usr/bin/env bash
# Trains the networks in src/eval/weights further, on all cores. A second run goes on with the
# games in target/train, so delete them to begin a new course.
# It tries every variant, and fails at the end if any of them got no better network.
# Usage: scripts/train.sh [VARIANT...]   By default all ten.
set -euo pipefail
cd "$(dirname "$0")/.."

(($#)) || set -- hexachess hexachess3 haneto3v3 haneto2v2 haneto2v2v2 haneto haneto3 haneto4 haneto5 haneto6
work=target/train
mkdir -p "$work"
# The engine that a course begins with stays the same when the course is taken up again.
if [[ ! -x $work/nebuta ]]; then
    cargo build --release --quiet --features train
    cp "${CARGO_TARGET_DIR:-target}/release/nebuta" "$work"
fi

failed=()
for variant in "$@"; do
    case $variant in
    hexachess*) course=(--positions 1000000 --nodes 700) ;;
    # With three teams, careful rivals leave too few wins to learn from.
    haneto3) course=(--positions 400000 --nodes 1 --carelessness 0.25) ;;
    haneto[456]) course=(--positions 400000 --nodes 1 --carelessness 0.03) ;;
    *) course=(--positions 500000 --nodes 400) ;;
    esac
    if nice "$work/nebuta" --variant "$variant" train "${course[@]}" --out "$work/$variant.net"; then
        cp "$work/$variant.net" src/eval/weights
    else
        failed+=("$variant")
    fi
done
if ((${#failed[@]})); then
    echo "no new network for: ${failed[*]}" >&2
    exit 1
fi
