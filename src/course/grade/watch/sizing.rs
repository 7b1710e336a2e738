//! Working out which slots of a student's array are in the heap, which hold removed keys, and which are unused.

use itertools::{Itertools, iproduct};

use crate::common::limits::WATCHED_SLOTS;
use crate::course::grade::class::event::TraceEvent;
use crate::script::RecordedStep;

pub struct Sizing {
    /// The path of the heap's size field, and its value minus the true number of items. With `None`, the
    /// array's length is the heap's size.
    field: Option<(String, i64)>,
    /// The value, such as 0, in the never-used slots of a fixed-length array.
    filler: Option<i64>,
}

impl Sizing {
    /// Infers the size field and the filler from samples: the state after a call, and the right item count.
    pub fn learn(samples: &[(TraceEvent, usize)]) -> Self {
        let spare = samples
            .iter()
            .rev()
            .find_map(|(event, count)| event.array.as_ref()?.get(count + 1..)?.last());
        let filler = spare.copied().flatten();
        let fields = samples.iter().flat_map(|(event, _)| event.fields.keys().cloned()).unique();
        let fields = iproduct!(fields.collect_vec(), [1, -1, 0]).map(Some);
        let sizings = [None].into_iter().chain(fields).map(|field| Self { field, filler });
        let merit = |sizing: &Self| {
            samples
                .iter()
                .filter(|(event, count)| {
                    sizing.state(event, &RecordedStep::default()).size == *count
                })
                .count()
        };
        // `max_by_key` takes the last of equals, so on a tie a size field wins over the array's length.
        sizings.max_by_key(merit).expect("the array's length is always a candidate")
    }

    pub fn path(&self) -> &str {
        self.field.as_ref().map_or("", |(path, _)| path)
    }

    /// The size field's name, as the student's code spells it, and its value.
    pub fn variable(&self, event: &TraceEvent) -> Option<(String, i64)> {
        let name = self.path().rsplit('.').next()?;
        // Python stores a private `__size` as `_Heap__size`.
        let name = name.find("__").map_or(name, |private| &name[private..]);
        Some((name.into(), *event.fields.get(self.path())?))
    }

    /// A step with only the event's array and heap size, or with those of `before` if the event has no array.
    pub fn state(&self, event: &TraceEvent, before: &RecordedStep) -> RecordedStep {
        let Some(mut array) = event.array.clone() else {
            return RecordedStep {
                array: before.array.clone(),
                size: before.size,
                ..RecordedStep::default()
            };
        };
        let counted = self
            .field
            .as_ref()
            .and_then(|(path, excess)| Some(event.fields.get(path)?.saturating_sub(*excess)));
        let counted = counted.map(|count| usize::try_from(count).unwrap_or(0));
        let is_list = event.fields.is_empty() && self.field.is_some();
        let used =
            array.iter().rposition(|&slot| slot.is_some() && (slot != self.filler || is_list));
        array
            .truncate(used.map_or(0, |last| last + 1).max(counted.unwrap_or(0)).min(WATCHED_SLOTS));
        RecordedStep {
            size: counted.unwrap_or(array.len()).min(array.len()),
            array,
            ..RecordedStep::default()
        }
    }
}
