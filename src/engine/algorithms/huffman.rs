//! Huffman's code.

use std::rc::Rc;

use super::{Action, Queue};
use crate::common::item::Key;
use crate::common::symbols::Symbols;
use crate::engine::application::{CodeTree, CodeTrees, Event, Problem, Run};

/// Each join adds a bit to every symbol under it, so the lightest two are the cheapest to join.
pub fn huffman(symbols: &Symbols, forest: &mut CodeForest<'_>) {
    for &weight in &symbols.weights {
        forest.insert(CodeTree { weight, children: None });
    }
    while let Some(left) = forest.pop_lightest()
        && let Some(right) = forest.pop_lightest()
    {
        let weight = forest.weight(left) + forest.weight(right);
        forest.insert(CodeTree { weight, children: Some([left, right]) });
    }
}

/// A heap of code trees. Trees are numbered as they are made, and the lower number wins a tie.
pub struct CodeForest<'a> {
    symbols: &'a Rc<Symbols>,
    queue: Queue,
    trees: Vec<CodeTree>,
}

impl<'a> CodeForest<'a> {
    pub fn new(symbols: &'a Rc<Symbols>, queue: Queue) -> Self {
        Self { symbols, queue, trees: Vec::new() }
    }

    fn weight(&self, tree: usize) -> i64 {
        self.trees[tree].weight
    }

    fn insert(&mut self, tree: CodeTree) {
        let number = self.trees.len();
        if tree.children.is_some() {
            self.queue.tell(Event::Join(number));
        }
        self.trees.push(tree);
        let name = self.symbols.names.get(number).map_or("", String::as_str);
        self.queue.insert(
            number,
            Key::Integer(tree.weight),
            &self.symbols.spelling(tree.weight),
            name,
        );
    }

    fn pop_lightest(&mut self) -> Option<usize> {
        let tree = self.queue.peek()?;
        self.queue.tell(Event::Take(tree));
        self.queue.pop();
        Some(tree)
    }

    pub fn finish(self) -> (Run, Vec<Action>) {
        self.queue
            .finish(Problem::Code(CodeTrees { symbols: self.symbols.clone(), trees: self.trees }))
    }
}
