//! The state kept between frames to animate keys from their old positions to their new ones.

use std::collections::HashMap;
use std::mem;

use ratatui::layout::Rect;

use super::board_stage::BoardStage;
use super::canvas::Vec2;
use super::chip::Chip;
use super::stage::Stage;
use crate::common::item::Face;
use crate::lesson::{Travel, TravelDirection};
use crate::scene::application::Diagram;
use crate::scene::motion::{self, Clearance, Depiction, Gait, Pose, Seat, WHOLE_WAY};
use crate::scene::{HeapPanel, Mark, Role};

#[derive(Default)]
pub struct Animator {
    /// Identifies the animation ([`Travel`]) that started from `origin`, so that a new one can be detected.
    number: usize,
    origin: Pose<Chip>,
    /// The key positions of the latest frame, as they will be once its animation has finished.
    on_view: Pose<Chip>,
}

/// The keys that one frame shows in mid-movement, in screen coordinates.
#[derive(Default)]
pub struct Traffic {
    pub flying: Vec<(Vec2, Chip)>,
    /// The nodes and slots that moving keys are heading for, which are drawn empty until the keys arrive.
    vacant: Vec<Seat>,
    gliding: Vec<(Seat, Vec2)>,
    /// The moving nodes of two subtrees that change sides, each with its highlighting and whether it is shown.
    passing: Vec<(Seat, Mark, bool)>,
    /// Whether a key is entering or leaving the heaps.
    pub has_stray: bool,
}

impl Animator {
    /// Records the key positions of the coming frame, and returns the keys still moving towards them.
    pub fn advance(&mut self, pose: Pose<Chip>, travel: Option<(Travel, usize)>) -> Traffic {
        let last = mem::replace(&mut self.on_view, pose);
        let Some((Travel { number, direction, .. }, elapsed)) = travel else {
            return Traffic::default();
        };
        if mem::replace(&mut self.number, number) != number {
            self.origin = last;
        }
        let (travellers, end) = match direction {
            TravelDirection::Forward => (motion::between(&self.origin, &self.on_view, elapsed), 1),
            TravelDirection::Back => {
                (motion::between(&self.on_view, &self.origin, WHOLE_WAY.saturating_sub(elapsed)), 0)
            }
        };
        let mut traffic = Traffic::default();
        for traveller in travellers {
            traffic.has_stray |= traveller.seats.contains(&None);
            match (traveller.seats[end], traveller.gait) {
                (Some(seat), Gait::Glides) => traffic.gliding.push((seat, traveller.at)),
                (Some(seat), Gait::Passes { is_shown }) => {
                    traffic.gliding.push((seat, traveller.at));
                    traffic.passing.push((seat, traveller.look.look.mark, is_shown));
                }
                (seat, _) => {
                    traffic.vacant.extend(seat);
                    traffic.flying.push((traveller.at, traveller.look.in_flight()));
                }
            }
        }
        traffic
    }
}

impl Traffic {
    pub fn is_empty(&self) -> bool {
        self.flying.is_empty() && self.gliding.is_empty()
    }

    pub fn is_vacant(&self, seat: Seat) -> bool {
        self.vacant.contains(&seat)
    }

    /// The nodes of a panel's two subtrees that are changing sides, with their marks and whether they
    /// are shown.
    pub fn passing(&self, panel: usize) -> impl Iterator<Item = (usize, Mark, bool)> {
        let own = self.passing.iter().filter(move |(seat, ..)| seat.panel == panel);
        own.map(|&(seat, mark, is_shown)| (seat.node, mark, is_shown))
    }

    /// The current screen position of each node that is moving, with its edges, in the given panel.
    pub fn gliding(&self, panel: usize) -> HashMap<usize, Vec2> {
        let own = self.gliding.iter().filter(|(seat, _)| seat.panel == panel);
        own.map(|&(seat, at)| (seat.node, at)).collect()
    }
}

/// Collects the screen position of every key in these heap panels. `width` is the screen's width.
pub fn pose(stages: &[(&HeapPanel<'_>, Rect, Stage)], width: usize) -> Pose<Chip> {
    let mut pose = Pose { width, ..Pose::default() };
    for (panel, (heap, area, stage)) in stages.iter().enumerate() {
        pose.add_panel(heap);
        if let Some(tree) = stage.tree.as_ref().filter(|_| heap.role == Role::Acting) {
            // Moving subtrees must stop short of the bottom, to leave a row for the count of any hidden nodes.
            let floor = usize::from(area.bottom()).saturating_sub(tree.depth() + 2);
            pose.clearance = Clearance { node: tree.footprint(), floor };
        }
        let mut add = |picture, node, (x, y): Vec2, chip: Chip| {
            let at = (x + usize::from(area.x), y + usize::from(area.y));
            pose.add(heap, Seat { panel, picture, node }, [at, chip.size()], chip);
        };
        if let Some(tree) = &stage.tree {
            for node in tree.keys() {
                add(Depiction::Tree, node.id, tree.place(node), tree.chip(heap, node.id));
            }
        }
        if let Some(array) = stage.array() {
            for (at, centre) in array.slots() {
                add(Depiction::Array, at, centre, array.chip(heap, at));
            }
        }
    }
    pose
}

/// Adds the positions of the nodes of Huffman trees to `pose`. Adds nothing if the diagram is a graph.
pub fn add_code_trees(
    pose: &mut Pose<Chip>,
    panel: usize,
    diagram: &Diagram,
    area: Rect,
    stage: &BoardStage,
) {
    let newcomers = diagram.joined(1);
    let nodes = diagram.vertices.iter().zip(&stage.blocks).filter(|_| diagram.is_forest());
    for (node, (vertex, block)) in nodes.enumerate() {
        let (x, y) = stage.place(block.centre());
        let at = (x + usize::from(area.x), y + usize::from(area.y));
        let chip = Chip::outside(Face { main: vertex.name.clone(), note: vertex.note.clone() });
        let seat = Seat { panel, picture: Depiction::Code, node };
        pose.add_code_node(seat, &vertex.name, [at, block.size], newcomers.contains(&node), chip);
    }
}
