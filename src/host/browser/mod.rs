//! A lesson in a browser's tab. Messages come from `web/live.js`, and updates go back to it, both as
//! JSON. Only `bindings` needs WebAssembly, so the rest is tested like any other module.

mod assignment;
#[cfg(target_family = "wasm")]
mod bindings;
mod keys;
mod markup;
mod outline;
mod page_host;
mod records;
#[cfg(test)]
mod tests;
mod view;
mod work;

use std::mem;
use std::rc::Rc;
use std::time::Duration;

use assignment::{EmbeddedLesson, SiteReport, SiteState};
use keys::Keystroke;
use outline::LessonOutline;
use page_host::{PageHost, PageRequest};
use serde::{Deserialize, Serialize};
use view::PageView;

use crate::common::named::Named;
use crate::common::sentence::Sentence;
use crate::common::text::counted;
use crate::course::export::live;
use crate::host::speech::Speaker;
use crate::lesson::study::Feedback;
use crate::lesson::{
    Input, InputQueue, KeyCode, Lesson, LessonOptions, Modifier, Pane, SideEffect, Snapshot,
    SystemRequest, link,
};
use crate::script::{CodeChoice, Language};

/// The file name that the user gives to `open` to recover the latest work of an earlier visit.
const RECOVERED: &str = "recovered.heap";
/// The script shown when the page is first opened.
const FIRST_HEAP: &str = "load 80 60 70 20 40\n";
const DAMAGED_STATE: &str = "the work that the site has kept is damaged";

#[derive(Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum PageMessage {
    Key(Keystroke),
    /// The contents of the page's text field have changed to `text`.
    Text {
        text: String,
    },
    Enter,
    /// A button was pressed that runs this command line.
    Run {
        line: String,
    },
    Paste {
        text: String,
    },
    Pick {
        seat: usize,
    },
    Vertex {
        number: usize,
    },
    Choose {
        nth: usize,
    },
    Back,
    Next,
    Play,
    Present {
        on: bool,
    },
    Speed {
        speed: u8,
    },
    Seek {
        step: usize,
    },
    Edit {
        line: usize,
        text: String,
    },
    /// The user opened or closed the script pane.
    Script {
        shown: bool,
    },
    Link {
        fragment: String,
    },
    /// Restore the lesson from a JSON snapshot, saved by the browser or by the course website.
    Restore {
        snapshot: String,
    },
    /// The page is embedded in a course website. The lesson to score is the one in the site's saved `state`,
    /// or if there is none, the current lesson.
    Assign {
        state: Option<String>,
    },
    /// The course website's saved state. Its scores are merged in, since another tab may have added some.
    Merge {
        state: String,
    },
    /// Save the current picture as a file called `name`, or with no name, copy it to the clipboard.
    Picture {
        name: Option<String>,
    },
    /// Return to the lesson that the course site has embedded.
    Return,
    Recover {
        script: String,
    },
    /// A success message from the page's JavaScript, to be shown to the user.
    Confirm {
        text: String,
    },
    /// An error message from the page's JavaScript, to be shown to the user.
    Complain {
        text: String,
    },
}

#[derive(Serialize)]
pub struct PageUpdate {
    view: PageView,
    /// New contents for the text field, if they have changed. `blamed` is the start and end, in UTF-16 units,
    /// of the part that an error points at.
    text: Option<String>,
    blamed: Option<[usize; 2]>,
    /// The duration, in milliseconds, of the animation from the previous picture to the new one.
    travel: u128,
    /// Milliseconds until the next update is due, if one is.
    wait: Option<u128>,
    /// Text for the ARIA live region, if there is something new to say.
    speech: Option<String>,
    requests: Vec<PageRequest>,
    /// The score and state for an embedding course website. `away` is whether another lesson is displayed.
    report: Option<SiteReport>,
    away: bool,
}

