//! The checks that refuse a command or warn about it.

use super::Planner;
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::limits::QUEUE_ITEMS;
use crate::engine::refusal::{Lacks, Limit, Misnomer, Planned, Refusal, Warning};
use crate::engine::{Heap, Op, ResetReason, Setup};
use crate::heap::{Kind, Operation};
use crate::script::{check_size, unlike};

impl Planner<'_> {
    /// Fails if the heap holds the items of a judged exercise.
    pub(super) fn require_plain(&self) -> Planned {
        match self.setup.judge.filter(|_| self.len() > 0) {
            Some(judge) => Err(Refusal::QueueIsFixed(judge, self.len()).into()),
            None => Ok(()),
        }
    }

    pub(super) fn require_binary(&self, lacks: Lacks) -> Planned {
        match self.kind() {
            Kind::Binary => Ok(()),
            kind => Err(Refusal::NotForKind(kind, lacks).into()),
        }
    }

    pub(super) fn require_tree(&self) -> Planned {
        if self.kind().is_plain_queue() {
            Err(Refusal::NotForKind(self.kind(), Lacks::Tree).into())
        } else {
            Ok(())
        }
    }

    /// Fails for a linked heap, or if a name such as `MIN-HEAPIFY` implies the opposite `order` to the heap's.
    pub(super) fn require_array(&self, order: Option<Direction>) -> Planned {
        let settings = self.setup.settings();
        if settings.kind.is_forest() {
            return Err(Refusal::NotForKind(settings.kind, Lacks::Array).into());
        }
        if order == Some(settings.direction.opposite()) {
            return Err(Refusal::WrongOrder(settings).into());
        }
        Ok(())
    }

    /// Fails if `len` is over the size limit for a forest or a plain queue.
    pub(super) fn check_node_limit(&self, len: usize) -> Planned {
        if len > QUEUE_ITEMS && self.kind().is_plain_queue() {
            return Err(Refusal::OverLimit(Limit::Queue).into());
        }
        if self.plan.most_nodes.is_some_and(|most| len > most && self.kind().is_forest()) {
            return Err(Refusal::OverLimit(Limit::Nodes(self.kind())).into());
        }
        Ok(())
    }

    /// Whether the heap is a min-max heap and `end` is the extreme that is not at its root.
    pub(super) fn is_far_end(&self, end: Option<Direction>) -> bool {
        end.is_some_and(|end| self.kind() == Kind::MinMax && end != self.setup.settings().direction)
    }

    /// Fails if adding this many items and tuple fields would exceed a limit.
    pub(super) fn room_for(&self, items: usize, fields: usize) -> Planned {
        let heaps = self.engine.heaps().iter();
        let held = heaps.fold((0, 0), |(items, fields), heap| {
            (items + heap.store.len(), fields + heap.tally.fields)
        });
        self.check_node_limit(self.len() + items)?;
        Ok(check_size(held.0 + items, held.1 + fields)?)
    }

    /// Fails if replacing this heap's contents with this many items would exceed a limit.
    pub(super) fn room_in_place(&self, items: usize) -> Planned {
        self.check_node_limit(items)?;
        self.room_for(items.saturating_sub(self.len()), 0)
    }

    pub(super) fn is_all_sorted(&self) -> bool {
        self.heap.store.sorted() > 0 && self.len() == 0
    }

    /// Discards the sorted tail that a partial `sort N` has left, so that the heap can be used again.
    pub(super) fn drop_sorted(&mut self) {
        if self.heap.store.sorted() > 0 && self.len() > 0 {
            self.push(Op::DropSorted);
        }
    }

    /// The setup under which ordinary items would be added. A fully sorted array or an emptied queue of
    /// records is reset first, which restores the settings that the user chose.
    pub(super) fn setup_for_newcomers(&self) -> Setup {
        if self.must_make_way() { self.plain() } else { self.setup }
    }

    fn must_make_way(&self) -> bool {
        self.setup.records().is_some() || self.is_all_sorted()
    }

    /// Prepares to add ordinary items that grow the heap by `growth`: checks the limits and the key
    /// types, and clears any sorted items or emptied queue of records.
    pub(super) fn admit(&mut self, items: &[Item], growth: usize) -> Planned {
        self.room_for(growth, items.iter().map(|item| item.key().fields()).sum())?;
        if self.setup.records().is_some() {
            self.require_plain()?;
        }
        if self.must_make_way() {
            self.reset(self.plain(), ResetReason::MakeWay);
        }
        self.drop_sorted();
        self.require_alike(items)
    }

    /// Fails unless these keys can share a heap with those that it holds.
    pub(super) fn require_alike<'i>(&self, items: impl IntoIterator<Item = &'i Item>) -> Planned {
        let key_type = self.heap.tally.key_type.as_ref();
        let Some(usual) = key_type.filter(|_| self.len() > 0) else { return Ok(()) };
        match items.into_iter().find(|item| !item.key().is_like(usual)) {
            Some(odd) => Err(unlike(odd, usual).into()),
            None => Ok(()),
        }
    }

    /// Warns if the command is about to rely on heap order that does not hold.
    pub(super) fn warn_of_flaw(&mut self, heap: &Heap) {
        if let Some(flaw) = heap.known_flaw() {
            self.warn(Warning::NotAHeap { flaw, kind: self.kind() });
        }
    }

    /// Fails if a command such as `extract-min` asks for the end that is not at the root.
    pub(super) fn require_end(&self, end: Option<Direction>) -> Planned {
        let Some(end) = end else { return Ok(()) };
        let order = self.setup.settings().direction;
        match self.setup.judge.filter(|judge| judge.records.is_some()) {
            Some(judge) if end != judge.first => Err(Misnomer::NotFirstInLine(end).into()),
            None if end != order => Err(Misnomer::WrongEnd(order).into()),
            _ => Ok(()),
        }
    }

    pub(super) fn warn_if_library_lacks(&mut self, operation: Operation) {
        let library = self.setup.settings().like;
        if !library.has(operation) {
            self.warn(Warning::LibraryLacks(library, operation));
        }
    }

    /// Warns if the library lacks this operation, or if the heap order that it relies on is broken.
    pub(super) fn rely_on(&mut self, operation: Operation) {
        self.warn_if_library_lacks(operation);
        self.warn_of_flaw(self.heap);
    }
}
