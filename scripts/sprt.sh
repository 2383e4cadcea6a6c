#!/usr/bin/env bash
# Tests the working tree against a git revision.
# Usage: scripts/sprt.sh REV [MATCH-ARGUMENTS...]
# Unless the arguments say otherwise: hexachess, tc=1+0.01, elo0=0 elo1=5, a game for each core.
set -euo pipefail

repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
revision=$(git -C "$repository" rev-parse --verify "${1:?name the revision to test against}^{commit}")
shift
work=$repository/target/sprt

# build SOURCE BINARY: both builds share a folder, and with it their dependencies.
build() {
    cargo build --release --quiet --manifest-path "$1/Cargo.toml" --target-dir "$repository/target"
    rm -f "$2"
    cp "$repository/target/release/nebuta" "$2"
}

mkdir -p "$work"
if [[ ! -x $work/$revision ]]; then
    source=$(mktemp -d)
    trap 'rm -rf "$source"' EXIT
    git -C "$repository" archive "$revision" | tar -xm -C "$source"
    build "$source" "$work/$revision"
    # Cargo could take the revision's files for the working tree's, which are older.
    cargo clean --quiet --release --package nebuta --manifest-path "$repository/Cargo.toml" --target-dir "$repository/target"
fi
build "$repository" "$work/new"

defaults=()
[[ " $* " =~ \ --variant[\ =] ]] || defaults+=(--variant hexachess)
[[ " $* " =~ \ --concurrency[\ =] ]] || defaults+=(--concurrency "$(getconf _NPROCESSORS_ONLN)")
[[ " $* " =~ [\ =](tc|movetime|depth|nodes)= ]] || defaults+=(--each tc=1+0.01)
[[ " $* " =~ \ --sprt[\ =] ]] || defaults+=(--sprt elo0=0 elo1=5)
"$work/new" match --engine "cmd=$work/new" name=new --engine "cmd=$work/$revision" "name=${revision:0:8}" "${defaults[@]}" "$@"
