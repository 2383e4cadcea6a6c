#!/usr/bin/env bash
# Tests the web board in Chromium, and leaves pictures of it in target/screenshots.
# Usage: scripts/test_browser.sh [NODE_TEST_ARGUMENT...]
# NEBUTA names the engine and CHROMIUM the browser; without them the script builds one and installs the other.
set -euo pipefail

[[ ${NEBUTA:-} != */* ]] || NEBUTA=$(realpath "$NEBUTA")
cd "$(dirname "$0")/.."
if [[ -z ${NEBUTA:-} ]]; then
    cargo build --quiet
    NEBUTA=$(realpath "${CARGO_TARGET_DIR:-target}/debug/nebuta")
fi
if [[ -z ${CHROMIUM:-} ]]; then
    scripts/install_packages.sh chromium
    CHROMIUM=$(command -v chromium)
fi

scripts/install_tools.sh
export NEBUTA CHROMIUM NODE_PATH=$PWD/scripts/js/node_modules
node --test "$@" tests/browser/*.test.cjs
