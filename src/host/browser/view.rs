//! The data that the web page needs to display a lesson. `web/heapstep.d.ts` declares the same types.

use serde::Serialize;

use super::markup;
use super::outline::LessonOutline;
use super::work::PageWork;
use crate::common::named::Named;
use crate::course::export::live;
use crate::lesson::study::Tone;
use crate::lesson::{Input, KeyCode, Lesson, Modifier, completion, hints};

/// The most completions that are suggested at once for the word being typed.
const SUGGESTIONS: usize = 5;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "each switches a part of the page")]
pub struct PageView {
    pub slide: String,
    /// The tone and HTML of a message to the user, shown in place of the current step's explanation.
    pub reply: Option<(Tone, String)>,
    pub script: Option<String>,
    pub title: Option<String>,
    pub place: SliderPosition,
    pub choices: Vec<&'static str>,
    /// The usage of the command being typed. `suggestions` pairs each completion with the line it would make.
    pub hint: Option<String>,
    pub suggestions: Vec<(String, String)>,
    pub kind: &'static str,
    pub order: &'static str,
    /// During a series of practice problems, the series' topic, or an empty string if it covers all topics.
    pub topic: Option<&'static str>,
    pub speed: u8,
    /// The node that the user has selected as the first half of a two-node answer, if any.
    pub picked: Option<usize>,
    pub has_contents: bool,
    pub has_questions: bool,
    pub is_playing: bool,
    pub is_presenting: bool,
    /// Whether an open lesson has steps left. A small window then hides the buttons for operations.
    pub is_in_lesson: bool,
    /// Whether the text field is hidden, as it is while presenting.
    pub is_locked: bool,
    pub work: PageWork,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SliderPosition {
    pub at: usize,
    pub last: usize,
    pub name: String,
    pub is_asked: bool,
}

impl PageView {
    pub fn of(lesson: &Lesson, outline: &LessonOutline, shows_script: bool) -> Self {
        let (place, settings) = (SliderPosition::of(lesson, outline), lesson.heap().settings());
        let timeline = lesson.timeline();
        let typed = if place.is_asked || lesson.prompt().takes_text() {
            ""
        } else {
            lesson.prompt().text()
        };
        let suggestions: Vec<_> = completion::suggestions(typed).take(SUGGESTIONS).collect();
        Self {
            slide: live::slide_of(lesson, &place.name).into(),
            reply: lesson
                .feedback()
                .map(|it| (it.kind.tone(), markup::sentence(&it.in_full()).into())),
            script: shows_script.then(|| markup::script(lesson).into()),
            title: lesson.title().map(Into::into),
            choices: choices(lesson).into_iter().map(|(label, _)| label).collect(),
            hint: completion::hint(typed).filter(|_| suggestions.len() < 2),
            suggestions,
            kind: settings.kind.name(),
            order: settings.direction.name(),
            topic: lesson.mix().map(|mix| mix.topic.map_or("", Named::name)),
            speed: lesson.playback().speed(),
            picked: lesson.picked(),
            has_contents: lesson.has_contents(),
            has_questions: !(outline.questions.is_empty() && outline.problems.is_empty()),
            is_playing: lesson.playback().is_playing(),
            is_presenting: lesson.is_presenting(),
            is_in_lesson: lesson.title().is_some()
                && !timeline.at_end()
                && !timeline.is_on_detour(),
            is_locked: lesson.is_locked() && !place.is_asked,
            work: PageWork::of(lesson),
            place,
        }
    }
}

impl SliderPosition {
    fn of(lesson: &Lesson, outline: &LessonOutline) -> Self {
        let timeline = lesson.timeline();
        let at = timeline.cursor().step_number();
        let name = match (lesson.practice(), outline.is_whole) {
            (Some(_), _) => "problem".into(),
            // Hide the total during a question, since the number of steps left would reveal the answer.
            (None, true) if !timeline.is_asked() => format!("step {at} of {}", outline.steps),
            (None, _) => format!("step {at}"),
        };
        let last =
            outline.steps.max(at + usize::from(!timeline.at_end() || lesson.mix().is_some()));
        Self { at, last, name, is_asked: lesson.is_practising() || lesson.question().is_some() }
    }
}

/// The label and input of each extra button that applies now, such as the answers to a question.
pub fn choices(lesson: &Lesson) -> Vec<(&'static str, Input)> {
    if !(lesson.takes_clicks()
        || lesson.is_busy()
        || lesson.prompt().is_confirming()
        || lesson.prompt().takes_text())
    {
        let is_away = lesson.timeline().is_on_detour() || lesson.has_jumped();
        let resume = is_away.then(|| ("resume", Input::Say("resume".into())));
        return resume.into_iter().collect();
    }
    let offered = hints(lesson).into_iter().filter_map(|hint| match hint.click? {
        input @ Input::Say(_) => Some((hint.input, input)),
        input @ Input::Key(Modifier::Bare, KeyCode::Enter | KeyCode::Esc) => {
            Some((hint.meaning, input))
        }
        _ => None,
    });
    offered.collect()
}
