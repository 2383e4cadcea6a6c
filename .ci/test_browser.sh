#!/usr/bin/env bash
# Tests the web board in Chromium, and leaves pictures of it in target/screenshots.
# Usage: .ci/test_browser.sh [NODE_TEST_ARGUMENT...]
# NEBUTA names the engine and CHROMIUM the browser; without them the script builds one and installs the other.
set -euo pipefail

# shellcheck source=.ci/set_up_clients.sh
source "$(dirname "$0")/set_up_clients.sh"
if [[ -z ${CHROMIUM:-} ]]; then
    .ci/install_packages.sh chromium
    CHROMIUM=$(command -v chromium)
fi
CHROMIUM=$CHROMIUM node --test "$@" tests/browser/*.test.cjs
