//! The layout of a forest's trees. During an operation a tree stays in place unless another needs its space.
//! The gaps between trees close when the operation ends.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::moved_roots;
use super::tidy::{GAP, tidy};
use crate::common::item::ItemForest;
use crate::engine::Moment;
use crate::heap::forest::{ForestStep, ParentLink, Side, Visit};
use crate::scene::layout::Across;
use crate::scene::{Fold, Layout, Placed};

/// Limits on nodes and steps for holding trees still during an operation, which replays it for every frame.
const STEADY_NODES: usize = 64;
const STEADY_STEPS: usize = 400;

/// The nodes to draw, each parent before its children.
pub struct Drawn {
    nodes: Vec<Placed>,
    /// The parent and side of each entry of `nodes`. A parent is given as an index into `nodes`.
    links: Vec<ParentLink>,
    is_binary: bool,
}

/// The nodes to draw, with their horizontal positions in half columns from the middle.
struct Arrangement {
    drawn: Drawn,
    places: Vec<isize>,
    /// The width of the forest, in half columns, with no extra gaps between its trees.
    packed: isize,
}

/// A bounding box around the nodes of a forest, at one step or over several.
#[derive(Clone, Copy, Default)]
struct Bounds {
    left: isize,
    right: isize,
    levels: usize,
}

impl Drawn {
    /// Attaches each shown node, and one count for each run of hidden nodes, to its nearest shown ancestor.
    pub fn of(forest: &ItemForest, is_shown: impl Fn(usize) -> bool) -> Self {
        let (shape, is_binary) = (forest.shape(), forest.kind().has_sides());
        let mut drawn = Self { nodes: Vec::new(), links: Vec::new(), is_binary };
        let (mut ancestors, mut count) = (Vec::new(), None);
        for visit in shape.walk(shape.first_root()) {
            let owner = ancestors.last().copied();
            let mut add = |node, fold| drawn.add(node, fold, owner, shape.side(node));
            match visit {
                Visit::Enter(node) if is_shown(node) => {
                    let skips = shape.parent(node).is_some_and(|parent| !is_shown(parent));
                    ancestors.push(add(node, if skips { Fold::Above } else { Fold::None }));
                    count = None;
                }
                Visit::Leave(node) if is_shown(node) => {
                    ancestors.pop();
                    count = None;
                }
                Visit::Enter(node) => {
                    let nth = *count.get_or_insert_with(|| add(node, Fold::Count));
                    drawn.nodes[nth].hidden += 1;
                }
                Visit::Leave(_) => {}
            }
        }
        drawn
    }

    fn add(&mut self, id: usize, fold: Fold, parent: Option<usize>, side: Side) -> usize {
        let level = parent.map_or(0, |parent| self.nodes[parent].level + 1);
        self.nodes.push(Placed { id, level, fold, ..Placed::default() });
        self.links.push(ParentLink { parent, side, is_marked: false });
        self.nodes.len() - 1
    }

    /// Lays the trees out side by side. A tree that would reach past `columns` starts a new row underneath.
    pub fn in_rows(self, columns: usize) -> Layout {
        let mut arrangement = self.arrange(&HashMap::new());
        let (mut left, mut top, mut floor) = (arrangement.bounds().left, 0, 0);
        for tree in arrangement.drawn.trees() {
            let places = &mut arrangement.places[tree.clone()];
            let (first, last) = places.iter().copied().minmax().into_option().unwrap_or_default();
            if last.abs_diff(left).div_ceil(2) >= columns {
                (left, top) = (first, floor);
            }
            for (place, node) in places.iter_mut().zip(&mut arrangement.drawn.nodes[tree]) {
                (*place, node.level) = (*place - left, node.level + top);
                floor = floor.max(node.level + 1);
            }
        }
        arrangement.within(arrangement.bounds())
    }

    /// The range of `nodes` that each tree takes up.
    fn trees(&self) -> Vec<Range<usize>> {
        let roots = self.links.iter().positions(|link| link.parent.is_none());
        roots.chain([self.links.len()]).tuple_windows().map(|(root, next)| root..next).collect()
    }

    /// Positions the trees so that most nodes stay where `before` has them, or centred if it is empty.
    fn arrange(self, before: &HashMap<usize, isize>) -> Arrangement {
        let mut places = tidy(&self.links, self.is_binary);
        let trees = self.trees();
        let (gap, mut end) = (GAP + isize::from(self.is_binary), None);
        for tree in &trees {
            let tree = &mut places[tree.clone()];
            let shift = end.map_or(0, |end| end + gap) - tree.iter().min().unwrap_or(&0);
            for place in tree.iter_mut() {
                *place += shift;
            }
            end = tree.iter().max().copied();
        }
        let wish = |tree: &Range<usize>| {
            let shifts = tree
                .clone()
                .filter_map(|nth| Some(before.get(&self.nodes[nth].id)? - places[nth]))
                .collect_vec();
            let votes = |shift: &&isize| shifts.iter().filter(|other| other == shift).count();
            shifts.iter().rev().max_by_key(votes).map(|&shift| (shift, shifts.len()))
        };
        let shifts = settle(&trees.iter().map(wish).collect_vec(), -end.unwrap_or(0) / 2);
        for (tree, shift) in trees.into_iter().zip(shifts) {
            places[tree].iter_mut().for_each(|place| *place += shift);
        }
        Arrangement { drawn: self, places, packed: end.unwrap_or(0) }
    }
}

