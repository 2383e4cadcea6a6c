#!/usr/bin/env bash
# Plays the engine against itself, with the general evaluation, in the new variants of some files and
# in haneto, haneto3 and hexachess, and sets them side by side. For docs/performance.md.
# Usage: scripts/compare_rules.sh [NODES] [GAMES] [FILE...]   By default the files of examples/variants.
# NEBUTA names the engine.
set -euo pipefail
root=$(dirname "$0")/..

nodes=${1:-2000}
games=${2:-100}
files=("${@:3}")
((${#files[@]})) || files=("$root"/examples/variants/*.toml)
if [[ -z ${NEBUTA:-} ]]; then
    cargo build --release --quiet --manifest-path "$root/Cargo.toml"
    NEBUTA=${CARGO_TARGET_DIR:-$root/target}/release/nebuta
fi
records=$(mktemp -d)
trap 'rm -r "$records"' EXIT

# play VARIANT FLAG...
play() {
    "$NEBUTA" match --variant "$@" --games "$games" --noswap --seed 1 --concurrency 2 \
        --each "nodes=$nodes" option.EvalFile=none option.TablePath=none --out "$records/$1.jsonl" >/dev/null
}

built_in=$("$NEBUTA" variants | wc -l)
for variant in haneto haneto3 hexachess; do
    play "$variant"
done
for file in "${files[@]}"; do
    own=$("$NEBUTA" --variants "$file" variants | tail -n "+$((built_in + 1))" | cut -d ' ' -f 1)
    for variant in $own; do
        play "$variant" --variants "$file"
    done
done
"$NEBUTA" report "$records"/*.jsonl | sed -n '/^variant  /,$p'
