//! Fibonacci heaps.

use super::forest::{self, BUILD, Node, WORSE, at, link, path};
use super::sheet::{Item, Question, Step};

const APPENDS: &str = "New roots, cut nodes and a popped root's children go at the right end, and \
    linking starts at the left.";
const PLACES: &str = "A new or cut node goes just left of the best root, and a melded heap's roots \
    go at the end.";
const CASCADE: &str = "The best root changes only after the whole cascade of cuts.";
const POP: &str = "A popped root's children take its place, and linking starts just after them, \
    goes right and wraps round.";
const WINNER: &str = "The winner keeps its place.";
const TIE: &str = "Each root in turn links with a visited root of its degree, for as long as there \
    is one. On a tie, the tree whose turn it is wins.";
const MARKS: &str = "A * is a mark, lost only when its node is cut or becomes a child.";
const DELETE: &str = "A delete cuts the node, with any cascade, and then pops it.";

struct Heap<'a> {
    sheet: &'a Question,
    roots: Vec<Node>,
}

impl Heap<'_> {
    /// Where among the roots a new one goes.
    fn place(&self) -> usize {
        if self.sheet.says(APPENDS) {
            return self.roots.len();
        }
        self.sheet.by(PLACES);
        forest::best(self.sheet, &self.roots)
    }

    fn insert(&mut self, item: Item) {
        self.sheet.arrive(&item);
        self.roots.insert(self.place(), Node::new(item));
    }

    fn build(&mut self, items: Vec<Item>) {
        self.sheet.by(BUILD);
        self.roots.clear();
        for item in items {
            self.insert(item);
        }
    }

    fn cascade(&mut self, item: &Item) {
        let (mut path, mut cut) = (path(&self.roots, item).unwrap(), Vec::new());
        while path.len() > 1 {
            cut.push(Node { is_marked: false, ..forest::cut(&mut self.roots, &path) });
            path.pop();
            let parent = at(&mut self.roots, &path);
            if !parent.is_marked {
                parent.is_marked = path.len() > 1;
                break;
            }
        }
        if !self.sheet.prints(APPENDS) {
            self.sheet.by(CASCADE);
        }
        let place = self.place();
        self.roots.splice(place..place, cut);
    }

    fn remove_root(&mut self, nth: usize) {
        let children = self.roots.remove(nth).children;
        let start = if self.sheet.says(APPENDS) {
            self.roots.extend(children);
            0
        } else {
            self.sheet.by(POP);
            let after = nth + children.len();
            self.roots.splice(nth..nth, children);
            after
        };
        self.sheet.by(WINNER);
        let mut unvisited: Vec<_> = self.roots.drain(..).enumerate().collect();
        unvisited.rotate_left(start);
        let mut visited: Vec<(usize, Node)> = Vec::new();
        for (mut place, mut tree) in unvisited {
            while let Some(nth) = visited.iter().position(|it| it.1.degree() == tree.degree()) {
                let (earlier_place, earlier) = visited.remove(nth);
                if self.sheet.beats(&earlier.item, &tree.item) {
                    place = earlier_place;
                }
                tree = link(self.sheet, TIE, tree, earlier);
            }
            visited.push((place, tree));
        }
        visited.sort_by_key(|it| it.0);
        self.roots = visited.into_iter().map(|it| it.1).collect();
    }

    fn delete(&mut self, item: &Item) {
        self.sheet.by(DELETE);
        self.cascade(item);
        self.remove_root(path(&self.roots, item).unwrap()[0]);
    }

    fn change(&mut self, item: &Item, key: i32) {
        let (new, path) = (Item { key, ..item.clone() }, path(&self.roots, item).unwrap());
        if self.sheet.beats(item, &new) {
            self.sheet.by(WORSE);
            self.delete(item);
            return self.insert(new);
        }
        at(&mut self.roots, &path).item = new.clone();
        if path.len() > 1
            && self.sheet.beats(&new, &at(&mut self.roots, &path[..path.len() - 1]).item)
        {
            self.cascade(&new);
        }
    }
}

pub fn solve(sheet: &Question) -> String {
    sheet.by(MARKS);
    let mut heap = Heap { sheet, roots: forest::read(sheet, "*before*") };
    for step in sheet.steps() {
        match step {
            Step::Insert(item) => heap.insert(item),
            Step::Build(items) => heap.build(items),
            Step::Pop => heap.remove_root(forest::best(sheet, &heap.roots)),
            Step::Delete(item) => heap.delete(&item),
            Step::Change(item, key) => heap.change(&item, key),
            Step::Meld => heap.roots.extend(forest::other_heap(sheet)),
            _ => panic!("cannot do {}", sheet.task()),
        }
    }
    forest::text(&heap.roots)
}