pub struct BrowserTab {
    lesson: Lesson,
    host: Rc<PageHost>,
    waiting: InputQueue<Input>,
    /// The cached step count and question list, cleared whenever the lesson's lines may have changed.
    outline: Option<LessonOutline>,
    embedded: Option<EmbeddedLesson>,
    /// The script number and step number at the last check for skipped questions.
    rested: Option<(usize, usize)>,
    shows_script: bool,
    /// The last known contents of the page's text field, so that only changes are sent to the page.
    text: String,
    speaker: Speaker,
    /// The script number, step number and message last announced to a screen reader, to avoid repeats.
    told: Option<((usize, usize), Option<Feedback>)>,
}

fn key(code: KeyCode) -> Input {
    Input::Key(Modifier::Bare, code)
}

impl BrowserTab {
    pub fn new(clock: fn() -> Duration, seed: u64) -> Self {
        let host = Rc::new(PageHost::new(clock, seed));
        let mut lesson = Lesson::new(host.clone(), LessonOptions::default());
        let first = Snapshot { script: FIRST_HEAP.into(), step: 1, ..Snapshot::default() };
        lesson.handle(&Input::Restore(first.into()));
        lesson.tell(Feedback::info(
            "Every key is larger than its children. Insert one, and watch it climb.",
        ));

        Self {
            lesson,
            host,
            waiting: InputQueue::new(),
            outline: None,
            embedded: None,
            rested: None,
            shows_script: false,
            text: String::new(),
            speaker: Speaker::default(),
            told: None,
        }
    }

    /// Handles a message from the page. Returns false for a key that the browser should handle itself.
    pub fn take(&mut self, message: PageMessage) -> bool {
        match message {
            PageMessage::Key(stroke) => match stroke.input(&self.lesson, &*self.host) {
                Some(input) => self.give(input),
                None => return false,
            },
            PageMessage::Text { text } => self.give(Input::Text(text)),
            PageMessage::Enter => self.give(key(KeyCode::Enter)),
            PageMessage::Run { line } => self.give(Input::Say(line)),
            PageMessage::Paste { text } => {
                // A pasted script starts on an empty heap, as it would if it were opened as a file.
                if text.trim().contains('\n') && self.lesson.prompt().text().is_empty() {
                    self.clear_first_heap();
                }
                self.give(Input::Paste(text));
            }
            PageMessage::Pick { seat } if !self.lesson.heap().store.has(seat) => {}
            PageMessage::Pick { seat } => self.give(Input::Pick(seat)),
            PageMessage::Vertex { number } => self.give(Input::PickVertex(number)),
            PageMessage::Choose { nth } => {
                if let Some((_, input)) = view::choices(&self.lesson).into_iter().nth(nth) {
                    self.give(input);
                }
            }
            PageMessage::Back => self.give(key(KeyCode::PageUp)),
            PageMessage::Next => self.give(key(KeyCode::PageDown)),
            PageMessage::Play => self.give(key(KeyCode::F(5))),
            PageMessage::Present { on } => self.give(Input::Present(on)),
            PageMessage::Speed { speed } => self.give(Input::Speed(speed)),
            PageMessage::Seek { step } => self.give(Input::Seek(step)),
            PageMessage::Edit { line, text } => self.give(Input::Edit(line, text)),
            PageMessage::Link { fragment } => match link::snapshot_of(&fragment) {
                Ok(snapshot) if self.is_embedded(&snapshot) => self.return_to_embedded(),
                Ok(snapshot) => self.give(Input::Restore(snapshot.into())),
                Err(error) => self.complain(error.sentence()),
            },
            PageMessage::Restore { snapshot } => match serde_json::from_str(&snapshot) {
                Ok(snapshot) if self.is_embedded(&snapshot) => self.return_to_embedded(),
                Ok(snapshot) => {
                    self.clear_first_heap();
                    self.give(Input::Restore(snapshot.into()));
                }
                Err(_) => self.complain("the work that was stored is damaged"),
            },
            PageMessage::Assign { state } => {
                match state.map(|state| serde_json::from_str(&state)).transpose() {
                    Ok(state) => self.assign(state),
                    Err(_) => self.complain(DAMAGED_STATE),
                }
            }
            PageMessage::Merge { state } => match serde_json::from_str(&state) {
                Ok(SiteState { snapshot, .. }) => {
                    if let Some(embedded) = &mut self.embedded {
                        embedded.add_earlier_marks(snapshot.marks, &mut self.lesson);
                    }
                }
                Err(_) => self.complain(DAMAGED_STATE),
            },
            PageMessage::Return => self.return_to_embedded(),
            PageMessage::Script { shown } => self.shows_script = shown,
            PageMessage::Picture { name } => {
                self.host.ask(PageRequest::Picture { name, svg: live::picture_of(&self.lesson) });
            }
            PageMessage::Recover { script } => self.host.hold(RECOVERED, script.into()),
            PageMessage::Confirm { text } => self.lesson.tell(Feedback::success(text)),
            PageMessage::Complain { text } => self.complain(text),
        }
        true
    }

