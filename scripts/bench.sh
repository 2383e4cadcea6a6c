#!/usr/bin/env bash
# Measures speed as ratios to other programs in the same run. docs/performance.md has the method.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo run --release --quiet --example perft_race
