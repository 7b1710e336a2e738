//! An array that keeps a list of its swaps, as a sheet asks for.

use itertools::Itertools;

use super::sheet::{Item, Question};

const GAP: &str = "When the last key moves into a gap, that does not count as a swap.";

pub struct Array<'a> {
    pub sheet: &'a Question,
    pub items: Vec<Item>,
    swaps: Vec<String>,
}

impl<'a> Array<'a> {
    pub fn given(sheet: &'a Question) -> Self {
        Self { sheet, items: sheet.array(), swaps: Vec::new() }
    }

    pub fn push(&mut self, item: Item) -> usize {
        self.sheet.arrive(&item);
        self.items.push(item);
        self.items.len() - 1
    }

    pub fn remove(&mut self, at: usize) {
        self.sheet.by(GAP);
        self.items.swap_remove(at);
    }

    pub fn find(&self, item: &Item) -> usize {
        self.items.iter().position(|it| it == item).unwrap()
    }

    pub fn beats(&self, one: usize, other: usize) -> bool {
        self.sheet.beats(&self.items[one], &self.items[other])
    }

    /// The key names the moving item first.
    pub fn swap(&mut self, moving: usize, other: usize) {
        self.swaps.push(format!("{} and {}", self.items[moving], self.items[other]));
        self.items.swap(moving, other);
    }

    pub fn answer(&self) -> String {
        let swaps = match self.swaps.len() {
            0 => "no swaps".into(),
            _ => format!("swaps: {}", self.swaps.join("; ")),
        };
        if self.sheet.task().contains("How many swaps") {
            return format!("{} {swaps}", self.swaps.len());
        }
        format!("{} {swaps}", listed(&self.items))
    }
}

pub fn listed<T: std::fmt::Display>(all: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", all.into_iter().join(", "))
}