    fn return_to_embedded(&mut self) {
        let Some(embedded) = &self.embedded else { return };
        self.restore_at_once(embedded.state.snapshot.clone());
        let number = self.lesson.script_number();
        self.embedded.iter_mut().for_each(|it| it.script_number = number);
    }

    fn is_embedded(&self, snapshot: &Snapshot) -> bool {
        snapshot.detour.is_none()
            && self.embedded.as_ref().is_some_and(|it| it.is_same_as(snapshot))
    }

    fn restore_at_once(&mut self, snapshot: Snapshot) {
        self.lesson.settle();
        self.clear_first_heap();
        self.give(Input::Restore(snapshot.into()));
        self.lesson.settle();
    }

    fn assign(&mut self, state: Option<SiteState>) {
        let mut questions = Vec::new();
        if let Some(mut state) = state {
            // The course website's state may arrive after the student has begun, so keep the scores so far.
            if let Some(mut begun) = self.embedded.take() {
                begun.state.snapshot.marks.add_earlier(state.snapshot.marks);
                state.snapshot.marks = begun.state.snapshot.marks;
            }
            questions = state.questions;
            self.restore_at_once(state.snapshot);
        }
        self.lesson.settle();
        self.embedded = Some(EmbeddedLesson::new(&self.lesson, questions));
    }

    /// Scores as zero each unanswered question that the user has moved past, since its answer was shown.
    fn forfeit_passed_questions(&mut self) {
        let lesson = &mut self.lesson;
        if lesson.is_busy() {
            return;
        }
        let (script, step) = lesson.whereabouts();
        let rested = self.rested.replace((script, step));
        let Some((_, from)) = rested.filter(|&(was, from)| was == script && from < step) else {
            return;
        };
        let outline = self.outline.get_or_insert_with(|| LessonOutline::of(lesson.timeline()));
        let passed = outline.questions.iter().filter(|(at, _)| (from..step).contains(at));
        let untried = passed.clone().filter(|(_, key)| !lesson.study().marks().has(key)).count();
        if untried > 0 && self.embedded.as_ref().is_some_and(|it| it.is_on_view(lesson)) {
            let passed = counted(untried, "question");
            lesson.tell(Feedback::info(format!("That went past {passed}, which will not score.")));
        }
        for (_, question) in passed.cloned() {
            lesson.marks_mut().forfeit(question);
        }
    }

    fn complain(&mut self, text: impl Into<Sentence>) {
        self.lesson.tell(Feedback::error(text));
    }

    /// Closes the `FIRST_HEAP` script, unless the user has done something with it.
    fn clear_first_heap(&mut self) {
        let is_first = self.lesson.timeline().source().is_some_and(|it| it.text == FIRST_HEAP);
        let is_used = self.lesson.is_work() || self.lesson.practice().is_some();
        if is_first && self.lesson.title().is_none() && !is_used {
            self.lesson.close_script();
        }
    }

