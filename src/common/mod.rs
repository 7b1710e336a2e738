//! What every module but `heap` shares: items, settings, limits, seeds and sentences.

pub mod cells;
pub mod direction;
pub mod files;
pub mod graph;
pub mod item;
pub mod kinds;
pub mod limits;
pub mod named;
pub mod palette;
pub mod random;
pub mod sentence;
pub mod settings;
pub mod symbols;
pub mod text;
mod variants;
