//! Leftist and skew heaps.

use super::forest::WORSE;
use super::sheet::{Item, Question, Step, circles};

const MELD: &str = "A meld merges the two right paths until one runs out";
const POP: &str = "a pop melds the root's children.";
const DELETE: &str = "A delete puts that meld in the node's place.";
const BUILD: &str = "A build keeps a queue of trees. It melds the first two and puts the result at \
    the back, until one is left.";
const LEFTIST: &str = "Children swap only where that would fail.";
const SKEW: &str = "They swap only at a root that wins a comparison, and not in what is left over.";
const WHOLE_PATH: &str = "They swap all along the new right path, but for its last node.";
const ABOVE: &str = "They also swap above a deleted or cut node, wherever that is needed.";
const EMPTY: &str = "A meld with an empty tree swaps nothing.";
const CHANGE: &str =
    "If a changed key beats its parent, its subtree is cut off and melded with the heap.";
const FIRST_TREE: &str =
    "The first tree of a meld is this heap, the left child, or the front of the queue.";
const NEW_IS_FIRST: &str = "But in an insert the new node is the first tree.";
const FIRST_WINS: &str = "Of two equal roots, the first tree's wins. Further down, a tie goes to \
    the tree that won the comparison before.";
const SECOND_WINS: &str = "Of two equal roots, the second tree's wins. Further down, a tie goes to \
    the tree that lost the comparison before.";

type Tree = Option<Box<Node>>;

struct Node {
    item: Item,
    left: Tree,
    right: Tree,
}

fn leaf(item: Item) -> Node {
    Node { item, left: None, right: None }
}

/// The rows of a picture are by turns nodes and the edges down to the next nodes.
fn read(rows: &[&str], nth: usize) -> Tree {
    let nodes = circles(rows.first()?);
    let mut node = Box::new(leaf(nodes[nth].1.clone()));
    let edges = rows.get(1).unwrap_or(&"").match_indices(['/', '\\']);
    for (child, (column, edge)) in edges.enumerate() {
        if edge == "/" && nodes.iter().position(|it| it.0 >= column) == Some(nth) {
            node.left = read(&rows[2..], child);
        } else if edge == "\\" && nodes.iter().rposition(|it| it.0 <= column) == Some(nth) {
            node.right = read(&rows[2..], child);
        }
    }
    Some(node)
}

fn text(tree: &Tree) -> String {
    match tree.as_deref() {
        None => "-".into(),
        Some(Node { item, left: None, right: None }) => item.to_string(),
        Some(Node { item, left, right }) => format!("{item}({} {})", text(left), text(right)),
    }
}

fn null_path(tree: &Tree) -> usize {
    tree.as_ref().map_or(0, |node| 1 + null_path(&node.left).min(null_path(&node.right)))
}

fn arrive(sheet: &Question, tree: &Tree) {
    if let Some(node) = tree {
        sheet.arrive(&node.item);
        arrive(sheet, &node.left);
        arrive(sheet, &node.right);
    }
}

fn restore(node: &mut Node) {
    if null_path(&node.left) < null_path(&node.right) {
        std::mem::swap(&mut node.left, &mut node.right);
    }
}

fn meld(sheet: &Question, first: Tree, second: Tree) -> Tree {
    if first.is_none() || second.is_none() {
        if sheet.prints(WHOLE_PATH) && first.iter().chain(&second).any(|it| it.right.is_some()) {
            sheet.by(EMPTY);
        }
        return first.or(second);
    }
    merge(sheet, first, second)
}

