//! A tree in plain characters, with a slash over each child, or an X where heap order is broken.

use std::fmt::Write;

use super::figure::Figure;
use crate::common::cells::width;
use crate::engine::timeline::Extent;
use crate::scene::{HeapPanel, Mark, Placed};

pub fn of_panel(panel: &HeapPanel<'_>) -> String {
    of_figure(&Figure::new(panel, Extent::default()))
}

pub(super) fn of_figure(figure: &Figure) -> String {
    if figure.diagram.is_some() {
        return figure.array_text.clone() + "\n";
    }
    let layout = &figure.even_tree;
    if !figure.is_array && !layout.is_binary {
        return outline(figure);
    }
    let widest = figure.nodes.iter().map(|node| width(&node.main)).max();
    let inner = widest.filter(|&cells| cells > 0).unwrap_or(2);
    let centre = |node: &Placed| node.across.of(layout.columns * (inner + 4));
    let mut text = String::new();
    for level in layout.nodes.chunk_by(|a, b| a.level == b.level) {
        let (mut edges, mut keys) = (String::new(), String::new());
        for node in level {
            let parent = node.parent.and_then(|(parent, _)| layout.node(parent));
            if let Some((x, above)) = parent.map(|parent| (centre(node), centre(parent))) {
                let is_broken =
                    figure.node(node.id).is_some_and(|node| node.edge == Some(Mark::Broken));
                let slash = ['/', '|', '\\'][usize::from(x >= above) + usize::from(x > above)];
                let slash = if is_broken { 'X' } else { slash };
                let _ = write!(
                    edges,
                    "{slash:>0$}",
                    ((2 * x + above) / 3 + 1).saturating_sub(edges.len())
                );
            }
            let gap = (centre(node) - inner / 2 - 1).saturating_sub(width(&keys));
            let _ = write!(
                keys,
                "{:gap$}({:^inner$})",
                "",
                figure.node(node.id).map_or("", |node| &node.main)
            );
        }
        text.extend(
            [edges, keys].iter().filter(|row| !row.is_empty()).map(|row| row.clone() + "\n"),
        );
    }
    for node in figure.nodes.iter().filter(|node| !node.markers.is_empty()) {
        let _ = writeln!(text, "{} = {}", node.markers, node.index);
    }
    text
}

/// Draws the trees as an indented outline, since slashes cannot show the parent of each of many children.
fn outline(figure: &Figure) -> String {
    let layout = &figure.even_tree;
    let roots = layout.nodes.iter().filter(|node| node.parent.is_none());
    let mut waiting: Vec<_> = roots.rev().map(|root| (root.id, String::new(), ["", ""])).collect();
    let mut text = String::new();
    while let Some((id, margin, [branch, below])) = waiting.pop() {
        let _ = writeln!(text, "{margin}{branch}{}", figure.node(id).map_or("", |node| &node.main));
        let margin = margin + below;
        let children: Vec<_> = layout.children(id).collect();
        let branches = [["`- ", "   "]].into_iter().chain(std::iter::repeat(["+- ", "|  "]));
        waiting.extend(
            children
                .iter()
                .rev()
                .zip(branches)
                .map(|(child, branch)| (child.id, margin.clone(), branch)),
        );
    }
    text
}
