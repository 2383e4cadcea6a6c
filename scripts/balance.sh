#!/usr/bin/env bash
# Plays the engine against itself in every variant, and writes the figures to src/rules/variants/balance.toml and
# into docs/performance.md. The next build gives them as each variant's outlook.
# Usage: scripts/balance.sh [NODES] [TIMES]   TIMES multiplies the games. NEBUTA names the engine.
set -euo pipefail
cd "$(dirname "$0")/.."

nodes=${1:-2000}
times=${2:-1}
if [[ -z ${NEBUTA:-} ]]; then
    cargo build --release --quiet
    NEBUTA=${CARGO_TARGET_DIR:-target}/release/nebuta
fi

summaries=()
for entry in hexachess:200 hexachess3:120 haneto3v3:200 haneto2v2:60 haneto2v2v2:36 \
    haneto:30 haneto3:12 haneto4:12 haneto5:10 haneto6:12; do
    # Two exactly equal engines would play the same game in every seating.
    summaries+=("$("$NEBUTA" match --variant "${entry%:*}" --games $((${entry#*:} * times)) --concurrency 2 --seed 1 \
        --engine "nodes=$nodes" --engine "nodes=$((nodes * 11 / 10))" --json)")
done
printf '%s\n' "${summaries[@]}" | python3 scripts/balance.py "$nodes"
