#!/usr/bin/env bash
# Remakes the files in src/eval/weights from nothing, by self-play. Each course takes one core.
# Usage: scripts/train.sh [COURSE...]   By default all those in scripts/train/games.py.
set -euo pipefail
cd "$(dirname "$0")/.."

(($#)) || set -- haneto6 haneto5 haneto4 hexachess haneto haneto3
work=target/train
[[ -x $work/venv/bin/pip ]] || python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet --requirement scripts/train/requirements.txt
cargo build --release --quiet --example selfplay
cp "${CARGO_TARGET_DIR:-target}/release/examples/selfplay" "$work"

printf '%s\n' "$@" | OMP_NUM_THREADS=1 xargs -P "$(getconf _NPROCESSORS_ONLN)" -I COURSE \
    "$work/venv/bin/python" scripts/train/train.py COURSE "$work/selfplay" "$work/COURSE"
"$work/venv/bin/python" scripts/train/install.py "$work" src/eval/weights "$@"
