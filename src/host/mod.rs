//! Where a lesson meets a real machine. Only this module names crossterm or opens a file.

mod events;
mod system;
pub mod terminal;
#[cfg(unix)]
mod unix;

pub use system::{System, fresh_seed};
