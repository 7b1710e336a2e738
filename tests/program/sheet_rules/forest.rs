//! Trees with any number of children, as three kinds of heap have them.

use itertools::Itertools;

use super::sheet::{Item, Question, outline_entry};

const FIRST_CHILD: &str =
    "Of two roots that link, the loser becomes the winner's first child, at the left.";
const LAST_CHILD: &str = "the loser of a link becomes the winner's last child.";
const LEFTMOST: &str = "Of equal roots, the leftmost counts as the best.";
pub const WORSE: &str = "A key that gets worse is deleted and then inserted.";
pub const BUILD: &str = "A build inserts from the left.";

pub struct Node {
    pub item: Item,
    pub is_marked: bool,
    pub children: Vec<Node>,
}

impl Node {
    pub fn new(item: Item) -> Self {
        Self { item, is_marked: false, children: Vec::new() }
    }

    pub fn degree(&self) -> usize {
        self.children.len()
    }
}

pub fn read(sheet: &Question, caption: &str) -> Vec<Node> {
    let mut roots: Vec<Node> = Vec::new();
    for (depth, item, is_marked) in sheet.picture(caption).into_iter().map(outline_entry) {
        let siblings = (0..depth).fold(&mut roots, |row, _| &mut row.last_mut().unwrap().children);
        siblings.push(Node { is_marked, ..Node::new(item) });
    }
    roots
}

pub fn other_heap(sheet: &Question) -> Vec<Node> {
    let caption = "*the other heap*";
    sheet.picture(caption).into_iter().for_each(|line| sheet.arrive(&outline_entry(line).1));
    read(sheet, caption)
}

pub fn text(trees: &[Node]) -> String {
    let tree = |node: &Node| {
        let mark = if node.is_marked { "*" } else { "" };
        match node.degree() {
            0 => format!("{}{mark}", node.item),
            _ => format!("{}{mark}({})", node.item, text(&node.children)),
        }
    };
    trees.iter().map(tree).join(" ")
}

/// Which root, which child of that and so on, down to the item.
pub fn path(trees: &[Node], item: &Item) -> Option<Vec<usize>> {
    trees.iter().enumerate().find_map(|(nth, node)| {
        let rest = if node.item == *item { Vec::new() } else { path(&node.children, item)? };
        Some([vec![nth], rest].concat())
    })
}

pub fn at<'a>(trees: &'a mut [Node], path: &[usize]) -> &'a mut Node {
    path[1..].iter().fold(&mut trees[path[0]], |node, &nth| &mut node.children[nth])
}

/// Takes out the subtree at a path that is not a root's.
pub fn cut(trees: &mut [Node], path: &[usize]) -> Node {
    let (&last, parent) = path.split_last().unwrap();
    at(trees, parent).children.remove(last)
}

/// By `tie`, the first of the two wins if they are equal.
pub fn link(sheet: &Question, tie: &'static str, first: Node, second: Node) -> Node {
    let is_first = sheet.wins_by(tie, &first.item, &second.item);
    let (mut winner, mut loser) = if is_first { (first, second) } else { (second, first) };
    loser.is_marked = false;
    if sheet.says(LAST_CHILD) {
        winner.children.push(loser);
    } else {
        sheet.by(FIRST_CHILD);
        winner.children.insert(0, loser);
    }
    winner
}

/// The place of the best tree.
pub fn best(sheet: &Question, trees: &[Node]) -> usize {
    let better = |one: usize, other: usize| {
        if sheet.beats(&trees[other].item, &trees[one].item) { other } else { one }
    };
    let best = (0..trees.len()).fold(0, better);
    for later in trees.iter().skip(best + 1) {
        sheet.on_a_tie(LEFTMOST, &trees[best].item, &later.item);
    }
    best
}
