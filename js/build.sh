#!/usr/bin/env bash
# Builds the npm package in this folder; `npm pack` here then makes its archive.
# It needs Node, Rust's target wasm32-unknown-unknown, and wasm-opt from Binaryen 121 or later.
set -euo pipefail
target=$(mkdir -p "${CARGO_TARGET_DIR:=$(dirname "$0")/target}" && cd "$CARGO_TARGET_DIR" && pwd)
cd "$(dirname "$0")"

if ! command -v wasm-opt >/dev/null; then
    echo "wasm-opt is not on the PATH; 'npm install --global binaryen' is one way to get it" >&2
    exit 2
fi

# Vector instructions, and the 16 MiB of stack that a search has on other systems.
CARGO_INCREMENTAL=0 RUSTFLAGS="-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=16777216" \
    cargo build --locked --release --target wasm32-unknown-unknown --target-dir "$target"

# Asyncify slows each function that could reach a pause. It must take that of any indirect call, as in a panic's
# message, so it is told that no panic pauses.
wasm-opt "$target/wasm32-unknown-unknown/release/nebuta_js.wasm" --output "$target/nebuta.wasm" \
    --asyncify --pass-arg=asyncify-imports@outside.pause \
    --pass-arg='asyncify-removelist@*panic_fmt*,*handle_alloc_error*' \
    -O2 --strip-debug

node assemble.js "$target/nebuta.wasm"
