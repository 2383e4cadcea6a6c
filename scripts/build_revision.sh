#!/usr/bin/env bash
# Builds the engine of a git revision, once, and prints the binary's path.
# Usage: scripts/build_revision.sh REV
set -euo pipefail
cd "$(dirname "$0")/.."

revision=$(git rev-parse --verify "${1:?name the revision}^{commit}")
work=$PWD/target/revisions
if [[ ! -x $work/$revision ]]; then
    source=$(mktemp -d)
    trap 'rm -rf "$source"' EXIT
    git archive "$revision" | tar -xm -C "$source"
    # In a folder of its own, so that Cargo never takes its files for the working tree's.
    cargo build --release --quiet --manifest-path "$source/Cargo.toml" --target-dir "$work/target"
    cp "$work/target/release/nebuta" "$work/$revision"
fi
echo "$work/$revision"
