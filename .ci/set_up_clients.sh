# shellcheck shell=bash
# Sourced by the scripts that test with clients. It goes to the repository's root, installs the tools,
# and exports NEBUTA: the engine that was named, or else one that it builds.

# The tests run in another folder, and node-uci drops a leading `./`.
[[ ${NEBUTA:-} != */* ]] || NEBUTA=$(realpath "$NEBUTA")
cd "$(dirname "$0")/.." || exit
if [[ -z ${NEBUTA:-} ]]; then
    # With the tests' features, so that their build serves.
    cargo build --quiet --features train
    NEBUTA=$(realpath "${CARGO_TARGET_DIR:-target}/debug/nebuta")
fi

.ci/install_tools.sh
export NEBUTA PYTHONPATH=$PWD/examples/python NODE_PATH=$PWD/.ci/js/node_modules
