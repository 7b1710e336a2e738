//! Where a lesson meets a real machine. Only this module names crossterm or opens a user's file.

mod drafts;
mod events;
pub mod linear;
pub mod process;
mod system;
pub mod terminal;
#[cfg(unix)]
mod unix;
mod writing;

pub use system::{System, fresh_seed};
pub use writing::is_standard_input;
