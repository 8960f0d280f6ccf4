//! One test binary, because each one links the whole library.

mod api;
mod audit;
mod cli;
mod compatibility;
mod data;
mod directions;
mod docs;
mod doubts;
mod errors;
mod forms;
mod fuzz_checks;
mod game;
mod hostile;
mod kicks;
mod lattices;
mod layering;
mod layouts;
mod maps;
mod output;
mod pattern;
mod render;
mod same;
mod support;
mod systems;
mod turning;
mod writing;
