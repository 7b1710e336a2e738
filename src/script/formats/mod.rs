//! The three judged exercises. Each is one file that fills in a [`JudgeFormat`](super::JudgeFormat).

pub mod homework;
pub mod messages;
mod record;
pub mod students;
