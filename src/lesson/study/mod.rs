//! Quiz questions, practice problems, and the diagnosis of wrong answers.

mod answer;
mod application_question;
mod diagnosis;
mod drill;
mod feedback;
pub mod hand_in;
pub mod link_problems;
mod link_question;
mod marks;
pub mod mixed;
mod pairing;
mod practice;
mod problem;
pub mod questionnaire;
mod quiz;
mod record;
mod round;
pub mod sift_problems;
mod sift_question;
mod state;
mod swapping;
mod task;
#[cfg(test)]
mod tests;
mod verdict_question;

pub use answer::{Answer, Word};
pub use diagnosis::Misconception;
use drill::Drill;
pub use feedback::{Feedback, FeedbackKind, Tone};
pub use marks::{Attempt, Marks, QuestionKey};
pub use pairing::Pairing;
pub use practice::{Move, Practice, PracticeState};
pub use problem::HeapProblem;
pub use quiz::Question;
pub use record::{Record, RecordError, RecordStore, Score};
pub use state::StudyState;
pub use swapping::NAME_TWO;
use swapping::Swapping;
pub use task::LISTED_KEYS;

use crate::common::named::Named;
use crate::common::sentence::sentence;
use crate::common::settings::Settings;
use crate::engine::Heap;
use crate::engine::timeline::Timeline;
use crate::heap::array::Library;
use crate::heap::{Kind, Operation};
use crate::scene::{Beat, Story};
use crate::script::{Assignment, Command, Result, ScriptError, Show};

/// The explanation of the timeline's current step. Empty before the first step.
pub(super) fn story_at(timeline: &Timeline) -> Story {
    timeline.moment().map(|moment| Beat::from(moment).story()).unwrap_or_default()
}

/// Whether the student makes each swap, as in a binary heap, instead of answering a question per decision.
fn is_swapped(assignment: &Assignment, settings: Settings) -> bool {
    settings.kind == Kind::Binary && assignment.operation != Operation::Meld
}

/// Fails for a sorted or an unsorted queue, since practice problems exist only for heaps.
pub fn require_heap(settings: Settings) -> Result<()> {
    if settings.kind.is_plain_queue() {
        return Err(ScriptError::new(sentence!(
            "problems are posed on heaps, and this is {}",
            settings.kind.a_title()
        )));
    }
    Ok(())
}

/// The problem that a `practice` line stands for.
pub fn assigned(assignment: &Assignment, settings: Settings) -> Result<HeapProblem> {
    require_heap(settings)?;
    if is_swapped(assignment, settings) {
        sift_problems::assigned(assignment, settings)
    } else {
        link_problems::assigned(assignment, settings)
    }
}

/// Fails if the command is a `practice` that cannot be posed on this heap.
pub fn check(command: &Command, heap: &Heap) -> Result<()> {
    let Command::Show(Show::Practice(assignment)) = command else { return Ok(()) };
    pose(assignment, heap.setup().chosen).map(drop)
}

pub fn pose(assignment: &Assignment, settings: Settings) -> Result<Box<dyn Practice>> {
    let Assignment { operation, items, seed, .. } = assignment;
    let seed = items.is_empty().then(|| format!(" seed {}", seed.clone().unwrap_or_default()));
    let title = format!("practice {}{}", operation.name(), seed.unwrap_or_default());
    pose_as(title, assignment, settings)
}

/// Array heaps are always practised with the textbook algorithm, since misconceptions are defined against it.
fn pose_as(
    title: String,
    assignment: &Assignment,
    settings: Settings,
) -> Result<Box<dyn Practice>> {
    let like = if settings.kind.is_forest() { settings.like } else { Library::Textbook };
    let problem = assigned(assignment, Settings { like, fifo: false, ..settings })?;
    let task = problem.task(problem.start.setup().into())?;
    let progress = |task, how| PracticeState::new(title, assignment.operation, task, how);
    if !is_swapped(assignment, settings) {
        let progress = progress(task, "Make every decision yourself.");
        return Ok(Box::new(Drill::new(&problem, progress)?));
    }
    let caution = (!matches!(settings.like, Library::Textbook | Library::Weiss))
        .then_some(" Follow the textbook, not the library.");
    let task = sentence!("{}{}", task, caution);
    let progress = progress(task, "Make every swap yourself, then type done.");
    Ok(Box::new(Swapping::new(&problem, progress)?))
}
