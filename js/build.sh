#!/usr/bin/env bash
# Builds the npm package in this folder; `npm pack` here then makes its archive.
# It needs Node with npm, Rust's target wasm32-unknown-unknown, and wasm-opt from Binaryen 121 or later.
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

# Asyncify makes each function that could reach a pause slower and larger. It must take that of any indirect call, so it
# is told what never pauses: panics, printing, parsing a text, the evaluation, and the calls of `Game`.
never_pauses='*panic_fmt*,*extend_panic*,*handle_alloc_error*'
never_pauses+=',_ZN*3fmt17h*,*3fmt5write,*12format_inner,_ZN6nebuta8protocol5reply*'
never_pauses+=',_ZN*serde*,_ZN*toml*,_ZN*nom..*,_ZN6nebuta5rules8variants*,_ZN6nebuta8protocol7command*'
never_pauses+=',_ZN6nebuta4eval*,game_*,games_*'
wasm-opt "$target/wasm32-unknown-unknown/release/nebuta_js.wasm" --output "$target/nebuta.wasm" \
    --asyncify --pass-arg=asyncify-imports@outside.pause,outside.read_file \
    --pass-arg="asyncify-removelist@$never_pauses" \
    -O2 --strip-debug

npm ci --silent --no-audit --no-fund
node assemble.js "$target/nebuta.wasm"
