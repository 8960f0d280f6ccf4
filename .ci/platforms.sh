# Windows and macOS must compile, and another processor must give the same bytes.
rust="$PWD/target/tools/rust-cross"
arm=aarch64-unknown-linux-gnu
[ -d "$rust" ] || micromamba create -qy -p "$rust" -c conda-forge rust=1.94.0 \
    rust-std-x86_64-pc-windows-msvc rust-std-aarch64-apple-darwin "rust-std-$arm"

cross() {
    PATH="$rust/bin:$PATH" CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo "$@" --target-dir target/cross
}
cross check --target x86_64-pc-windows-msvc --target aarch64-apple-darwin
cross build --target "$arm"

runner="$PWD/target/cross/polyturn-under-qemu"
printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu "%s" "$@"\n' \
    "$PWD/target/cross/$arm/debug/polyturn" >"$runner"
chmod +x "$runner"
POLYTURN_UNDER_TEST="$runner" cargo test --test suite compatibility::

# No frozen file pins the cells that keep picks, so the two processors are compared.
slanted="orientations data/buildings.json --every 7.5 --as corners,rows --cover keep --quiet"
target/debug/polyturn $slanted >target/cross/slanted.json
"$runner" $slanted | cmp - target/cross/slanted.json
