//! Running a lesson through unseen, to learn which of its lines fail.

use super::study;
use crate::common::limits::SCREEN_NODES;
use crate::engine::timeline::Timeline;
use crate::engine::{Engine, Plan};
use crate::script::ScriptError;

#[derive(Clone)]
pub struct FailedLine {
    /// Among the timeline's lines.
    pub nth: usize,
    pub error: ScriptError,
    /// False for an `expect`, which runs and finds something else.
    pub is_refused: bool,
    /// Whether the line must be written in another way, whatever the lesson is meant to show.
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
