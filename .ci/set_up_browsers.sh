# shellcheck shell=bash
# Sourced after set_up_clients.sh. It exports CHROMIUM and FIREFOX: the browsers that were named, or else Debian's.

if [[ -z ${CHROMIUM:-} ]]; then
    .ci/install_packages.sh chromium
    CHROMIUM=$(command -v chromium)
fi
if [[ -z ${FIREFOX:-} ]]; then
    .ci/install_packages.sh firefox-esr
    FIREFOX=$(command -v firefox-esr)
fi
export CHROMIUM FIREFOX
