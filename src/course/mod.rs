//! Course material and marking: exported lessons, worksheets, quizzes, counts of students' answers, and grades.

#[cfg(not(target_family = "wasm"))]
mod archive;
pub mod export;
#[cfg(not(target_family = "wasm"))]
pub mod grade;
#[cfg(not(target_family = "wasm"))]
mod origin;
#[cfg(not(target_family = "wasm"))]
pub mod roster;
mod spreadsheet;
#[cfg(not(target_family = "wasm"))]
pub mod tally;
#[cfg(not(target_family = "wasm"))]
pub mod worksheet;

mod xml;
