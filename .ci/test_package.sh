#!/usr/bin/env bash
# Builds the Python package's wheel from its source archive, tests it in a clean environment, and installs
# the package from a git address.
# Usage: .ci/test_package.sh [PYTEST_ARGUMENT...]
# NEBUTA names the engine that checks bots; without it the script builds one.
set -euo pipefail

# shellcheck source=.ci/set_up_clients.sh
source "$(dirname "$0")/set_up_clients.sh"
unset PYTHONPATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# All builds share one folder and one interpreter, and so the dependencies.
export CARGO_TARGET_DIR=$scratch/target PYO3_PYTHON=$PWD/target/venv/bin/python PIP_DISABLE_PIP_VERSION_CHECK=1
PATH=$PWD/target/venv/bin:$PATH
wheel_of() {
    pip wheel --quiet --no-deps --no-build-isolation --no-cache-dir --wheel-dir "$2" "$1"
}

cargo fmt --check --manifest-path python/Cargo.toml
cargo clippy --locked --manifest-path python/Cargo.toml -- -D warnings
maturin sdist --manifest-path python/Cargo.toml --out "$scratch"
wheel_of "$scratch"/nebuta-*.tar.gz "$scratch/wheel"

python -m venv --without-pip "$scratch/clean"
python=$scratch/clean/bin/python
install() {
    pip --python "$python" install --quiet --no-compile --constraint .ci/requirements.txt "$@"
}
first_game='import nebuta; game = nebuta.Game(); game.play(nebuta.Engine().search(game, depth=1).turn)'

wheel=$(echo "$scratch"/wheel/nebuta-*-cp310-abi3-*.whl)
install "$wheel"
"$python" -c "$first_game"
install "${wheel}[openspiel,pettingzoo]" open_spiel==2.0.2 pettingzoo==1.28.0 mypy pytest
"$python" -m pytest --quiet python/tests "$@"
(cd "$scratch" && "$python" -m mypy.stubtest --mypy-config-file "$OLDPWD/.mypy.ini" nebuta._native)

# Unoptimised, this build shows the same faults sooner. As `pip install ./python` does, it builds in the tree.
unoptimised() { echo "--config profile.release.package.$1.opt-level=0"; }
MATURIN_PEP517_ARGS="$(unoptimised nebuta) $(unoptimised nebuta-python)" \
    wheel_of "git+file://$PWD@$(git rev-parse HEAD)#subdirectory=python" "$scratch/git"
install --force-reinstall --no-deps "$scratch"/git/*.whl
"$python" -c "$first_game"
