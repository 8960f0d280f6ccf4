cd editor
npm ci
# This builds the package too.
npm run build
npm run lint
npm --prefix ../bindings/js run lint
# The core is one file, which imports and fetches nothing.
size=$(gzip -c ../bindings/js/dist/core.js | wc -c)
echo "polyturn/core is $size bytes gzipped, of at most 90000"
[ "$size" -gt 0 ] && [ "$size" -le 90000 ]
