//! `.dot`: the tree for Graphviz.

use std::fmt::Write;

use super::Frame;
use super::drawing::Ink;
use super::figure::Figure;
use super::format::{FileLayout, Format};
use super::frame::Limits;
use crate::scene::{Mark, Placed};

pub const FORMAT: Format = Format {
    ending: "dot",
    layout: FileLayout::Single(file),
    limits: Limits { frames: 500, nodes: 1023, steady: false, widths: &[] },
    document: None,
};

fn file(frame: &Frame) -> String {
    let mut dot =
        String::from("graph heap {\n  ordering=out; nodesep=0.15; ranksep=0.35; splines=line;\n");
    dot += "  node [fontname=\"Helvetica\", style=filled, width=0.5, height=0.5, margin=0.02];\n";
    for (figure, prefix) in frame.figures().zip(["n", "m", "o", "p", "q"]) {
        if figure.name.is_empty() {
            tree(&mut dot, figure, prefix);
        } else {
            let _ = writeln!(
                dot,
                "  subgraph cluster_{prefix} {{ label=\"{}\"; fontname=\"Helvetica\"; color=gray;",
                escape(&figure.name)
            );
            tree(&mut dot, figure, prefix);
            dot += "  }\n";
        }
    }
    if !frame.text().is_empty() {
        let lines = escape(&frame.text()).replace(' ', "\u{a0}").replace('\n', "\\l");
        let _ = writeln!(
            dot,
            "  text [shape=plaintext, style=solid, fontname=\"Courier\", label=\"{lines}\\l\"];"
        );
    }
    dot + "}\n"
}

fn tree(dot: &mut String, figure: &Figure, prefix: &str) {
    let mut line = |line: String| _ = writeln!(dot, "  {line};");
    let name = |id: usize| format!("{prefix}{}", figure.node(id).map_or(id, |node| node.index));
    let edge = |child: &Placed| figure.node(child.id)?.edge;
    if figure.nodes.is_empty() {
        line(format!("{prefix} [label=\"empty\", shape=plaintext, style=solid]"));
    }
    for node in &figure.nodes {
        let tag = match node.level {
            Some(level) => format!(", xlabel=\"{level}\""),
            None if !node.markers.is_empty() => format!(", xlabel=\"{}\"", escape(&node.markers)),
            None if figure.is_array || node.tag.is_empty() => String::new(),
            None => format!(", xlabel=\"{}\"", node.tag),
        };
        let label: Vec<_> =
            [&node.main].into_iter().chain(&node.note).map(|text| escape(text)).collect();
        let fill = Ink::from(node.mark).fill;
        line(format!(
            "{} [label=\"{}\", fillcolor=\"#{fill}\", {}{tag}]",
            name(node.id),
            label.join("\\n"),
            pen(node.mark, "filled")
        ));
    }
    for link in figure.diagram.iter().flat_map(|diagram| &diagram.links) {
        let ([from, to], arrow) =
            (link.ends.map(name), if link.is_directed { "forward" } else { "none" });
        line(format!(
            "{from} -- {to} [label=\" {}\", dir={arrow}, {}]",
            link.label,
            pen(link.mark, "solid")
        ));
    }
    for &Placed { id: parent, places, .. } in &figure.tree.nodes {
        if figure.tree.children(parent).next().is_none() {
            continue;
        }
        for child in figure.tree.children(parent).filter(|_| places == 0) {
            let mark = edge(child).unwrap_or(Mark::Plain);
            line(format!("{} -- {} [{}]", name(parent), name(child.id), pen(mark, "solid")));
        }
        // Graphviz has no notion of a left or right child. Invisible nodes stand in for missing children, and
        // one in the middle keeps the parent centred.
        let unseen = |place: &str, weight| {
            let spacer = format!("{}_{place}", name(parent));
            format!(
                "{spacer} [label=\"\", style=invis, width=0.1]; {} -- {spacer} [style=invis, weight={weight}]",
                name(parent)
            )
        };
        for nth in 0..places {
            if 2 * nth == places {
                line(unseen("middle", 10));
            }
            let child =
                figure.tree.children(parent).find(|child| child.parent == Some((parent, nth)));
            line(child.map_or_else(
                || unseen(&nth.to_string(), 1),
                |child| {
                    let style = edge(child).map_or("style=invis".into(), |mark| pen(mark, "solid"));
                    format!("{} -- {} [{style}]", name(parent), name(child.id))
                },
            ));
        }
    }
}

fn pen(mark: Mark, style: &str) -> String {
    let Ink { stroke, weight, is_dashed, .. } = mark.into();
    format!(
        "color=\"#{stroke}\", penwidth={weight}, style=\"{style}{}\"",
        if is_dashed { ",dashed" } else { "" }
    )
}

/// Graphviz reads backslash codes and HTML entities even in a quoted label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
