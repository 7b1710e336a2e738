//! The hosts that a lesson runs in: a terminal, plain lines or a browser, with their events, files and
//! clocks.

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