/// How far each tree shifts from its packed position. `wishes` has each tree's preferred shift and a weight.
/// To avoid overlap, no tree shifts less than its left neighbour; in a conflict the greater weight wins.
fn settle(wishes: &[Option<(isize, usize)>], otherwise: isize) -> Vec<isize> {
    let mut shift = wishes.iter().flatten().next().map_or(otherwise, |&(shift, _)| shift);
    let mut runs: Vec<(isize, usize, usize)> = Vec::new();
    for wish in wishes {
        let (own, mut weight) = wish.unwrap_or((shift, 0));
        let mut trees = 1;
        shift = own;
        while let Some((other, other_weight, others)) = runs.pop_if(|run| run.0 > shift) {
            shift = if other_weight >= weight { other } else { shift };
            (weight, trees) = (weight + other_weight, trees + others);
        }
        runs.push((shift, weight, trees));
    }
    runs.into_iter().flat_map(|(shift, _, trees)| std::iter::repeat_n(shift, trees)).collect()
}

impl Arrangement {
    fn bounds(&self) -> Bounds {
        let (left, right) = self.places.iter().copied().minmax().into_option().unwrap_or_default();
        Bounds {
            left,
            right,
            levels: self.drawn.nodes.iter().map(|node| node.level + 1).max().unwrap_or(1),
        }
    }

    fn within(&self, bounds: Bounds) -> Layout {
        let columns = bounds.right.abs_diff(bounds.left).div_ceil(2) + 1;
        let Drawn { ref nodes, ref links, is_binary } = self.drawn;
        let placed =
            nodes.iter().zip(links).zip(&self.places).map(|((node, link), place)| Placed {
                across: Across(place.abs_diff(bounds.left) + 1, 2 * columns),
                peers: columns,
                parent: link
                    .parent
                    .map(|parent| (nodes[parent].id, usize::from(link.side == Side::Right))),
                places: if is_binary { 2 } else { 0 },
                ..*node
            });
        let nodes = placed.sorted_by_key(|node| node.level).collect();
        Layout {
            nodes,
            levels: bounds.levels,
            columns,
            top: Across(1, 2),
            is_binary,
            path: Vec::new(),
        }
    }
}

impl Bounds {
    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            levels: self.levels.max(other.levels),
        }
    }

    /// Widens the bounds to be symmetric about 0, so that the centre stays put between operations.
    fn centred(self) -> Self {
        let right = self.right.max(-self.left);
        Self { left: -right, right, ..self }
    }
}

/// Three layouts of the whole forest, from the one that moves nodes least between steps to the narrowest.
pub fn layouts(forest: &ItemForest, moment: Option<Moment<'_>>) -> [Layout; 3] {
    let packed = Drawn::of(forest, |_| true).arrange(&HashMap::new());
    let is_short = |moment: &Moment<'_>| {
        forest.len() <= STEADY_NODES && (1..=STEADY_STEPS).contains(&moment.steps.len())
    };
    let series = moment.filter(is_short).map(|moment| (arrangements(&moment), moment.cursor));
    let (now, bounds) = match &series {
        Some((arrangements, cursor)) => (
            &arrangements[*cursor],
            arrangements.iter().map(Arrangement::bounds).fold(Bounds::default(), Bounds::union),
        ),
        None => (&packed, packed.bounds()),
    };
    // Even the narrowest layout is as wide as the operation's widest step, so that nodes keep their size.
    let all = series.iter().flat_map(|(arrangements, _)| arrangements);
    let widest = all.map(|arrangement| arrangement.packed).fold(packed.packed, isize::max);
    let narrowest = Bounds { left: -widest / 2, right: widest - widest / 2, ..bounds };
    [now.within(bounds.centred()), now.within(bounds), packed.within(narrowest)]
}

/// Replays the current operation, and returns the positions of the nodes after each of its steps.
fn arrangements(moment: &Moment<'_>) -> Vec<Arrangement> {
    let (mut arrangements, mut before) = (Vec::new(), HashMap::new());
    moment.replay(|forest, step| {
        let shape = forest.shape();
        match step {
            None | Some(ForestStep::Arrive { .. } | ForestStep::Done) => before.clear(),
            Some(step) => {
                for node in moved_roots(shape, step).iter().flat_map(|&root| shape.subtree(root)) {
                    before.remove(&node);
                }
            }
        }
        let arrangement = Drawn::of(forest, |_| true).arrange(&before);
        let nodes = arrangement.drawn.nodes.iter().map(|node| node.id);
        before = nodes.zip(arrangement.places.iter().copied()).collect();
        arrangements.extend(step.map(|_| arrangement));
    });
    arrangements
}
