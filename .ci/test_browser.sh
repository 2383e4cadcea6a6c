#!/usr/bin/env bash
# Tests the web board in Chromium and Firefox, and leaves pictures of it in target/screenshots.
# Usage: .ci/test_browser.sh [NODE_TEST_ARGUMENT...]
# NEBUTA names the engine and CHROMIUM and FIREFOX the browsers; without them the script builds or installs each.
set -euo pipefail

# shellcheck source=.ci/set_up_clients.sh
source "$(dirname "$0")/set_up_clients.sh"
# shellcheck source=.ci/set_up_browsers.sh
source .ci/set_up_browsers.sh
node --test --test-concurrency 2 "$@" tests/browser/*.test.cjs
