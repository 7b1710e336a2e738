//! heapstep teaches heaps in a terminal. It is a program: the library exists for the binary, the
//! tests and the benchmarks, and [`main`] is all that it promises.
//!
//! `docs/architecture.md` explains how the modules fit together.

// The page has no command line, and so no use for what only that reaches.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(any(test, target_family = "wasm"))]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod engine;
mod export;
mod files;
#[cfg(not(target_family = "wasm"))]
mod grade;
mod heap;
#[cfg(not(target_family = "wasm"))]
mod host;
mod item;
mod lesson;
mod limits;
mod random;
#[cfg(test)]
mod released;
mod run;
mod samples;
mod scene;
mod script;
mod settings;
mod speech;
mod spreadsheet;
mod study;
#[cfg(test)]
mod testing;
mod text;
mod timeline;
mod ui;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
