//! The array as one line of text, for traces and notes.

use itertools::Itertools;

use super::{HeapPanel, Mark};

/// Of a longer array, only the ends and the changed slots are written.
const WHOLE_ARRAY: usize = 64;

impl HeapPanel<'_> {
    /// `[{50}, «90», _ | 95]`: a highlighted item, a swapped one, a hole and the sorted tail.
    pub fn array_text(&self) -> String {
        let len = self.slots();
        let shown: Vec<usize> = if len <= WHOLE_ARRAY {
            (0..len).collect()
        } else {
            let changed = self.focus().into_iter().flatten().filter(|&at| at < len);
            changed.chain([0, len - 1]).sorted().dedup().collect()
        };
        let mut text = String::from("[");
        for (nth, &at) in shown.iter().enumerate() {
            let skips = nth > 0 && shown[nth - 1] + 1 < at;
            text += if skips { ", …" } else { "" };
            text += match nth {
                0 => "",
                _ if at == self.sorted().start => " | ",
                _ => ", ",
            };
            let item = self.item(at).map_or("_", |item| item.text());
            text.extend(match self.mark(at) {
                Mark::Swap => ["«", item, "»"],
                Mark::Highlight => ["{", item, "}"],
                _ => ["", item, ""],
            });
        }
        text + "]"
    }
}
