//! The heap as one line of text, for traces and notes.

use itertools::Itertools;

use super::{HeapPanel, Mark};
use crate::common::cells::clip;
use crate::common::item::ItemForest;
use crate::common::text::counted;
use crate::engine::Moment;
use crate::script::text_form;

/// The longest array that is written in full. A longer one shows only its ends and the current step's slots.
const WHOLE_ARRAY: usize = 64;
/// The width, in cells, to which the top key is clipped in a heap's one-line summary.
const BRIEF_KEY: usize = 12;

/// The counts of nodes and trees, which replace the text of a large forest. `None` for a small forest.
fn summary(forest: &ItemForest) -> Option<String> {
    let (len, trees) = (forest.len(), forest.shape().trees());
    (len > WHOLE_ARRAY).then(|| format!("{} in {}", counted(len, "node"), counted(trees, "tree")))
}

impl HeapPanel<'_> {
    /// The heap as text at one step. A large forest gets only a summary, which avoids an O(size) panel build.
    pub(super) fn text_at(moment: Moment<'_>) -> String {
        let summary = moment.heap.store.forest().and_then(summary);
        summary.unwrap_or_else(|| HeapPanel::at(moment).array_text())
    }

    /// The summary after the name of a heap whose panel is collapsed to one line: `8 items, 95 on top`.
    pub fn in_brief(&self) -> String {
        let store = &self.heap.store;
        let has_top = !self.heap.settings().kind.is_plain_queue();
        let items = counted(self.slots(), "item");
        match store.best().filter(|_| has_top).map(|best| self.face(best).main) {
            _ if self.slots() == 0 => "empty".into(),
            Some(top) => format!("{items}, {} on top", clip(&top, BRIEF_KEY)),
            None => items,
        }
    }

    /// An array as `[{50}, «90», _ | 95]`: a highlighted item, a swapped one, a hole and the sorted tail. A
    /// forest is written by `text_form`.
    pub fn array_text(&self) -> String {
        let len = self.slots();
        if let Some(forest) = self.heap.store.forest() {
            if let Some(summary) = summary(forest) {
                return summary;
            }
            let mut text = String::new();
            let is_moved = |node| self.focus().is_some_and(|focus| focus.contains(&node));
            let _ = text_form::write(forest, &mut text, |node| {
                if is_moved(node) || self.mark(node) != Mark::Swap {
                    self.brackets(node)
                } else {
                    ["", ""]
                }
            });
            return text;
        }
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
            let [open, close] = self.brackets(at);
            text.extend([open, item, close]);
        }
        text + "]"
    }

    fn brackets(&self, at: usize) -> [&'static str; 2] {
        match self.mark(at) {
            Mark::Swap => ["«", "»"],
            Mark::Highlight | Mark::RuledOut => ["{", "}"],
            _ => ["", ""],
        }
    }
}
