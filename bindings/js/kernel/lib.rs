//! The little of `polyturn/core` that is WebAssembly.

use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(target_arch = "wasm32")]
mod sweep;

/// The engine's own. That of `Math` differs between browsers.
#[wasm_bindgen]
pub fn sine(degrees: f64) -> f64 {
    libm::sincos(degrees.to_radians()).0
}

#[wasm_bindgen]
pub fn cosine(degrees: f64) -> f64 {
    libm::sincos(degrees.to_radians()).1
}
