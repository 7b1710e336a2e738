//! Questions on which indices and arrays a heap can have.

use itertools::Itertools;

use super::array::listed;
use super::binary::arity;
use super::sheet::{Item, Question};

const FROM_0: &str = "Indices start at 0";
const FROM_1: &str = "Indices start at 1";

struct Tree<'a> {
    sheet: &'a Question,
    arity: usize,
    base: usize,
}

impl Tree<'_> {
    fn parent(&self, at: usize) -> usize {
        (at - 1) / self.arity
    }

    /// From the slot itself up to the root.
    fn path(&self, at: usize) -> Vec<usize> {
        std::iter::successors(Some(at), |&at| (at > 0).then(|| self.parent(at))).collect()
    }

    /// The children that beat their parents.
    fn faults(&self, items: &[Item]) -> Vec<usize> {
        let is_fault = |&at: &usize| self.sheet.beats(&items[at], &items[self.parent(at)]);
        (1..items.len()).filter(is_fault).collect()
    }

    fn is_heap(&self, items: &[Item]) -> String {
        let name = |at: usize| format!("{} (@{})", items[at], at + self.base);
        let pair = |at| format!("{} above {}", name(self.parent(at)), name(at));
        let faults = self.faults(items).into_iter().map(pair).join(", ");
        if faults.is_empty() { "Yes".into() } else { format!("No: {faults}") }
    }

    fn indices(&self, len: usize, at: usize) -> String {
        let children = (1..len).filter(|&it| self.parent(it) == at).map(|it| it + self.base);
        let children = Some(children.format(", ").to_string()).filter(|it| !it.is_empty());
        let [parent, last] = [at, len - 1].map(|it| self.parent(it) + self.base);
        let (children, levels) = (children.unwrap_or("none".into()), self.path(len - 1).len());
        format!("(a) {parent} (b) {children} (c) {last} (d) {levels}")
    }

    fn places(&self, len: usize, rank: usize) -> String {
        let subtree = |at| (0..len).filter(|&it| self.path(it).contains(&at)).count();
        let fits = |&at: &usize| (self.path(at).len()..=len + 1 - subtree(at)).contains(&rank);
        listed((0..len).filter(fits).map(|at| at + self.base))
    }

    fn last_inserted(&self, items: &[Item]) -> String {
        let (path, mut before, mut found) =
            (self.path(items.len() - 1), items.to_vec(), Vec::new());
        for (nth, &at) in path.iter().enumerate() {
            if nth > 0 {
                before[at] = items[path[nth - 1]].clone();
            }
            if self.faults(&before[..items.len() - 1]).is_empty() {
                found.push(&items[at]);
            }
        }
        listed(found)
    }
}

pub fn solve(sheet: &Question) -> String {
    let base = usize::from(!sheet.says(FROM_0));
    sheet.by([FROM_0, FROM_1][base]);
    let tree = Tree { sheet, arity: arity(sheet), base };
    let task = sheet.task().replace(&format!("{}-ary", tree.arity), "");
    let numbers = task.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    match numbers.collect_vec()[..] {
        [len, index, _] => tree.indices(len, index - base),
        [len, rank] => tree.places(len, rank),
        _ if task.starts_with("Is this") => tree.is_heap(&sheet.array()),
        _ => tree.last_inserted(&sheet.array()),
    }
}
