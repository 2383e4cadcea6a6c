#!/usr/bin/env bash
# Installs the engine from the packaged crate and from a git address, and runs each binary alone.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Cargo could take a build of other sources for the working tree's, so these have their own folder.
# Unoptimised, they show the same faults sooner.
export CARGO_TARGET_DIR=$scratch/target CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=0

install_and_run() {
    cargo install --quiet --locked --debug --force --root "$scratch" "$@"
    (cd "$scratch" && printf 'newgame hexachess\ngo depth 2\n' | bin/nebuta --strict | grep '^bestmove [a-k]')
}

cargo package --quiet --locked --no-verify --allow-dirty
tar -xzf "$CARGO_TARGET_DIR"/package/nebuta-*.crate -C "$scratch"
install_and_run --path "$scratch"/nebuta-*
# The trainer is left out by default, and its subcommand says how to get it.
("$scratch/bin/nebuta" train --variant haneto3 --out my.net 2>&1 || true) | grep -e '--features train'
install_and_run --git "file://$PWD" --rev "$(git rev-parse HEAD)" nebuta
