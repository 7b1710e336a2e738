//! heapstep teaches heaps in a terminal. It is a program: the library exists for the binary, the
//! tests and the benchmarks, and [`main`] is all that it promises.
//!
//! `docs/architecture.md` explains how the modules fit together.

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cli;
mod engine;
mod export;
mod files;
mod heap;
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
mod study;
#[cfg(test)]
mod testing;
mod text;
mod timeline;
mod ui;

pub use cli::main;
