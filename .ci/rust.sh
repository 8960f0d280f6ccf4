cargo fmt --all --check
cargo test
cargo clippy --workspace --all-targets --all-features -- -D warnings
cargo check --no-default-features
RUSTDOCFLAGS='-D warnings' cargo doc --no-deps
