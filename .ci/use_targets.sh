# shellcheck shell=bash
# Sourced from the repository's root by the scripts that build for other systems.

# from_conda_forge NAME PACKAGE...: puts the packages' programs on the PATH. They are kept in target/conda/NAME.
from_conda_forge() {
    local prefix=$PWD/target/conda/$1
    if [[ ! -e $prefix/complete ]]; then
        rm -rf "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
        touch "$prefix/complete"
    fi
    PATH=$prefix/bin:$PATH
}

# use_targets TARGET...: puts a Rust that has the targets on the PATH: the present one, or else conda-forge's,
# of the version in CONDA_RUST. Without micromamba, rustup adds them.
use_targets() {
    local target version=${CONDA_RUST:-1.96}
    for target in "$@"; do
        [[ ! -d $(rustc --print target-libdir --target "$target") ]] || continue
        if ! command -v micromamba >/dev/null; then
            rustup target add "$@"
            return
        fi
        local libraries=("${@/#/rust-std-}")
        from_conda_forge "$1" "rust=$version" "${libraries[@]/%/=$version}"
        return
    done
}
