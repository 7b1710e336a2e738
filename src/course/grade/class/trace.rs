//! Tracing a call of a student's class, with an event for each line that it runs.

use super::Class;
use super::event::TraceEvent;
use super::recipe::ResultPlace;
use crate::common::limits::WATCHED_SLOTS;
use crate::course::grade::call::{CallResult, Container, Crash, MethodCall, StoreKind};
use crate::course::grade::runner::Runner;
use crate::course::grade::subject::{Graded, Timeout, Ungradable};

pub struct Traced {
    /// The array in each event starts at the root, without any unused slot 0.
    pub events: Vec<TraceEvent>,
    pub outcome: Result<CallResult, Crash>,
}

impl Class {
    /// Switches the driver process to tracing. Later calls must be made with [`Class::trace`].
    pub fn prepare_to_trace(&mut self, runner: &Runner) -> Graded<()> {
        self.driver.prepare_to_trace(runner)
    }

    /// Creates a new heap, with a single trace event for the state after the constructor.
    pub fn trace_anew(&mut self, size: &str) -> Graded<Traced> {
        self.start_tracing(size, None)?;
        let outcome = self.make(Timeout::Traced)?;
        Ok(Traced { events: self.take_events(None), outcome })
    }

    /// Traces one call. `last` is the previous call's reply, and `count` how many items this one should leave.
    /// `size` is the path of the field that holds the size, or `*` for every field. Without `most_lines`, only
    /// the state at the end of the call is reported.
    pub fn trace(
        &mut self,
        call: &MethodCall,
        last: Option<&CallResult>,
        count: usize,
        size: &str,
        most_lines: Option<usize>,
    ) -> Graded<Traced> {
        self.start_tracing(size, most_lines)?;
        let outcome = self.perform(call, last, count, Timeout::Traced)?;
        let parameter = match call {
            MethodCall::Build(_) => {
                self.recipe.build.as_ref().map(|build| (build.place, build.is_padded))
            }
            MethodCall::Sort(..) => {
                self.recipe.sort.as_ref().map(|sort| (sort.place, sort.is_padded))
            }
            _ => None,
        };
        let padding = parameter
            .filter(|&(place, _)| place != ResultPlace::Heap)
            .map(|(_, is_padded)| is_padded.into());
        Ok(Traced { events: self.take_events(padding), outcome })
    }

    /// Whether the heap uses a second container, which `rearrange` would leave out of step with the array.
    pub fn keeps_more_than_an_array(&mut self) -> Graded<bool> {
        let is_used = |store: &&Container| store.len > 0 || store.kind == StoreKind::Nodes;
        Ok(self.stores()?.is_none_or(|stores| stores.iter().filter(is_used).count() > 1))
    }

    /// Moves the item at `sources[i]` to slot `i`, counting from the root. None of the student's code runs.
    pub fn rearrange(&mut self, sources: &[usize], size: &str) -> Graded<Traced> {
        self.start_tracing(size, None)?;
        let start = self.recipe.view.as_ref().map_or(0, |view| view.start);
        let slots = (0..start).chain(sources.iter().map(|source| start + source));
        let arguments: Vec<_> = slots.map(|slot| slot.to_string()).collect();
        let outcome = self.ask("<arrange>", &arguments, sources.len(), Timeout::Traced)?;
        Ok(Traced { events: self.take_events(None), outcome })
    }

    fn start_tracing(&mut self, size: &str, most_lines: Option<usize>) -> Graded<()> {
        let lines = most_lines.map_or("", |_| "lines");
        let arguments =
            [&self.recipe.watched, &(WATCHED_SLOTS + 2).to_string(), size, lines].map(String::from);
        // Allow two events a line, since a line's event may be followed by one for a return.
        self.driver.most_events = 2 * most_lines.unwrap_or(WATCHED_SLOTS);
        let answer = self.ask("<trace>", &arguments, 0, Timeout::Traced)?;
        answer
            .map(drop)
            .map_err(|stop| Ungradable(format!("it cannot be traced: {}", stop.in_words())))
    }

    /// Takes the driver's events, with each array starting at the root. `Some(padding)` means that the call
    /// works on its list argument, whose first `padding` slots are skipped, and not on the heap's array.
    fn take_events(&mut self, padding: Option<usize>) -> Vec<TraceEvent> {
        let start = padding.or(self.recipe.view.as_ref().map(|view| view.start)).unwrap_or(0);
        let mut events = std::mem::take(&mut self.driver.events);
        for event in &mut events {
            let slots = if padding.is_some() { event.given.take() } else { event.array.take() };
            let keys = |slots: Vec<_>| {
                slots
                    .into_iter()
                    .skip(start)
                    .map(|slot: Option<i64>| Some(self.priority(slot?)))
                    .collect()
            };
            event.array = slots.map(keys);
            if padding.is_some() {
                event.fields.clear();
            }
        }
        events
    }
}
