//! Planning the commands that change what a heap holds.

use std::cmp::Ordering;
use std::rc::Rc;

use itertools::Itertools;

use super::Planner;
use crate::common::direction::Direction;
use crate::common::item::{Item, Key};
use crate::common::random::Random;
use crate::engine::refusal::{Lacks, Misnomer, NodeFault, Planned, Refusal};
use crate::engine::{Engine, Heap, LoadReason, Op, Reply, Report, Task, counterexample, ran};
use crate::heap::Operation;
use crate::script::{Mutation, NodeRef, Target};

impl Planner<'_> {
    pub(super) fn mutate(&mut self, mutation: &Mutation) -> Planned {
        match mutation {
            Mutation::Insert(items) => self.insert(items),
            &Mutation::Random { count, seed } => {
                self.room_for(count, 0)?;
                let keys = Random::new(seed.unwrap_or_default()).keys(count);
                self.insert(&keys.into_iter().map(Item::from).collect_vec())
            }
            Mutation::Load(items) => self.load_list(items),
            Mutation::LoadTrees(literal) => self.load_literal(literal),
            Mutation::Build(items) => {
                let items = self.number_afresh(items);
                self.build(items)
            }
            Mutation::Merge(items) => self.merge(items),
            Mutation::Meld(literal) => self.meld(literal),
            Mutation::Replace(item) => self.exchange(item, Operation::Replace, Op::Replace),
            Mutation::PushPop(item) => self.exchange(item, Operation::PushPop, Op::PushPop),
            &Mutation::Pop { count, end } => self.pop(count, end),
            &Mutation::Heapify(order) => {
                self.require_array(order)?;
                self.heapify_in_place();
                Ok(())
            }
            &Mutation::Sort(rounds) => self.sort(rounds),
            Mutation::SiftUp(node) => self.sift(node, None, Op::SiftUp),
            Mutation::SiftDown(node, order) => self.sift(node, *order, Op::SiftDown),
            Mutation::Swap(nodes) => self.swap(nodes),
            Mutation::Update(node, key, claim) => self.update(node, key, *claim),
            Mutation::Delete(node) => {
                let at = self.find(node)?;
                self.drop_sorted();
                self.push(Op::Delete(at));
                self.rely_on(Operation::Delete);
                Ok(())
            }
            Mutation::Move(from, to) => self.move_root(from, to),
            Mutation::Ran(call) => {
                self.require_plain()?;
                self.require_binary(Lacks::BinaryShape)?;
                let lines = ran::lines(
                    call,
                    self.heap.live_items(),
                    self.heap.settings().direction,
                    self.arrivals,
                );
                self.plan.tasks.extend(lines.into_iter().map(|line| Task::Ran(line.into())));
                Ok(())
            }
            Mutation::Apply(application) => self.apply(application),
            &Mutation::Counterexample(operation) => self.counterexample(operation),
        }
    }

    pub(super) fn insert(&mut self, items: &[Item]) -> Planned {
        self.admit(items, items.len())?;
        self.warn_of_flaw(self.heap);
        self.bring(items, Op::Insert);
        Ok(())
    }

    fn exchange(&mut self, item: &Item, operation: Operation, op: fn(Item) -> Op) -> Planned {
        self.require_binary(Lacks::OneSiftExchange)?;
        if operation == Operation::Replace && self.len() == 0 {
            return Err(Refusal::NoRootToReplace.into());
        }
        let items = std::slice::from_ref(item);
        self.admit(items, 0)?;
        // `admit` may have reset the heap to the user's chosen kind, so check again.
        self.require_binary(Lacks::OneSiftExchange)?;
        self.rely_on(operation);
        self.bring(items, op);
        Ok(())
    }

    fn pop(&mut self, count: usize, end: Option<Direction>) -> Planned {
        if self.is_far_end(end) {
            self.warn_of_flaw(self.heap);
            self.repeat(Op::PopFarEnd, count.min(self.len()));
            self.repeat(Op::Pop(Reply::Plain), count.saturating_sub(self.len()));
        } else {
            self.require_end(end)?;
            self.take_out(Reply::Plain, count);
        }
        Ok(())
    }

    pub(super) fn take_out(&mut self, reply: Reply, count: usize) {
        self.warn_of_flaw(self.heap);
        self.drop_sorted();
        self.repeat(Op::Pop(reply), count);
    }

    fn sort(&mut self, rounds: Option<usize>) -> Planned {
        self.require_binary(Lacks::Heapsort)?;
        let len = self.len();
        if !self.heap.breaks(1).is_empty() {
            self.heapify_in_place();
        }
        self.warn_if_library_lacks(Operation::Sort);
        self.repeat(Op::Extract, rounds.map_or(len, |rounds| rounds.min(len)));
        self.push(Report::Sorted);
        Ok(())
    }

    /// Finds the node that a command names. Fails if a call's number is one node's key and another's index.
    pub(super) fn find(&self, node: &NodeRef) -> Planned<usize> {
        let at = self.heap.find_live(node)?;
        match self.as_index(node) {
            Some((index, other)) if other != at => {
                Err(Refusal::Node(NodeFault::KeyOrIndex(index), node.span.clone()).into())
            }
            _ => Ok(at),
        }
    }

    /// If a call's argument is a valid index: that index and its 0-based position.
    fn as_index(&self, node: &NodeRef) -> Option<(usize, usize)> {
        let (Target::Name(name), true) =
            (&node.target, node.is_argument && !self.kind().is_forest())
        else {
            return None;
        };
        let (&Key::Integer(index), "") = (name.key(), name.label()) else { return None };
        let index = usize::try_from(index).ok()?;
        Some((index, self.setup.settings().position(index).filter(|&at| at < self.len())?))
    }

    /// Plans a sift. Programs sift by index, so a call's number that matches no key is taken as an index.
    fn sift(&mut self, node: &NodeRef, order: Option<Direction>, op: fn(usize) -> Op) -> Planned {
        self.require_tree()?;
        self.require_array(order)?;
        let at = match (self.find(node).map_err(|refusal| *refusal), self.as_index(node)) {
            (Err(Refusal::Node(NodeFault::NoSuchName { .. }, _)), Some((_, at))) => at,
            (found, _) => found?,
        };
        self.push(op(at));
        Ok(())
    }

    fn swap(&mut self, [first, second]: &[NodeRef; 2]) -> Planned {
        self.require_array(None)?;
        let (a, b) = (self.find(first)?, self.find(second)?);
        if a == b {
            return Err(Refusal::Node(NodeFault::Twice, second.span.clone()).into());
        }
        self.push(Op::Swap(a, b));
        Ok(())
    }

    fn update(&mut self, node: &NodeRef, key: &Item, claim: Option<Ordering>) -> Planned {
        let (at, heap) = (self.find(node)?, self.heap);
        let old = heap.store.get(at).expect("a node that was found has an item");
        self.admit(std::slice::from_ref(key), 0)?;
        self.rely_on(Operation::Update);
        let way = key.key().cmp(old.key());
        if claim == Some(way.reverse()) {
            return Err(Misnomer::WrongWay(way).into());
        }
        self.push(Op::Update(at, old.rekeyed(key)));
        Ok(())
    }

    fn move_root(&mut self, from: &Rc<str>, to: &Rc<str>) -> Planned {
        let (source, target) = (self.named(from)?, self.named(to)?);
        if source == target {
            return Err(Refusal::SameHeapTwice.into());
        }
        let store = &self.engine.heaps()[source].store;
        let root = store
            .best()
            .and_then(|at| store.get(at))
            .ok_or_else(|| Refusal::NothingToMove(from.clone()))?;
        self.within(source, |planner| {
            planner.require_plain()?;
            planner.take_out(Reply::Moved, 1);
            Ok(())
        })?;
        self.within(target, |planner| planner.insert(std::slice::from_ref(root)))
    }

    fn counterexample(&mut self, operation: Option<Operation>) -> Planned {
        self.require_binary(Lacks::BinaryShape)?;
        let (items, trial) = counterexample::smallest(self.plain(), operation)?;
        let items = self.number_afresh(&items);
        self.load(items.clone(), LoadReason::Counterexample(trial));
        // The remaining tasks are planned on a scratch engine in which the items are already loaded.
        let loaded = Engine::with(Heap::new(self.setup, items));
        Planner::new(&loaded, loaded.heap(), self.plan).mutate(&trial.mutation())?;
        self.push(Report::Check);
        Ok(())
    }
}
