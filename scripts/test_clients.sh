#!/usr/bin/env bash
# Drives the engine with python-chess, node-uci and the examples.
# Usage: scripts/test_clients.sh [PYTEST_ARGUMENT...]
# NEBUTA names the engine; without it the script builds one.
set -euo pipefail

# The tests run in another folder, and node-uci drops a leading `./`.
[[ ${NEBUTA:-} != */* ]] || NEBUTA=$(realpath "$NEBUTA")
cd "$(dirname "$0")/.."
if [[ -z ${NEBUTA:-} ]]; then
    cargo build --quiet
    NEBUTA=$(realpath "${CARGO_TARGET_DIR:-target}/debug/nebuta")
fi

scripts/install_tools.sh
export NEBUTA PYTHONPATH=$PWD/examples/python NODE_PATH=$PWD/scripts/js/node_modules
target/venv/bin/pytest --quiet examples/python tests/clients "$@"
