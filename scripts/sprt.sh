#!/usr/bin/env bash
# Tests the working tree against a git revision.
# Usage: scripts/sprt.sh REV [MATCH-ARGUMENTS...]
# Unless the arguments say otherwise: hexachess, tc=1+0.01, elo0=0 elo1=5, a game for each core.
set -euo pipefail

repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
old=$("$repository/scripts/build_revision.sh" "${1:?name the revision to test against}")
shift

# A copy, so that a build during the run does not swap the engine.
new=$repository/target/revisions/new
cargo build --release --quiet --manifest-path "$repository/Cargo.toml" --target-dir "$repository/target"
rm -f "$new"
cp "$repository/target/release/nebuta" "$new"

defaults=()
[[ " $* " =~ \ --variant[\ =] ]] || defaults+=(--variant hexachess)
[[ " $* " =~ \ --concurrency[\ =] ]] || defaults+=(--concurrency "$(getconf _NPROCESSORS_ONLN)")
[[ " $* " =~ [\ =](tc|movetime|depth|nodes)= ]] || defaults+=(--each tc=1+0.01)
[[ " $* " =~ \ --sprt[\ =] ]] || defaults+=(--sprt elo0=0 elo1=5)
"$new" match --engine "cmd=$new" name=new --engine "cmd=$old" "name=$(basename "$old" | cut -c -8)" "${defaults[@]}" "$@"
