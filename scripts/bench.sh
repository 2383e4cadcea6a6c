#!/usr/bin/env bash
# Measures speed as ratios to other programs in the same run. docs/performance.md has the method.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --quiet --bins --examples
release=${CARGO_TARGET_DIR:-target}/release

"$release/examples/perft_race"
python3 scripts/bench_runner.py "$release/nebuta"
