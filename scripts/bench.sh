#!/usr/bin/env bash
# Measures speed as ratios to other programs in the same run. docs/performance.md has the method.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install_packages.sh stockfish
cargo build --release --quiet --features baselines --bins --examples
release=${CARGO_TARGET_DIR:-target}/release

"$release/examples/perft_race"
python3 scripts/bench_engine.py "$release/nebuta"
python3 scripts/bench_runner.py "$release/nebuta"
.ci/install_tools.sh
target/venv/bin/python scripts/bench_pgn.py "$release/nebuta"
