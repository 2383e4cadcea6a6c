#!/usr/bin/env bash
# Checks that all the Rust compiles for Windows and for macOS on Arm, with no warning.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/use_targets.sh
source .ci/use_targets.sh
targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
use_targets "${targets[@]}"
RUSTFLAGS=-Dwarnings cargo check --locked --all-targets --features train --target-dir target/systems \
    "${targets[@]/#/--target=}"
