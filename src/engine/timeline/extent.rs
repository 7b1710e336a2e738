//! How much room a heap will need, known ahead so that no node has to move.

use std::rc::Rc;

use crate::common::cells::width;
use crate::common::item::Item;
use crate::engine::{Arrange, Engine, Heap, MeldSource, Op, ResetReason, Setup, Task};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// The number of nodes, or of slots in the array.
    pub len: usize,
    /// The width in terminal cells of the widest text drawn inside a node.
    pub main: usize,
    /// The width of the widest label drawn under a node; 0 if there are none.
    pub note: usize,
}

impl Extent {
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>, setup: Setup) -> Self {
        let (len, widest) = items.into_iter().fold((0, Self::default()), |(len, widest), item| {
            let face = setup.face(item, false);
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

    /// The extent after one more task. `heap` is the heap as it was at the start of the line.
    fn after(self, task: &Task, setup: &mut Setup, heap: &Heap, engine: &Engine) -> Self {
        let before = *setup;
        match task {
            &Task::Arrange(Arrange::Reset(new, _) | Arrange::Add(new, _)) => {
                *setup = new;
                Self::default()
            }
            Task::Arrange(Arrange::Load(contents)) => {
                *setup = contents.setup;
                Self::of(&contents.items, contents.setup)
            }
            &Task::Arrange(Arrange::Configure(new, _)) => {
                *setup = new;
                // `fifo` is the only setting that changes how an item is drawn: it adds the arrival number.
                if new.settings().fifo == before.settings().fifo {
                    self
                } else {
                    Self::of(heap.store.items(), new)
                }
            }
            Task::Op(Op::Meld(newcomer)) => {
                let other = match newcomer {
                    &MeldSource::Named(nth) => &engine.heaps()[nth],
                    MeldSource::Written(other) => other,
                };
                self.union(Self::of(other.store.items(), before))
                    .with_len(self.len + other.store.len())
            }
            Task::Event(_) => task.starts().map_or(self, |run| {
                *setup = run.setup;
                Self::default()
            }),
            Task::Ran(line) => self.union(Self::of(&line.items, before)),
            Task::Op(Op::SetAside) => self.with_len(self.len - 1),
            _ => {
                let grows = matches!(task, Task::Op(Op::Insert(_) | Op::Append(_)));
                self.union(Self::of(task.newcomer(), before))
                    .with_len(self.len + usize::from(grows))
            }
        }
    }

    pub fn with_len(self, len: usize) -> Self {
        Self { len, ..self }
    }
}

/// The space to reserve for each heap during one script line. A boxed slice, since every line stores one.
#[derive(Clone, Default)]
pub(super) struct Extents(Box<[HeapExtent]>);

#[derive(Clone)]
struct HeapExtent {
    name: Option<Rc<str>>,
    extent: Extent,
    /// Whether the line has an operation for this heap.
    is_used: bool,
}

impl Extents {
    pub fn measured(heap: &Heap) -> Self {
        let extent = Extent::of(heap.store.items(), heap.setup());
        Self([HeapExtent { name: heap.name.clone(), extent, is_used: false }].into())
    }

    pub fn of(&self, heap: &Heap) -> Extent {
        self.0.iter().find(|it| it.name == heap.name).map(|it| it.extent).unwrap_or_default()
    }

    pub fn works_on(&self, heap: &Heap) -> bool {
        self.0.iter().any(|it| it.is_used && it.name == heap.name)
    }

    pub fn largest(&self) -> usize {
        self.0.iter().map(|it| it.extent.len).max().unwrap_or(0)
    }

    /// The space needed by a line whose tasks are about to run, given that of the line before. Items already in
    /// the heap are not measured again, so this costs no more than the tasks.
    pub fn during(&self, engine: &Engine, tasks: &[Task]) -> Self {
        let room = |(nth, heap): (usize, &Heap)| {
            let (mut setup, start) = (heap.setup(), self.of(heap).with_len(heap.store.slots()));
            let own = tasks
                .iter()
                .scan(engine.current(), |current, task| {
                    Some(match task {
                        Task::Within(other, task) => (*other == nth).then_some(&**task),
                        Task::Arrange(Arrange::Add(_, name)) => {
                            (engine.position(name) == Some(nth)).then_some(task)
                        }
                        &Task::Arrange(Arrange::Turn { heap, .. }) => {
                            *current = heap;
                            None
                        }
                        _ => (*current == nth).then_some(task),
                    })
                })
                .flatten();
            // An algorithm pops between its inserts, so use its peak size and not the count of inserts.
            let most = own.clone().find_map(Task::starts).map(|run| run.most_items);
            let is_used = own.clone().any(|task| matches!(task, Task::Op(_)));
            let extent =
                own.fold(start, |extent, task| extent.after(task, &mut setup, heap, engine));
            let extent = extent.with_len(most.unwrap_or(extent.len));
            HeapExtent { name: heap.name.clone(), extent, is_used }
        };
        let starts_afresh =
            matches!(tasks.first(), Some(Task::Arrange(Arrange::Reset(_, ResetReason::New))));
        let heaps = if starts_afresh { &[] } else { engine.heaps() };
        Self(heaps.iter().enumerate().map(room).collect())
    }
}
