use polyturn::RotationSystem;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Outcome, text};

#[wasm_bindgen]
pub fn system_names() -> String {
    text(&RotationSystem::builtin_names().collect::<Vec<_>>())
}

/// `[resolved tables, names of pieces in order, warnings]`
#[wasm_bindgen]
pub fn resolve_system(input: &[u8]) -> Outcome {
    let system = RotationSystem::read(input)?;
    let pieces: Vec<&str> = system.pieces().iter().map(|piece| piece.name()).collect();
    Ok(text(&(system.to_resolved_json(), pieces, system.warnings())))
}
