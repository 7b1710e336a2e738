//! Running a whole lesson without displaying it, to find the lines that fail.

use super::study;
use crate::common::limits::SCREEN_NODES;
use crate::engine::timeline::Timeline;
use crate::engine::{Engine, Plan};
use crate::script::ScriptError;

#[derive(Clone)]
pub struct FailedLine {
    /// The line's index in the timeline.
    pub nth: usize,
    pub error: ScriptError,
    /// Whether the line could not run. False for an `expect` that ran and did not match.
    pub is_refused: bool,
    /// Whether the failure is a syntax or wording error, which a teacher cannot have meant as a demonstration.
    pub is_misworded: bool,
}

pub fn failures(timeline: &Timeline) -> impl Iterator<Item = FailedLine> {
    let mut engine = Engine::new(timeline.engine().start);
    let mut plan = Plan { most_nodes: Some(SCREEN_NODES), ..Plan::default() };
    timeline.lines().iter().enumerate().filter_map(move |(nth, line)| {
        plan.tasks.clear();
        let planned = engine.plan(&line.command, &mut plan);
        let is_misworded =
            line.is_unreadable() || planned.as_ref().is_err_and(|refusal| refusal.is_of_wording());
        let planned = planned.map_err(|refusal| refusal.explain());
        if let Err(error) = planned.and_then(|()| study::check(&line.command, engine.heap())) {
            return Some(FailedLine { nth, error, is_refused: true, is_misworded });
        }
        let work = plan.tasks.iter().map(|task| engine.perform(task, None)).sum();
        plan.note_work(work);
        Some(FailedLine {
            nth,
            error: plan.tasks[0].failure()?.explain(),
            is_refused: false,
            is_misworded,
        })
    })
}
