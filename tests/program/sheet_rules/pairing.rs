//! Pairing heaps.

use super::forest::{self, BUILD, Node, WORSE, at, cut, path};
use super::sheet::{Item, Question, Step};

const POP: &str = "A pop links the children in pairs from the left, and then the last two trees \
    again and again.";
const DELETE: &str = "A delete cuts the subtree, pops it, and links what is left with the heap.";
const CHANGE: &str =
    "Unless a changed key gets worse, its subtree is always cut off and linked with the heap.";
const TIE: &str = "Of two equal roots, the left one wins. The heap stands to the left of any tree \
    that is linked with it.";

/// Links the last two trees until one is left.
fn link_all(sheet: &Question, trees: impl IntoIterator<Item = Node>) -> Vec<Node> {
    let trees = Vec::from_iter(trees).into_iter().rev();
    Vec::from_iter(trees.reduce(|right, left| forest::link(sheet, TIE, left, right)))
}

fn pop(sheet: &Question, root: Node) -> Vec<Node> {
    sheet.by(POP);
    let (mut children, mut pairs) = (root.children.into_iter().peekable(), Vec::new());
    while children.peek().is_some() {
        pairs.extend(link_all(sheet, children.by_ref().take(2)));
    }
    link_all(sheet, pairs)
}

fn delete(sheet: &Question, heap: &mut Vec<Node>, item: &Item) {
    sheet.by(DELETE);
    let path = path(heap, item).unwrap();
    let subtree = if path.len() == 1 { heap.remove(0) } else { cut(heap, &path) };
    heap.extend(pop(sheet, subtree));
}

fn change(sheet: &Question, heap: &mut Vec<Node>, item: &Item, key: i32) {
    let (new, path) = (Item { key, ..item.clone() }, path(heap, item).unwrap());
    if sheet.beats(item, &new) {
        sheet.by(WORSE);
        delete(sheet, heap, item);
        *heap = link_all(sheet, heap.drain(..));
        heap.push(Node::new(new));
        return;
    }
    sheet.by(CHANGE);
    at(heap, &path).item = new;
    if path.len() > 1 {
        let subtree = cut(heap, &path);
        heap.push(subtree);
    }
}

pub fn solve(sheet: &Question) -> String {
    let insert = |mut heap: Vec<Node>, item| {
        sheet.arrive(&item);
        heap.push(Node::new(item));
        link_all(sheet, heap)
    };
    let mut heap = forest::read(sheet, "*before*");
    for step in sheet.steps() {
        match step {
            Step::Insert(item) => heap = insert(heap, item),
            Step::Build(items) => {
                sheet.by(BUILD);
                heap = items.into_iter().fold(Vec::new(), insert);
            }
            Step::Pop => heap = pop(sheet, heap.remove(0)),
            Step::Delete(item) => delete(sheet, &mut heap, &item),
            Step::Change(item, key) => change(sheet, &mut heap, &item, key),
            Step::Meld => heap.extend(forest::other_heap(sheet)),
            _ => panic!("cannot do {}", sheet.task()),
        }
        heap = link_all(sheet, heap);
    }
    forest::text(&heap)
}
