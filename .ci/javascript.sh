cd editor
npm ci
# This builds the package too.
npm run build
npm run lint
npm --prefix ../bindings/js run lint
