if ! { command -v chromium && command -v qemu-aarch64 && command -v aarch64-linux-gnu-gcc &&
    command -v tmxrasterizer && command -v firefox-esr; }; then
    apt-get update -q
    apt-get install -qy --no-install-recommends \
        chromium firefox-esr qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross tiled
fi
