//! How much room a heap will need, known ahead so that no node has to move.

use crate::engine::{Heap, Setup, Task};
use crate::item::Item;
use crate::text::width;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Slots of the array.
    pub len: usize,
    /// The widest first line of a face, in cells.
    pub main: usize,
    /// The widest second line; 0 if there are none.
    pub note: usize,
}

impl Extent {
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>, setup: Setup) -> Self {
        let (len, widest) = items.into_iter().fold((0, Self::default()), |(len, widest), item| {
            let face = setup.face(item);
            (
                len + 1,
                widest.union(Self { len: 0, main: width(&face.main), note: width(&face.note) }),
            )
        });
        Self { len, ..widest }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            len: self.len.max(other.len),
            main: self.main.max(other.main),
            note: self.note.max(other.note),
        }
    }

    /// The room for a line whose tasks are about to run, where `self` was that of the line before.
    /// The items already there are not looked at, so this costs no more than the tasks.
    pub(super) fn during(self, heap: &Heap, tasks: &[Task]) -> Self {
        let mut setup = heap.setup();
        let mut extent = Self { len: heap.array.array().len(), ..self };
        for task in tasks {
            match task {
                &Task::Reset(new, _) => (setup, extent) = (new, Self::default()),
                Task::Load(contents) => {
                    (setup, extent) = (contents.setup, Self::of(&contents.items, contents.setup));
                }
                // Of all that can be set, only arrival numbers change how an item is drawn.
                &Task::Configure(new, _) if new.settings().fifo == setup.settings().fifo => {
                    setup = new;
                }
                &Task::Configure(new, _) => {
                    (setup, extent) = (new, Self::of(heap.array.array(), new));
                }
                _ => extent = extent.union(Self::of(task.newcomer(), setup)).with_len(extent.len),
            }
            extent.len += usize::from(matches!(task, Task::Insert(_) | Task::Append(_)));
        }
        extent
    }

    pub fn with_len(self, len: usize) -> Self {
        Self { len, ..self }
    }
}
