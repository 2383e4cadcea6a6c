#!/usr/bin/env bash
# Runs `bench`, and the tests of the protocol and the match runner, on another system: Linux on Arm under QEMU, or
# Windows under Wine. It needs Debian on x86-64, with Linux 6.7 for Arm, and installs what else it uses.
# Usage: scripts/other_systems.sh arm|windows [TEST_FILTER...]
# NEBUTA names the engine whose `bench` must count the same; without it the script builds one.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/use_targets.sh
source .ci/use_targets.sh
folder=$PWD/target/${1:-}
filters=("${@:2}")
((${#filters[@]})) || filters=(commands:: options:: pasted:: races:: runners:: matches::)
if [[ -z ${NEBUTA:-} ]]; then
    cargo build --quiet --features train
    NEBUTA=target/debug/nebuta
fi

set_up_arm() {
    local format=/usr/lib/binfmt.d/qemu-aarch64.conf formats=/proc/sys/fs/binfmt_misc
    [[ -e $format ]] || .ci/install_packages.sh qemu-user-binfmt
    command -v aarch64-linux-gnu-gcc >/dev/null || .ci/install_packages.sh gcc-aarch64-linux-gnu
    CONDA_RUST=1.94 use_targets aarch64-unknown-linux-gnu
    target=(--target aarch64-unknown-linux-gnu) program=nebuta
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    # The tests start programs too. In a namespace of their own, the kernel hands each to QEMU.
    mkdir -p "$folder"
    echo "mount -t binfmt_misc none $formats && cat $format >$formats/register && exec \"\$@\"" >"$folder/run"
    runner=(unshare --map-root-user --mount sh "$folder/run")
}

# Nobody offers the standard library for this target but rustup, so it is built from its source.
set_up_windows() {
    local gcc=x86_64-w64-mingw32-gcc object
    .ci/install_packages.sh wine
    command -v $gcc >/dev/null || .ci/install_packages.sh gcc-mingw-w64-x86-64
    [[ -d $(rustc --print sysroot)/lib/rustlib/src ]] || from_conda_forge rust-src rust=1.96 rust-src=1.96
    target=(--target x86_64-pc-windows-gnu -Zbuild-std) program=nebuta.exe runner=(wine)
    mkdir -p "$folder/lib"
    # The linker asks for two objects that have nothing to do on this processor.
    for object in rsbegin rsend; do $gcc -c -x c /dev/null -o "$folder/lib/$object.o"; done
    # Wine 8 lacks Windows 10's name for its source of random bytes.
    $gcc -shared -x c - -o "$folder/lib/bcryptprimitives.dll" <<<'
        char SystemFunction036(void *, unsigned);
        int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }'
    export RUSTC_BOOTSTRAP=1 RUSTFLAGS="-L $folder/lib"
    export WINEPREFIX=$folder/wine WINEPATH=$folder/lib WINEDEBUG=-all
}

case ${1:-} in
arm | windows) "set_up_$1" ;;
*) echo "name the system: arm or windows" >&2 && exit 2 ;;
esac

export EMULATED=1
flags=(--locked --target-dir "$folder" --no-default-features --features cli "${target[@]}")
flags+=(--config "target.${target[1]}.runner = '${runner[*]}'")
cargo test "${flags[@]}" --test binary --no-run
without_speed() { sed 's/ [0-9]* nps$//'; }
"$NEBUTA" bench | without_speed >"$folder/bench"
"${runner[@]}" "$folder/${target[1]}/debug/$program" bench | without_speed | diff "$folder/bench" -
echo "bench counts the same: $(tail -n 1 "$folder/bench")"
cargo test "${flags[@]}" --test binary -- "${filters[@]}"
