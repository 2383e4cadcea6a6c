#!/usr/bin/env bash
# Fuzzes the four parsers side by side, starting from the manual's examples and the test data.
# Usage: scripts/fuzz.sh [SECONDS]   (default 600). What it finds is saved in tests/fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz
# Coverage needs a compiler flag that is not stable yet. Safe Rust needs no sanitizer.
export RUSTC_BOOTSTRAP=1
options=(--fuzz-dir tests/fuzz --sanitizer none --codegen-units 16)
cargo fuzz build "${options[@]}"

corpus=tests/fuzz/target/corpus
mkdir -p "$corpus"/{commands,fen,pgn,variants}
sed -n 's/^> //p' protocol.md | cat - tests/data/commands.txt | split -l 3 - "$corpus/commands/seed"
cut -f 2 tests/data/perft.tsv | split -l 1 - "$corpus/fen/seed"
awk -v folder="$corpus/pgn" '/^\[Event / { game++ } { print > (folder "/seed" game) }' tests/data/stored/0.3.0/games.pgn
cat tests/data/odd_*.toml src/rules/variants/built_in.toml |
    awk -v RS= -v folder="$corpus/variants" '{ print > (folder "/seed" NR) }'

jobs=()
for target in commands fen pgn variants; do
    cargo fuzz run "${options[@]}" "$target" "$corpus/$target" -- \
        -max_total_time="$seconds" -max_len=1024 -timeout=20 -rss_limit_mb=2048 >"$corpus/$target.log" 2>&1 &
    jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do
    wait "$job" || status=1
done
tail -n 1 "$corpus"/*.log
exit "$status"
