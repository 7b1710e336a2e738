//! What the engine and the screen need to know about a judged exercise.

use crate::common::direction::Direction;
use crate::common::item::{Face, Item};
use crate::common::settings::Settings;

/// How an exercise's queue is ordered, printed, drawn and explained.
#[derive(Debug)]
pub struct JudgeFormat {
    pub name: &'static str,
    /// A sentence that tells the class which item is served first.
    pub rule: &'static str,
    /// Whether the smallest or the largest value of the main field is served first.
    pub first: Direction,
    /// Overrides the settings that the exercise depends on.
    pub arrange: fn(Settings) -> Settings,
    /// What the judge expects for an item that is served, and for an empty queue.
    pub reply: fn(&Item) -> &str,
    pub empty: &'static str,
    /// Whether the queue is served to the last item when the file ends.
    pub drains: bool,
    /// What is drawn in the unused slot 0.
    pub slot_zero: Option<&'static str>,
    /// The answer to `print()`, where the judge has its own.
    pub listing: Option<fn(&[Item]) -> String>,
    /// How to draw items that have several fields. `None` if the items are ordinary keys.
    pub records: Option<Records>,
}

/// How to draw and explain items that have several fields and are named by their labels.
#[derive(Debug)]
pub struct Records {
    pub face: fn(&Item) -> Face,
    /// Explains why the first item is served before the second, naming the field that decides.
    pub reason: fn(&Item, &Item) -> String,
}

impl PartialEq for JudgeFormat {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