/// Below the roots, `first` is what is left of the tree that won the comparison before.
fn merge(sheet: &Question, first: Tree, second: Tree) -> Tree {
    sheet.by(MELD);
    let (mut top, rest) = match (first, second) {
        (Some(first), Some(second)) => {
            sheet.on_a_tie(FIRST_TREE, &first.item, &second.item);
            let is_first = if sheet.says(SECOND_WINS) {
                sheet.beats(&first.item, &second.item)
            } else {
                sheet.wins_by(FIRST_WINS, &first.item, &second.item)
            };
            let (mut winner, loser) = if is_first { (first, second) } else { (second, first) };
            let rest = merge(sheet, winner.right.take(), Some(loser));
            (winner, rest)
        }
        (first, second) => {
            let mut left_over = first.or(second)?;
            if left_over.right.is_none() || !sheet.says(WHOLE_PATH) {
                return Some(left_over);
            }
            let rest = merge(sheet, left_over.right.take(), None);
            (left_over, rest)
        }
    };
    top.right = rest;
    if sheet.says(SKEW) || sheet.says(WHOLE_PATH) {
        std::mem::swap(&mut top.left, &mut top.right);
    } else {
        sheet.by(LEFTIST);
        restore(&mut top);
    }
    Some(top)
}

/// Takes out the subtree of an item, and leaves in its place what `fill` makes of it.
fn replace(sheet: &Question, tree: Tree, item: &Item, fill: &mut dyn FnMut(Node) -> Tree) -> Tree {
    let mut node = tree?;
    if node.item == *item {
        return fill(*node);
    }
    node.left = replace(sheet, node.left.take(), item, fill);
    node.right = replace(sheet, node.right.take(), item, fill);
    if sheet.prints(LEFTIST) {
        sheet.by(ABOVE);
        restore(&mut node);
    }
    Some(node)
}

fn delete(sheet: &Question, tree: Tree, item: &Item) -> Tree {
    sheet.by(DELETE);
    replace(sheet, tree, item, &mut |node| meld(sheet, node.left, node.right))
}

fn insert(sheet: &Question, tree: Tree, item: Item) -> Tree {
    let new = Some(leaf(item).into());
    if sheet.says(NEW_IS_FIRST) { meld(sheet, new, tree) } else { meld(sheet, tree, new) }
}

fn parent_of(node: &Node, item: &Item) -> Option<Item> {
    let mut children = node.left.iter().chain(&node.right);
    children
        .find_map(|it| if it.item == *item { Some(node.item.clone()) } else { parent_of(it, item) })
}

fn change(sheet: &Question, tree: Tree, item: &Item, key: i32) -> Tree {
    let new = Item { key, ..item.clone() };
    if sheet.beats(item, &new) {
        sheet.by(WORSE);
        return insert(sheet, delete(sheet, tree, item), new);
    }
    sheet.by(CHANGE);
    let is_cut = parent_of(tree.as_ref()?, item).is_some_and(|parent| sheet.beats(&new, &parent));
    let mut cut_off = None;
    let rest = replace(sheet, tree, item, &mut |node| {
        cut_off = Some(Box::new(Node { item: new.clone(), ..node }));
        cut_off.take_if(|_| !is_cut)
    });
    if is_cut { meld(sheet, rest, cut_off) } else { rest }
}

fn build(sheet: &Question, items: Vec<Item>) -> Tree {
    sheet.by(BUILD);
    for item in &items {
        sheet.arrive(item);
    }
    let mut queue: Vec<Tree> = items.into_iter().map(|item| Some(leaf(item).into())).collect();
    while queue.len() > 1 {
        let melded = meld(sheet, queue.remove(0), queue.remove(0));
        queue.push(melded);
    }
    queue.remove(0)
}

pub fn solve(sheet: &Question) -> String {
    let step = |tree: Tree, step| match step {
        Step::Insert(item) => {
            sheet.arrive(&item);
            insert(sheet, tree, item)
        }
        Step::Build(items) => build(sheet, items),
        Step::Pop => {
            sheet.by(POP);
            tree.and_then(|root| meld(sheet, root.left, root.right))
        }
        Step::Delete(item) => delete(sheet, tree, &item),
        Step::Change(item, key) => change(sheet, tree, &item, key),
        Step::Meld => {
            let other = read(&sheet.picture("*the other heap*"), 0);
            arrive(sheet, &other);
            meld(sheet, tree, other)
        }
        _ => panic!("cannot do {}", sheet.task()),
    };
    text(&sheet.steps().into_iter().fold(read(&sheet.picture("*before*"), 0), step))
}
