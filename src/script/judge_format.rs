//! What the engine and the screen need to know of an exercise format.

use crate::common::direction::Direction;
use crate::common::item::{Face, Item};
use crate::common::settings::Settings;

/// How an exercise's queue is ordered, printed, drawn and explained.
#[derive(Debug)]
pub struct JudgeFormat {
    pub name: &'static str,
    /// Who goes first, as a sentence.
    pub rule: &'static str,
    /// Which end of its main field goes first.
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
    /// `None` where the items are ordinary keys.
    pub records: Option<Records>,
}

/// How to draw and explain items that have several fields and are named by their labels.
#[derive(Debug)]
pub struct Records {
    pub face: fn(&Item) -> Face,
    /// Why the first goes before the second, naming the field that decides.
    pub reason: fn(&Item, &Item) -> String,
}

impl PartialEq for JudgeFormat {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
