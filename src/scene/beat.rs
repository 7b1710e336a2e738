//! The description of one step of a lesson. Hosts and exports render this instead of reading the task.

use super::{Code, HeapPanel, Story, Wording, arithmetic, narration};
use crate::common::sentence::sentence;
use crate::engine::{Moment, Step, Task};
use crate::heap::Counts;
use crate::script::{Show, Statement};

/// What to show for one step. Its sentence, panel and text are computed on demand, as few callers need all.
#[derive(Clone, Copy)]
pub struct Beat<'a> {
    pub(super) moment: Moment<'a>,
    /// The script statement that the step belongs to, if any.
    line: Option<&'a Statement<'a>>,
    wording: Wording,
}

impl<'a> From<Moment<'a>> for Beat<'a> {
    fn from(moment: Moment<'a>) -> Self {
        Self { moment, line: None, wording: moment.heap.setup().into() }
    }
}

impl<'a> Beat<'a> {
    pub fn of_line(moment: Moment<'a>, line: Option<&'a Statement<'a>>) -> Self {
        Self { line, ..moment.into() }
    }

    /// Allows longer item names in sentences, for exports and worksheets, which have room for them.
    pub fn roomy(self) -> Self {
        Self { wording: Wording::roomy(self.wording.setup), ..self }
    }

    /// The step's sentence, index arithmetic and line of pseudocode.
    pub fn story(&self) -> Story {
        let Self { ref moment, line: statement, wording } = *self;
        let subject = narration::subject(moment, statement.map_or("", Statement::word), wording);
        let name = moment.heap.name.as_ref().filter(|_| moment.id.is_own() && !subject.is_empty());
        let code = Code::pseudo(moment);
        // A step that is not in a binary or d-ary heap has no index arithmetic, so show its pseudocode line.
        let line = code
            .as_ref()
            .filter(|_| moment.route().is_none())
            .and_then(|code| code.lines.get(code.current?));
        Story {
            subject: name.map_or(subject.clone(), |name| sentence!("{} ({})", subject, &**name)),
            sentence: narration::sentence(moment, statement.map_or("", |line| &line.text), wording),
            names_its_heap: false,
            arithmetic: match (moment.task, line) {
                (Task::Ran(ran), _) => super::ran::state(ran),
                (_, Some(line)) => line.trim().into(),
                (_, None) => arithmetic::of(moment),
            },
            work: (code.is_some() || moment.work != Counts::NONE).then_some(moment.work),
            code,
        }
    }

    /// Like `story`, but at the last step of a sift the sentence sums up the whole sift.
    pub fn story_of_sift(&self) -> Story {
        let story = self.story();
        Story {
            sentence: narration::whole_sift(&self.moment, self.wording).unwrap_or(story.sentence),
            ..story
        }
    }

    /// The heap, with the nodes that this step involves highlighted.
    pub fn panel(&self) -> HeapPanel<'a> {
        HeapPanel::at(self.moment)
    }

    /// The text of the slide or note that this step shows.
    pub fn text(&self) -> Option<&'a str> {
        let Task::Show(Show::Slide(text) | Show::Note(Some(text))) = self.moment.task else {
            return None;
        };
        Some(text)
    }

    /// The heap's name and contents as one line. `None` if the step can be followed without seeing them.
    pub fn changed_heap(&self) -> Option<String> {
        let is_due = self.moment.step().map_or(self.moment.facts().shows_array, Step::is_change);
        let name =
            self.moment.heap.name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
        is_due.then(|| name + &HeapPanel::text_at(self.moment))
    }
}
