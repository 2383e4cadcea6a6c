#!/usr/bin/env bash
# Builds the npm package, installs its archive outside the checkout, and tests it in Node and in browsers.
# NEBUTA names the native engine to compare with; without it the script builds one.
set -euo pipefail

# shellcheck source=.ci/set_up_clients.sh
source "$(dirname "$0")/set_up_clients.sh"
# shellcheck source=.ci/set_up_browsers.sh
source .ci/set_up_browsers.sh
# shellcheck source=.ci/use_targets.sh
source .ci/use_targets.sh
PROJECT=$(mktemp -d)
trap 'rm -rf "$PROJECT"' EXIT
export PROJECT

cargo fmt --check --manifest-path js/Cargo.toml
cargo clippy --locked --manifest-path js/Cargo.toml --target-dir target -- -D warnings
(
    use_targets wasm32-unknown-unknown
    command -v wasm-opt >/dev/null || from_conda_forge binaryen binaryen=121
    CARGO_TARGET_DIR=target/wasm js/build.sh
)
npm pack --silent --pack-destination "$PROJECT" ./js
cp -R tests/npm/tools/. "$PROJECT"
# Other people's tools come at the versions of their lock files.
flags=(--silent --no-audit --no-fund --prefer-offline --ignore-scripts)
npm install "${flags[@]}" --prefix "$PROJECT" "$PROJECT"/nebuta-*.tgz
npm ci "${flags[@]}" --prefix "$PROJECT/next14"

node --test --test-concurrency 2 tests/npm/*.test.cjs
# The board's own tests, with no server. The others need its files, or never reach the engine.
node tests/npm/host.cjs node --test --test-concurrency 2 \
    tests/browser/{analysis,earlier-games,editor,firefox,games,links,newcomer,puzzles,resign,review,study,tablebase}.test.cjs
