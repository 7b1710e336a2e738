//! `compare build`: two more heaps, one built bottom-up and one by repeated insertion.

use std::rc::Rc;

use super::task::{Contents, NoOp};
use super::{Arrange, Edit, Engine, Exhibit, Heap, HeapId, Op, Recording, Task};

impl Engine {
    pub(super) fn compare(&mut self, keys: &Rc<Contents>, mut recording: Option<&mut Recording>) {
        let heaps = ["bottom-up", "insertion"].map(|name| {
            let mut heap = Heap::new(keys.setup, Vec::new());
            heap.name = Some(name.into());
            heap
        });
        let first_track = recording.as_deref_mut().map(|recording| recording.track(0));
        self.edit(Edit::Exhibit(Some(Exhibit::Heaps(heaps.into()))), first_track);

        let mut bottom_up = vec![Task::Arrange(Arrange::Load(keys.clone()))];
        bottom_up.extend(
            Op::heapify(keys.setup.method(), keys.items.len(), keys.items.last()).map(Task::Op),
        );
        let mut insertion = vec![Task::NoOp(NoOp::InsertsFollow)];
        insertion.extend(keys.items.iter().cloned().map(Op::Insert).map(Task::Op));

        for (nth, tasks) in (0..).zip([bottom_up, insertion]) {
            let id = HeapId::Exhibit(nth);
            for task in &tasks {
                let track = recording.as_deref_mut().map(|recording| recording.track(nth));
                self.perform_on(id, task, track);
            }
            self.output.print(summary(self.get(id)));
        }
        recording.map(Recording::finish_in_lockstep);
    }
}

/// One heap's result line, such as `bottom-up: [3, 1, 2], 2 compares, 1 swap`.
pub fn summary(heap: &Heap) -> String {
    let name = heap.name.as_deref().unwrap_or_default();
    format!("{name}: {}, {}", heap.store, heap.work().in_words(", "))
}
