#!/usr/bin/env bash
# Installs the Debian package of each named program that is not on the PATH.
# Usage: .ci/install_packages.sh PROGRAM...
set -euo pipefail

missing=()
for program in "$@"; do
    PATH=$PATH:/usr/games command -v "$program" >/dev/null || missing+=("$program")
done
((${#missing[@]})) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq "${missing[@]}"
