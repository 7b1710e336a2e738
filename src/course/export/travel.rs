//! An in-between picture of an animation, with the keys part way along the paths from `scene/motion`.

use std::collections::HashMap;

use maud::html;

use super::composition::Composition;
use super::drawing::Element;
use super::figure::{Figure, FigureNode};
use super::metrics::{Coordinates, Metrics};
use super::part::{Part, PartBody};
use super::{Frame, svg};
use crate::scene::motion::{self, Clearance, Depiction, Gait, Occupant, Pose, Seat, Traveller};
use crate::scene::{Mark, Role};

/// How far to the side of its slot, in pixels, a new key appears before it moves in.
const RUN_UP: usize = 80;
/// The smallest gap, in pixels, between a moving key and any other.
const GAP: usize = 4;

/// The text, size and style needed to draw a key while it moves.
struct KeyShape<'a> {
    node: &'a FigureNode,
    size: Coordinates,
    is_round: bool,
    metrics: Metrics,
}

/// The SVG at `time` thousandths of the way from `earlier` to `later`. `None` if no key moves.
pub fn between(
    composition: &Composition,
    [earlier, later]: [&Frame; 2],
    time: usize,
) -> Option<String> {
    let poses = [earlier, later].map(|frame| pose(composition, &composition.parts(frame)));
    let travellers = motion::between(&poses[0], &poses[1], time);
    if travellers.is_empty() {
        return None;
    }
    // An empty node is drawn in a slot while its key is still moving towards it.
    let vacant = FigureNode { mark: Mark::Hole, ..FigureNode::default() };
    let mut parts = composition.parts(later);
    for (panel, part) in parts.iter_mut().enumerate() {
        displace(part, panel, &travellers, &vacant);
    }
    let flying = travellers.iter().filter(|it| it.gait == Gait::Flies).map(|traveller| {
        let KeyShape { node, size, is_round, metrics } = *traveller.look;
        let centre = on_canvas(traveller.at, size);
        svg::element(&Element::Item { centre, size, is_round, node }, metrics, composition.palette)
    });
    Some(composition.file(later, &parts, &html! { @for key in flying { (key) } }))
}

/// Moves a shape's centre, if necessary, so that the shape does not cross the picture's left or top edge.
fn on_canvas((x, y): Coordinates, (width, height): Coordinates) -> Coordinates {
    (x.max(width / 2), y.max(height / 2))
}

fn depiction(figure: &Figure, is_round: bool) -> Depiction {
    match figure.diagram {
        Some(_) => Depiction::Code,
        None if is_round => Depiction::Tree,
        None => Depiction::Array,
    }
}

fn pose<'a>(composition: &Composition, parts: &[Part<'a>]) -> Pose<KeyShape<'a>> {
    let mut pose = Pose { width: composition.size.0, run_up: RUN_UP, ..Pose::default() };
    for (panel, part) in parts.iter().enumerate() {
        let PartBody::Figure(figure, drawing) = &part.body else { continue };
        let (is_exhibit, is_linked) = (figure.role == Role::Exhibit, !figure.is_array);
        let newcomers = figure.diagram.as_ref().map(|diagram| diagram.joined(1));
        if newcomers.is_none() {
            pose.exhibits.push(is_exhibit);
            pose.keys += figure.nodes.iter().filter(|node| node.arrival.is_some()).count();
        }
        for shape in drawing.all() {
            let &Element::Item { centre, size, is_round, node } = shape else { continue };
            let Some(arrival) = node.arrival else { continue };
            let seat = Seat { panel, picture: depiction(figure, is_round), node: node.id };
            let footprint = (size.0 + GAP, size.1 + GAP);
            let place = [(part.at.0 + centre.0, part.at.1 + centre.1), footprint];
            let look = KeyShape { node, size, is_round, metrics: drawing.metrics };
            if let Some(newcomers) = &newcomers {
                pose.add_code_node(seat, &node.text, place, newcomers.contains(&node.id), look);
                continue;
            }
            if figure.role == Role::Acting && is_round {
                let floor = composition.size.1.saturating_sub(size.1 / 2);
                pose.clearance = Clearance { node: footprint, floor };
            }
            let (text, mark) = (&node.text, node.mark);
            let occupant = Occupant { arrival, text, is_exhibit, is_linked, mark };
            pose.add_occupant(occupant, seat, place, look);
        }
    }
    pose
}

/// Moves each node that travels with its edges and labels. Where only a key travels, empties its target node.
fn displace<'a>(
    part: &mut Part<'a>,
    panel: usize,
    travellers: &[Traveller<'_, KeyShape<'_>>],
    vacant: &'a FigureNode,
) {
    let PartBody::Figure(figure, drawing) = &mut part.body else { return };
    let bound_for = |picture, node| {
        travellers.iter().find(|it| it.seats[1] == Some(Seat { panel, picture, node }))
    };
    let tree = depiction(figure, true);
    let gait = |node| bound_for(tree, node).map(|traveller| traveller.gait);
    let is_left_out = |node| gait(node) == Some(Gait::Passes { is_shown: false });
    let is_passing = |node| matches!(gait(node), Some(Gait::Passes { .. }));
    drawing.shapes.retain(|shape| match *shape {
        Element::Item { node: &FigureNode { id, .. }, .. }
        | Element::Label { node: Some(id), .. } => !is_left_out(id),
        Element::Edge { nodes: Some([child, parent]), .. } => {
            !is_left_out(child) && is_passing(child) == is_passing(parent)
        }
        _ => true,
    });
    // A node may move in from another panel, so convert the shapes to coordinates in the whole picture.
    let (left, top) = std::mem::take(&mut part.at);
    let mut ways = HashMap::new();
    for shape in drawing.shapes.iter_mut().chain(&mut drawing.under) {
        shape.points().for_each(|point| *point = (left + point.0, top + point.1));
        let Element::Item { centre, size, is_round, node } = shape else { continue };
        match bound_for(depiction(figure, *is_round), node.id) {
            Some(Traveller { gait: Gait::Flies, .. }) => *node = vacant,
            Some(traveller) => {
                ways.insert(node.id, [*centre, on_canvas(traveller.at, *size)]);
                *centre = on_canvas(traveller.at, *size);
            }
            None => {}
        }
    }
    let follow = |point: &mut Coordinates, node: usize| {
        if let Some([rest, now]) = ways.get(&node) {
            *point = (
                (point.0 + now.0).saturating_sub(rest.0),
                (point.1 + now.1).saturating_sub(rest.1),
            );
        }
    };
    for shape in &mut drawing.shapes {
        match shape {
            Element::Edge { ends, nodes: Some(nodes), .. } => {
                ends.iter_mut().zip(*nodes).for_each(|(end, node)| follow(end, node));
            }
            Element::Label { centre, node: Some(node), .. } => follow(centre, *node),
            _ => {}
        }
    }
}
