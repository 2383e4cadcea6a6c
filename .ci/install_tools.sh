#!/usr/bin/env bash
# Installs the Python packages into target/venv and the JavaScript ones into .ci/js/node_modules.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install_packages.sh python3 npm

if [[ ! -x target/venv/bin/pip ]]; then
    # Debian's Python comes without the module that puts pip into a venv.
    python3 -c 'import ensurepip' 2>/dev/null || .ci/install_packages.sh python3-venv
    python3 -m venv target/venv
fi
target/venv/bin/pip install --quiet --disable-pip-version-check --requirement .ci/requirements.txt

cd .ci/js
# `npm ci` starts from nothing each time, so it runs only when the lock file has changed.
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
