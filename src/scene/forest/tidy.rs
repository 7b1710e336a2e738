//! A tidy drawing of trees, after Reingold and Tilford: each subtree is drawn by itself, and siblings
//! are pushed together until their outlines nearly touch. The unit is half a column.

use crate::heap::forest::{ParentLink, Side};

/// The least distance between the centres of two neighbouring nodes.
pub const GAP: isize = 2;

/// The offsets of the leftmost and rightmost node of each level, relative to the subtree's root.
type Contour = Vec<(isize, isize)>;

/// Each node's horizontal offset from the root of its tree.
///
/// In a binary tree a parent is centred between its children. In other trees it is placed over its last
/// child, so that adding a new first child moves no other node.
pub fn tidy(links: &[ParentLink], is_binary: bool) -> Vec<isize> {
    let mut children = vec![Vec::new(); links.len()];
    for (node, link) in links.iter().enumerate() {
        link.parent.into_iter().for_each(|parent| children[parent].push(node));
    }
    let mut outlines: Vec<Contour> = vec![Vec::new(); links.len()];
    let mut offsets = vec![0; links.len()];
    for (node, children) in children.iter().enumerate().rev() {
        let mut outline = Contour::new();
        for &child in children {
            offsets[child] = add_on_the_right(&mut outline, &outlines[child], is_binary);
        }
        let middle = match children[..] {
            [] => 0,
            [only] if is_binary => {
                if links[only].side == Side::Left {
                    1
                } else {
                    -1
                }
            }
            [.., last] => offsets[last] / if is_binary { 2 } else { 1 },
        };
        for &child in children {
            offsets[child] -= middle;
        }
        let below = outline.iter().map(|&(left, right)| (left - middle, right - middle));
        // Edges may run sideways on the parent's own row, so reserve that row out to its first and last child.
        // A binary tree reserves half a column less on each side, since its edges are short.
        let slack = isize::from(is_binary);
        let reach = |child: Option<&usize>| child.map_or(0, |&child| offsets[child]);
        let own =
            ((reach(children.first()) + slack).min(0), (reach(children.last()) - slack).max(0));
        outlines[node] = [own].into_iter().chain(below).collect();
    }
    for (node, link) in links.iter().enumerate() {
        if let Some(parent) = link.parent {
            offsets[node] += offsets[parent];
        }
    }
    offsets
}

/// Adds `subtree` to the right of `outline` and returns its offset. `is_even` rounds the offset up to an even
/// number, so that a parent midway between two children gets a whole number.
fn add_on_the_right(outline: &mut Contour, subtree: &Contour, is_even: bool) -> isize {
    let needs = outline.iter().zip(subtree).map(|((_, right), (left, _))| right - left + GAP);
    let least = needs.max().unwrap_or(0);
    let place = if is_even { least + least % 2 } else { least };
    for (level, &(left, right)) in subtree.iter().enumerate() {
        match outline.get_mut(level) {
            Some(ends) => ends.1 = right + place,
            None => outline.push((left + place, right + place)),
        }
    }
    place
}
