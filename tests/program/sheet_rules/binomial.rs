//! Binomial heaps.

use super::forest::{self, BUILD, Node, WORSE, at, link, path};
use super::sheet::{Item, Question, Step};

const ROOTS: &str = "Roots stand by rising degree";
const CARRY_STAYS: &str = "Of three trees of one degree, the carry stays.";
const CARRY_LINKS: &str = "Of three trees of one degree, the carry links with the first heap's \
    tree in a meld, and with the removed root's child in a pop.";
const DELETE: &str = "A delete first swaps its key up to the root, and then pops that root.";
const CHANGE: &str = "A changed key swaps upward for as long as it beats its parent.";
const CARRY_WINS: &str = "Of two equal roots that link, a carry wins.";
const CARRY_LOSES: &str = "Of two equal roots that link, a carry loses.";
const OWN_WINS: &str = "If neither is a carry, the one that was already a root of this heap wins.";

/// `other` are the children of a removed root if `is_pop`.
fn add(sheet: &Question, mut own: Vec<Node>, mut other: Vec<Node>, is_pop: bool) -> Vec<Node> {
    sheet.by(ROOTS);
    let with_carry = |carry, tree| {
        if sheet.says(CARRY_LOSES) {
            link(sheet, CARRY_LOSES, tree, carry)
        } else {
            link(sheet, CARRY_WINS, carry, tree)
        }
    };
    let (mut roots, mut carry) = (Vec::new(), None);
    for degree in 0..8 {
        let take = |trees: &mut Vec<Node>| {
            trees.iter().position(|tree| tree.degree() == degree).map(|nth| trees.remove(nth))
        };
        let (stays, next) = match (carry, take(&mut own), take(&mut other)) {
            (Some(carry), Some(own), Some(other)) if sheet.says(CARRY_LINKS) => {
                let (stays, links) = if is_pop { (own, other) } else { (other, own) };
                (Some(stays), Some(with_carry(carry, links)))
            }
            (carry, Some(own), Some(other)) => {
                if carry.is_some() {
                    sheet.by(CARRY_STAYS);
                }
                (carry, Some(link(sheet, OWN_WINS, own, other)))
            }
            (Some(carry), Some(tree), None) | (Some(carry), None, Some(tree)) => {
                (None, Some(with_carry(carry, tree)))
            }
            (carry, own, other) => (carry.or(own).or(other), None),
        };
        roots.extend(stays);
        carry = next;
    }
    roots
}

fn meld(sheet: &Question, own: Vec<Node>, other: Vec<Node>) -> Vec<Node> {
    add(sheet, own, other, false)
}

fn remove_root(sheet: &Question, mut heap: Vec<Node>, nth: usize) -> Vec<Node> {
    let children = heap.remove(nth).children;
    add(sheet, heap, children, true)
}

/// Swaps the item at a path upwards for as long as `goes_on` holds of its parent.
fn rise(heap: &mut [Node], path: &[usize], goes_on: impl Fn(&Item) -> bool) {
    for depth in (1..path.len()).rev() {
        let parent = at(heap, &path[..depth]);
        if !goes_on(&parent.item) {
            break;
        }
        std::mem::swap(&mut parent.item, &mut parent.children[path[depth]].item);
    }
}

fn delete(sheet: &Question, mut heap: Vec<Node>, item: &Item) -> Vec<Node> {
    sheet.by(DELETE);
    let path = path(&heap, item).unwrap();
    rise(&mut heap, &path, |_| true);
    remove_root(sheet, heap, path[0])
}

fn change(sheet: &Question, mut heap: Vec<Node>, item: &Item, key: i32) -> Vec<Node> {
    let (new, path) = (Item { key, ..item.clone() }, path(&heap, item).unwrap());
    if sheet.beats(item, &new) {
        sheet.by(WORSE);
        return meld(sheet, delete(sheet, heap, item), vec![Node::new(new)]);
    }
    sheet.by(CHANGE);
    at(&mut heap, &path).item = new.clone();
    rise(&mut heap, &path, |parent| sheet.beats(&new, parent));
    heap
}

pub fn solve(sheet: &Question) -> String {
    let insert = |heap, item| {
        sheet.arrive(&item);
        meld(sheet, heap, vec![Node::new(item)])
    };
    let step = |heap: Vec<Node>, step| match step {
        Step::Insert(item) => insert(heap, item),
        Step::Build(items) => {
            sheet.by(BUILD);
            items.into_iter().fold(Vec::new(), insert)
        }
        Step::Pop => {
            let best = forest::best(sheet, &heap);
            remove_root(sheet, heap, best)
        }
        Step::Delete(item) => delete(sheet, heap, &item),
        Step::Change(item, key) => change(sheet, heap, &item, key),
        Step::Meld => meld(sheet, heap, forest::other_heap(sheet)),
        _ => panic!("cannot do {}", sheet.task()),
    };
    forest::text(&sheet.steps().into_iter().fold(forest::read(sheet, "*before*"), step))
}
