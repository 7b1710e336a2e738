//! The environments that a lesson runs in: a full-screen terminal, line-by-line text (`--linear`) or a
//! browser. Each supplies input events, files and a clock.

#[cfg(any(test, target_family = "wasm"))]
mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod linear;
pub mod speech;
#[cfg(not(target_family = "wasm"))]
pub mod system;
#[cfg(not(target_family = "wasm"))]
pub mod terminal;

#[cfg(test)]
mod tests;
