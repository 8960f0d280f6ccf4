# The tests of the package and the editor, on what the parts `javascript` and `rust` have built.
CHROMIUM=$(command -v chromium)
FIREFOX=$(command -v firefox-esr)
export CHROMIUM FIREFOX
npm --prefix bindings/js test
npm --prefix editor test
