//! Insert, pop, delete, update and meld for every kind of linked heap. This file stores and removes the
//! items, and calls the `Rules` of the heap's kind to change the links.

use super::moves::{Rules, Watched};
use super::step::Goal;
use super::{Forest, ForestEdit, ForestEditor, ForestStep, IncomingRoots, Place, Relink, Visit};
use crate::heap::{Counts, Observer, Order};

/// A forest whose operations report to an observer.
pub struct ObservedForest<'a, T, O, W> {
    forest: &'a mut Forest<T, O>,
    observer: W,
}

impl<T, O> Forest<T, O> {
    /// Wraps the forest so that its operations can be run, each reporting its steps and edits to `observer`.
    pub fn observed<W>(&mut self, observer: W) -> ObservedForest<'_, T, O, W> {
        ObservedForest { forest: self, observer }
    }
}

impl<T: Clone, O: Order<T>, W: Observer<ForestStep, ForestEdit<T>>> ObservedForest<'_, T, O, W> {
    pub fn insert(&mut self, item: T) {
        let node = self.store(item);
        self.by_rules(|rules, heap| rules.insert(heap, node));
        self.observer.stepped(ForestStep::Done);
    }

    pub fn pop(&mut self) -> Option<T> {
        let best = self.by_rules(|rules, heap| rules.find_best(heap))?;
        self.take_out(best, Goal::Pop)
    }

    pub fn delete(&mut self, node: usize) -> Option<T> {
        self.take_out(node, Goal::Delete)
    }

    fn take_out(&mut self, node: usize, goal: Goal) -> Option<T> {
        self.observer.stepped(ForestStep::Choose { node, goal });
        let node = self.by_rules(|rules, heap| rules.remove(heap, node));
        let item = self.forest.get(node).cloned();
        self.edit(ForestEdit::Item(node, None));
        self.observer.stepped(ForestStep::Done);
        item
    }

    /// No linked heap can sift a key down, so a change to a worse key is a delete and an insert.
    pub fn update(&mut self, node: usize, new: T) {
        let order = self.forest.order;
        if self.forest.get(node).is_some_and(|old| order.outranks(old, &new)) {
            self.observer.stepped(ForestStep::Choose { node, goal: Goal::Reinsert });
            let node = self.by_rules(|rules, heap| rules.remove(heap, node));
            self.edit(ForestEdit::Item(node, Some(new)));
            self.by_rules(|rules, heap| rules.insert(heap, node));
        } else {
            self.observer.stepped(ForestStep::Choose { node, goal: Goal::Decrease });
            self.edit(ForestEdit::Item(node, Some(new)));
            self.observer.stepped(ForestStep::Rekey { node });
            self.by_rules(|rules, heap| rules.decrease(heap, node));
        }
        self.observer.stepped(ForestStep::Done);
    }

    /// Melds in a copy of `other`.
    pub fn meld(&mut self, other: &Forest<T, O>) {
        if let Some(newcomer) = self.copy(other, None) {
            self.observer.stepped(ForestStep::Arrive { first: newcomer.first });
            self.finish_meld(newcomer);
        }
    }

    /// Gives the same result as melding this forest into `host`, but copies `host` instead of this forest.
    pub fn meld_into(&mut self, host: &Forest<T, O>) {
        let Some((first, best)) = self.forest.shape.first_root().zip(self.forest.best()) else {
            return;
        };
        let host_min = self.copy(host, Some(first)).map(|copy| copy.best);
        self.by_rules(|_, heap| heap.set_min(host.shape.min().and(host_min)));
        self.finish_meld(IncomingRoots { first, best });
    }

    fn finish_meld(&mut self, newcomer: IncomingRoots) {
        self.by_rules(|rules, heap| rules.meld(heap, newcomer));
        self.observer.stepped(ForestStep::Done);
    }

    /// One round of a build from a queue of trees: joins the first two and moves the result to the back.
    pub fn join_front(&mut self) {
        let Some(second) = self.forest.shape.roots().nth(1) else { return };
        self.by_rules(|rules, heap| {
            rules.meld(heap, IncomingRoots { first: second, best: second });
            if let Some(joined) = heap.first_root() {
                heap.shift(joined, None);
            }
        });
        self.observer.stepped(ForestStep::Done);
    }

    /// Puts the trees of `other` among the roots, to the left of `before` or else at the end.
    fn copy(&mut self, other: &Forest<T, O>, before: Option<usize>) -> Option<IncomingRoots> {
        let (shape, original_best) = (&other.shape, other.best());
        let (mut ancestors, mut first, mut best) = (Vec::new(), None, None);
        for visit in shape.walk(shape.first_root()) {
            let Visit::Enter(original) = visit else {
                ancestors.pop();
                continue;
            };
            let (node, parent) =
                (self.store(other.get(original)?.clone()), ancestors.last().copied());
            let place = Place {
                parent,
                before: before.filter(|_| parent.is_none()),
                side: shape.side(original),
            };
            self.by_rules(|_, heap| {
                heap.move_to(node, Some(place));
                heap.mark(node, shape.is_marked(original));
                heap.set_npl(node, shape.npl(Some(original)));
            });
            first = first.or(Some(node));
            best = best.or((Some(original) == original_best).then_some(node));
            ancestors.push(node);
        }
        Some(IncomingRoots { first: first?, best: best? })
    }

    /// Runs `change` with the `Rules` of this kind of heap and an editor that reports to the observer.
    fn by_rules<R>(&mut self, change: impl FnOnce(&dyn Rules, &mut ForestEditor<'_>) -> R) -> R {
        let rules = self.forest.rules();
        let Forest { shape, items, order, .. } = &mut *self.forest;
        let watched = &mut ItemsAndObserver { items, order: *order, observer: &mut self.observer };
        let mut editor =
            ForestEditor { shape, watched, work: W::ONLY_COUNTS.then_some(Counts::NONE) };
        let result = change(rules, &mut editor);
        if let Some(work) = editor.work {
            self.observer.worked(work, || unreachable!("it only counts"));
        }
        result
    }

    fn store(&mut self, item: T) -> usize {
        let node = self.forest.free_node();
        self.edit(ForestEdit::Item(node, Some(item)));
        node
    }

    fn edit(&mut self, mut edit: ForestEdit<T>) {
        self.forest.apply(&mut edit);
        self.observer.edited(edit);
    }
}

struct ItemsAndObserver<'a, T, O, W> {
    items: &'a mut [Option<T>],
    order: O,
    observer: &'a mut W,
}

impl<T, O: Order<T>, W: Observer<ForestStep, ForestEdit<T>>> Watched
    for ItemsAndObserver<'_, T, O, W>
{
    fn outranks(&self, a: usize, b: usize) -> bool {
        let [a, b] =
            [a, b].map(|node| self.items[node].as_ref().expect("a linked node has an item"));
        self.order.outranks(a, b)
    }

    fn prefetch(&self, node: usize) {
        std::hint::black_box(self.items[node].is_some());
    }

    fn swap_items(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
        self.observer.edited(ForestEdit::Swap(a, b));
    }

    fn relinked(&mut self, undo: Relink) {
        self.observer.edited(ForestEdit::Relink(undo));
    }

    fn stepped(&mut self, step: ForestStep) {
        self.observer.stepped(step);
    }
}
