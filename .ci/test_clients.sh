#!/usr/bin/env bash
# Drives the engine with python-chess, node-uci and the examples, and `nebuta play` at a terminal.
# Usage: .ci/test_clients.sh [PYTEST_ARGUMENT...]
# NEBUTA names the engine; without it the script builds one.
set -euo pipefail

# shellcheck source=.ci/set_up_clients.sh
source "$(dirname "$0")/set_up_clients.sh"
target/venv/bin/pytest --quiet examples/python tests/clients "$@"
