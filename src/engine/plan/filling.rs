//! Planning the commands that bring many items in at once: load, build and meld.

use super::Planner;
use crate::common::item::Item;
use crate::engine::refusal::{Planned, Refusal};
use crate::engine::task::Contents;
use crate::engine::{Arrange, Heap, LoadReason, MeldSource, Op, ResetReason, Task};
use crate::script::{ForestLiteral, HeapLiteral, ScriptError};

impl Planner<'_> {
    /// Loads the items as they are. They must already have arrival numbers.
    pub(super) fn load(&mut self, items: Vec<Item>, reason: LoadReason) {
        self.setup = self.plain();
        self.push(Arrange::Load(Contents::new(items, self.setup, reason).into()));
    }

    pub(super) fn load_list(&mut self, items: &[Item]) -> Planned {
        if self.plain().settings().kind.is_forest() {
            return self.load_literal(&HeapLiteral::new(items.into(), Vec::new()));
        }
        self.room_in_place(items.len())?;
        let items = self.number_afresh(items);
        self.load(items, LoadReason::Load);
        Ok(())
    }

    pub(super) fn load_literal(&mut self, literal: &HeapLiteral) -> Planned {
        self.setup = self.plain();
        if !self.kind().is_forest() {
            return self.load_list(literal.list.as_ref().map_err(ScriptError::clone)?);
        }
        let ForestLiteral { items, links, .. } = &*literal.trees(self.kind())?;
        self.room_in_place(items.len())?;
        let items = self.number_afresh(items);
        let contents =
            Contents { links: links.clone(), ..Contents::new(items, self.setup, LoadReason::Load) };
        self.push(Arrange::Load(contents.into()));
        Ok(())
    }

    /// Builds a heap of the items. They must already have arrival numbers.
    pub(super) fn build(&mut self, items: Vec<Item>) -> Planned {
        let (len, last) = (items.len(), items.last().cloned());
        self.setup = self.plain();
        self.room_in_place(len)?;
        if !self.kind().is_forest() {
            self.load(items, LoadReason::Build);
            self.heapify(len, last.as_ref());
        } else if self.kind().has_sides() {
            self.load(items, LoadReason::Build);
            self.repeat(Op::JoinFront, len.saturating_sub(1));
        } else {
            self.load(Vec::new(), LoadReason::Build);
            self.plan.tasks.extend(items.into_iter().map(Op::Insert).map(Task::Op));
        }
        Ok(())
    }

    /// Appends items that have their arrival numbers, and heapifies.
    fn append_all(&mut self, items: &[Item]) {
        self.plan.tasks.extend(items.iter().cloned().map(Op::Append).map(Task::Op));
        match items.last() {
            Some(last) => self.heapify(self.len() + items.len(), Some(last)),
            None => self.heapify_in_place(),
        }
    }

    pub(super) fn merge(&mut self, items: &[Item]) -> Planned {
        if self.setup_for_newcomers().settings().kind.is_forest() {
            return self.insert(items);
        }
        self.admit(items, items.len())?;
        let items = self.number(items);
        self.append_all(&items);
        Ok(())
    }

    pub(super) fn meld(&mut self, literal: &HeapLiteral) -> Planned {
        if let Some(nth) = literal.name.as_ref().and_then(|name| self.engine.position(name)) {
            return self.meld_named(nth);
        }
        self.meld_literal(literal).map_err(|as_key| match literal.name.clone() {
            Some(name) => Refusal::NeitherHeapNorKey { name, as_key }.into(),
            None => as_key,
        })
    }

    fn meld_literal(&mut self, literal: &HeapLiteral) -> Planned {
        let kind = self.setup_for_newcomers().settings().kind;
        if !kind.is_forest() {
            return self.merge(&literal.list.clone()?);
        }
        let forest = literal.trees(kind)?;
        self.admit(&forest.items, forest.items.len())?;
        let newcomer = Heap::shaped(self.setup, self.number(&forest.items), &forest.links);
        self.warn_of_flaw(&newcomer);
        self.warn_of_flaw(self.heap);
        self.push(Op::Meld(MeldSource::Written(newcomer.into())));
        Ok(())
    }

    fn meld_named(&mut self, nth: usize) -> Planned {
        let other = &self.engine.heaps()[nth];
        let (ours, theirs) = (self.setup_for_newcomers().settings(), other.settings());
        if nth == self.engine.current() {
            return Err(Refusal::MeldIntoItself.into());
        }
        let is_in_another_order = (ours.direction, ours.fifo) != (theirs.direction, theirs.fifo);
        if !ours.has_shapes_of(theirs) || (ours.kind.is_forest() && is_in_another_order) {
            let (name, ours, theirs) = (other.title().into(), self.setup, other.setup());
            return Err(Refusal::ShapesDiffer { name, ours, theirs }.into());
        }
        if ours.kind.is_forest() {
            self.admit(&[], 0)?;
            self.require_alike(other.store.items().find(|item| !item.key().is_undecided()))?;
            self.check_node_limit(self.len() + other.store.len())?;
            self.warn_of_flaw(other);
            self.warn_of_flaw(self.heap);
            self.push(Op::Meld(MeldSource::Named(nth)));
            return Ok(());
        }
        let items = other.live_items();
        self.within(nth, |planner| {
            planner.require_plain()?;
            planner.reset(planner.plain(), ResetReason::Meld);
            Ok(())
        })?;
        // The growth is 0 because the items already count towards the limit in their old heap.
        self.admit(&items, 0)?;
        self.append_all(&items);
        Ok(())
    }
}
