//! One file for each part of the screen. Each draws from what it is given and changes nothing.

pub mod array;
pub mod board;
pub mod code;
pub mod cost;
mod edges;
pub mod header;
pub mod markers;
pub mod prompt;
pub mod side;
pub mod story;
pub mod text;
pub mod tree;
pub mod welcome;

use super::animation::Traffic;
use super::canvas::{Canvas, Vec2};
use super::chip::Chip;
use super::stage::Below;
use crate::scene::motion::{Depiction, Seat};
use crate::scene::{HeapPanel, KeyRole, Look, Mark};

/// The explanation under a forest is centred as if it had this width, so that it does not shift.
const WORKING_WIDTH: usize = 72;

/// A heap to draw in this frame, with the state of the animation of its keys.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub heap: &'a HeapPanel<'a>,
    /// The index of the heap's panel in the scene.
    pub panel: usize,
    pub traffic: &'a Traffic,
}

impl Picture<'_> {
    pub fn draw_below(self, canvas: &mut Canvas<'_>, below: &Below) {
        match below {
            Below::Array(array) => array::draw(canvas, self, array),
            Below::Text(top, lines) => {
                let left = canvas.width().saturating_sub(WORKING_WIDTH) / 2 + 1;
                canvas.column((left, *top), lines, canvas.theme.page);
            }
        }
    }

    /// During a build, draws a legend in the top left corner: shaded subtrees are already heaps.
    pub fn draw_legend(self, canvas: &mut Canvas<'_>) {
        if self.heap.built().is_some() && canvas.width() >= 40 {
            let heaped = Look { mark: Mark::Plain, part: Some(KeyRole::Heaped) };
            let swatch = canvas.theme.shade.to_string().repeat(2);
            let x = canvas.put((1, 0), &swatch, canvas.theme.marking(heaped).key);
            canvas.put((x + 1, 0), "heaps already", canvas.theme.faint);
        }
    }

    /// Draws a key in its node or slot, unless an animation is still moving the key there.
    fn key(self, canvas: &mut Canvas<'_>, picture: Depiction, node: usize, at: Vec2, chip: &Chip) {
        if !self.traffic.is_vacant(Seat { panel: self.panel, picture, node }) {
            chip.draw(canvas, at);
        }
    }
}
