cargo fmt --all --check
REQUIRE_TILED=1 cargo test
cargo clippy --workspace --all-targets --all-features -- -D warnings
cargo check --no-default-features
RUSTDOCFLAGS='-D warnings' cargo doc --no-deps
