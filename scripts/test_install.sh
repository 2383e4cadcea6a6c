#!/usr/bin/env bash
# Installs the engine from the packaged crate and from a git address, and runs each binary alone.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# An unoptimised build in the usual folder shows the same faults, and shares the dependencies.
install_and_run() {
    cargo install --quiet --locked --debug --force --target-dir target --root "$scratch" "$@"
    (cd "$scratch" && printf 'newgame hexachess\ngo depth 2\n' | bin/nebuta --strict | grep '^bestmove [a-k]')
}

cargo package --quiet --locked --no-verify --allow-dirty
tar -xzf target/package/nebuta-*.crate -C "$scratch"
install_and_run --path "$scratch"/nebuta-*
install_and_run --git "file://$PWD" --rev "$(git rev-parse HEAD)" nebuta
