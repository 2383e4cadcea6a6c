#!/usr/bin/env bash
# Plays the engine against the baseline, and prints its share of the points in each variant.
# Usage: scripts/strength.sh [GAMES] [MOVETIME] [VARIANT...]
# By default 300 games at 10 ms a turn in all ten. A second run goes on with the records in
# target/strength, so delete them when the engine has changed. CONCURRENCY is the games at once.
# RIVAL names a git revision to play in place of the baseline.
set -euo pipefail
cd "$(dirname "$0")/.."

games=${1:-300}
movetime=${2:-10}
variants=("${@:3}")
((${#variants[@]})) ||
    variants=(hexachess haneto2v2 haneto3v3 hexachess3 haneto2v2v2 haneto3 haneto haneto4 haneto5 haneto6)

cargo build --release --quiet --features baselines --bin nebuta --example baseline
release=${CARGO_TARGET_DIR:-target}/release
work=target/strength
mkdir -p "$work"
# Copies, so that a build during the run does not swap the engines.
rm -f "$work/nebuta" "$work/baseline"
cp "$release/nebuta" "$release/examples/baseline" "$work"

rival=$work/baseline
[[ -z ${RIVAL:-} ]] || rival=$(scripts/build_revision.sh "$RIVAL")

for variant in "${variants[@]}"; do
    "$work/nebuta" match --variant "$variant" --games "$games" --concurrency "${CONCURRENCY:-2}" --seed 1 \
        --engine name=nebuta --engine "name=${RIVAL:-baseline}" "cmd=$rival" --each "movetime=$movetime" \
        --out "$work/$variant-$movetime${RIVAL:+-${RIVAL//\//-}}.jsonl" --resume
done
