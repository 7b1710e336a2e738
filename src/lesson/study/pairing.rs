//! An answer that is two nodes, which a student picks one after the other, in either order.

use serde::Serialize;
use strum::IntoStaticStr;

use super::Feedback;
use crate::common::sentence::sentence;
use crate::engine::Heap;
use crate::scene::Wording;

/// Whether the two nodes of an answer are swapped or linked.
#[derive(Clone, Copy, IntoStaticStr, Serialize)]
pub enum Pairing {
    Swap,
    Link,
}

impl Pairing {
    /// What the student is told after choosing the first of two nodes: a request for the second.
    pub fn ask_for_partner(self, heap: &Heap, first: usize) -> Feedback {
        let name = Wording::from(heap.setup()).name_of(heap.store.get(first));
        Feedback::info(sentence!("{} {} with which node?", <&str>::from(self), name))
    }
}
