if ! command -v chromium; then
    apt-get update -q
    apt-get install -qy --no-install-recommends chromium
fi
CHROMIUM=$(command -v chromium)
export CHROMIUM

cargo build
cd editor
npm ci
# This builds the package too.
npm run build
for folder in ../bindings/js .; do
    npm --prefix "$folder" run lint
    npm --prefix "$folder" test
done
