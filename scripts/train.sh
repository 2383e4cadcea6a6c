#!/usr/bin/env bash
# Remakes the files in src/eval/weights from nothing, by self-play. Each game takes one core.
# Usage: scripts/train.sh [haneto] [hexachess]
set -euo pipefail
cd "$(dirname "$0")/.."

(($#)) || set -- haneto hexachess
work=target/train
[[ -x $work/venv/bin/pip ]] || python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet --requirement scripts/train/requirements.txt
cargo build --release --quiet --example selfplay
cp "${CARGO_TARGET_DIR:-target}/release/examples/selfplay" "$work"

jobs=()
for game in "$@"; do
    OMP_NUM_THREADS=1 "$work/venv/bin/python" scripts/train/train.py "$game" "$work/selfplay" "$work" &
    jobs+=($!)
done
for job in "${jobs[@]}"; do
    wait "$job"
done
for game in "$@"; do
    cp "$work/$game".{net,txt} src/eval/weights
done