    /// Opens a file that was picked or dropped.
    pub fn receive(&mut self, name: String, bytes: Vec<u8>) {
        self.host.hold(&name, bytes);
        self.give(Input::File(name));
    }

    pub fn snapshot(&self) -> String {
        serde_json::to_string(&self.lesson.snapshot()).expect("a snapshot is plain data")
    }

    fn give(&mut self, input: Input) {
        let cancels = input == key(KeyCode::Esc);
        self.waiting.push(input, cancels, &mut self.lesson);
        self.catch_up();
    }

    fn catch_up(&mut self) {
        while let Some(input) = self.waiting.pop(&self.lesson) {
            let only_moves = match input {
                Input::Key(_, code) => code != KeyCode::Enter && !self.lesson.is_blank(),
                Input::Text(_) | Input::Seek(_) | Input::Pick(_) | Input::PickVertex(_) => true,
                _ => false,
            };
            self.outline.take_if(|_| !only_moves);
            let effect = self.lesson.handle(&input);
            self.forfeit_passed_questions();
            if let Input::Text(_) = input {
                self.text = self.lesson.prompt().text().into();
            }
            if let Some(effect) = effect {
                self.carry_out(effect, input);
            }
        }
    }

    fn carry_out(&mut self, effect: SideEffect, cause: Input) {
        match effect {
            SideEffect::Again => self.waiting.push_front(cause),
            SideEffect::Show(page) => {
                self.host.ask(PageRequest::Dialog { html: markup::page(&page).into() });
            }
            SideEffect::Theme(name) => self.host.ask(PageRequest::Theme { name: name.name() }),
            SideEffect::Toggle(Pane::Script | Pane::Output) => self.shows_script ^= true,
            SideEffect::Toggle(Pane::Code) => {
                let is_off =
                    matches!(self.lesson.timeline().code().0, CodeChoice::Named(Language::Off));
                self.waiting
                    .push_front(Input::Say(if is_off { "code pseudo" } else { "code off" }.into()));
            }
            SideEffect::System(SystemRequest::Quit) => {
                self.lesson.tell(Feedback::info("To leave, close the tab."));
            }
            SideEffect::System(SystemRequest::Suspend | SystemRequest::Redraw) => {}
        }
    }

    /// Advances the clock, and returns what the page is to show.
    pub fn update(&mut self) -> PageUpdate {
        self.lesson.tick();
        self.forfeit_passed_questions();
        self.catch_up();
        // The page's JavaScript does the animation, so the lesson's own animation is ended at once.
        let travel = self.lesson.playback().travel().map_or(0, |(it, _)| it.length.as_millis());
        self.lesson.land();
        let (lesson, prompt) = (&self.lesson, self.lesson.prompt());
        let outline = self.outline.get_or_insert_with(|| LessonOutline::of(lesson.timeline()));
        let units =
            |bytes: usize| prompt.text().get(..bytes).map_or(0, |text| text.encode_utf16().count());
        let is_new_text = mem::replace(&mut self.text, prompt.text().into()) != self.text;
        PageUpdate {
            view: PageView::of(lesson, outline, self.shows_script),
            text: is_new_text.then(|| self.text.clone()),
            blamed: prompt.blamed().map(|span| [span.start, span.end].map(units)),
            travel,
            wait: lesson.time_until_redraw().map(|wait| wait.as_millis() + 1),
            requests: self.host.requests.take(),
            report: self.embedded.as_mut().map(|embedded| embedded.report(lesson)),
            away: self.embedded.as_ref().is_some_and(|embedded| !embedded.is_on_view(lesson)),
            speech: self.speech(),
        }
    }

    fn speech(&mut self) -> Option<String> {
        let lesson = &self.lesson;
        if lesson.is_busy() || lesson.playback().is_hurrying() {
            return None;
        }
        let subject = (lesson.whereabouts(), lesson.feedback());
        let is_news = self.told.replace(subject) != self.told;
        is_news.then(|| self.speaker.tell(lesson).join("\n"))
    }
}
