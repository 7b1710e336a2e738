//! Caches that save rescanning a large heap for every line: where each name is, and which slots break
//! heap order. Each is built on demand, so a script that needs neither pays nothing.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use compact_str::ToCompactString;
use itertools::Itertools;

use super::Store;
use crate::common::item::Item;

/// A heap is searched from end to end this many times before an index is worth building.
const SEARCHES_BEFORE_INDEXING: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Index {
    /// The hash of a name, and a slot where an item of that name is or has been.
    names: Option<BTreeSet<(u64, usize)>>,
    searches: usize,
    /// The slots of an array whose items are out of order.
    broken: Option<BTreeSet<usize>>,
    /// The slots that have changed since `names` and `broken` were last brought up to date.
    touched: Vec<usize>,
    /// How many more changes to track before dropping the caches, as rebuilding them is then cheaper.
    change_budget: usize,
}

impl Index {
    pub fn is_kept(&self) -> bool {
        self.change_budget > 0
    }

    /// Notes that a slot has changed.
    pub fn touch(&mut self, at: usize) {
        match self.change_budget {
            0 => {}
            1 => *self = Self::default(),
            _ => {
                self.change_budget -= 1;
                self.touched.push(at);
            }
        }
    }

    pub fn forget_order(&mut self) {
        self.broken = None;
    }

    pub fn broken(&mut self, store: &Store) -> &BTreeSet<usize> {
        self.catch_up(store);
        self.broken.get_or_insert_with(|| {
            self.change_budget = self.change_budget.max(change_budget(store));
            (0..store.len()).filter(|&at| store.breaks_order(at)).collect()
        })
    }

    /// The slots of the heap whose items go by `name`, in order.
    pub fn named(&mut self, store: &Store, name: &Item) -> Vec<usize> {
        let is_there = |&at: &usize| {
            is_live(store, at) && store.get(at).is_some_and(|item| item.goes_by(name))
        };
        self.searches += 1;
        if self.searches <= SEARCHES_BEFORE_INDEXING {
            return store.nodes().filter(is_there).sorted().collect();
        }
        self.catch_up(store);
        let names = self.names.get_or_insert_with(|| {
            self.change_budget = change_budget(store);
            store.nodes().flat_map(|at| entries(store, at)).collect()
        });
        let wanted = match name.label() {
            "" => [hash(&name.key().to_compact_string()), hash(name.text())],
            label => [hash(label); 2],
        };
        let mut found = Vec::new();
        for wanted in wanted {
            let listed: Vec<_> = names.range((wanted, 0)..=(wanted, usize::MAX)).copied().collect();
            for entry @ (_, at) in listed {
                if !entries(store, at).any(|current| current == entry) {
                    names.remove(&entry);
                }
                found.extend(Some(at).filter(is_there));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn catch_up(&mut self, store: &Store) {
        self.touched.sort_unstable();
        self.touched.dedup();
        for at in self.touched.drain(..) {
            if let Some(names) = &mut self.names {
                names.extend(entries(store, at));
            }
            let Some((broken, array)) = self.broken.as_mut().zip(store.array()) else { continue };
            for child in array.rivals_below(at).chain([at]) {
                let _ = if store.breaks_order(child) {
                    broken.insert(child)
                } else {
                    broken.remove(&child)
                };
            }
        }
    }
}

fn is_live(store: &Store, at: usize) -> bool {
    store.has(at) && (store.sorted() == 0 || at < store.len())
}

fn change_budget(store: &Store) -> usize {
    8 * store.len() + 64
}

fn hash(name: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(name)
}

/// The names that the item in a slot goes by: its key's value, its key's spelling and its label.
fn entries(store: &Store, at: usize) -> impl Iterator<Item = (u64, usize)> {
    store.get(at).into_iter().flat_map(move |item| {
        let value = item.key().to_compact_string();
        let others = [item.key_text(), item.label()]
            .map(|name| (!name.is_empty() && name != value).then(|| hash(name)));
        others.into_iter().flatten().chain([hash(&value)]).map(move |name| (name, at))
    })
}
