# The tests of the package and the editor, on what the parts `javascript` and `rust` have built.
CHROMIUM=$(command -v chromium)
export CHROMIUM
npm --prefix bindings/js test
npm --prefix editor test
