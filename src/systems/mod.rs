//! Rotation systems: their files, and the attempts that `kick` answers.

mod answers;
mod attempt;
mod builtin;
mod file;
mod resolved;
