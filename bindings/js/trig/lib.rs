//! The engine's sine and cosine for `polyturn/core`. Those of `Math` differ between browsers.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn sine(degrees: f64) -> f64 {
    libm::sincos(degrees.to_radians()).0
}

#[wasm_bindgen]
pub fn cosine(degrees: f64) -> f64 {
    libm::sincos(degrees.to_radians()).1
}
