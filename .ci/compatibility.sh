# A program that was written against release 1.0 must still compile.
release=5ce55ea
if ! git cat-file -e "$release^{commit}"; then
    echo "skipped: this checkout has no history back to $release"
    exit 0
fi

PATH="$PWD/target/tools/bin:$PATH"
# Its manifest optimises every dependency, which triples the time to install it.
command -v cargo-semver-checks || cargo install cargo-semver-checks --version 0.51.0 --locked --debug \
    --root target/tools --config 'profile.dev.package."*".opt-level=0' --config profile.dev.debug=false
CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback \
    cargo semver-checks -p polyturn --baseline-rev "$release" --release-type minor
