//! A short lesson that asks again what most of the class got wrong.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::{TalliedQuestion, Tally};
use crate::common::cells::{clip, printable, width};
use crate::common::limits::LARGE_HEAP;
use crate::common::named::Named;
use crate::common::settings::Settings;
use crate::common::text::counted;
use crate::engine::timeline::Timeline;
use crate::lesson::failures;
use crate::lesson::study::questionnaire::Questionnaire;
use crate::script::{Command, Configure, Context, Script, Source};

/// The most commands that the review asks again, and the most answers that it shows for each.
const COMMANDS: usize = 3;
const ANSWERS: usize = 5;
const ANSWER_CELLS: usize = 34;
const BAR_CELLS: usize = 30;
const TEXT_CELLS: usize = 70;

/// One command's part of the review.
#[derive(Clone)]
struct Part<'a> {
    /// The question on this command that the most students got wrong.
    question: &'a TalliedQuestion,
    /// The script lines that recreate the heap as it was before the command.
    lead_up: String,
}

/// The review lesson as a script, or `None` if nobody got anything wrong.
pub fn script(tally: &Tally, lesson: &Timeline) -> Option<String> {
    let missed = tally.questions.iter().filter(|question| question.wrong() > 0);
    let worst = missed.sorted_by_key(|it| Reverse(it.wrong())).unique_by(|it| it.nth_line);
    let chosen = worst.take(COMMANDS).sorted_by_key(|it| it.nth_line).collect_vec();
    let starts = [0].into_iter().chain(chosen.iter().map(|it| it.nth_line + 1));
    let ranges = starts.zip(&chosen).map(|(start, it)| start..it.nth_line).collect_vec();
    let in_full = |(&question, lines): (_, &Range<usize>)| Part {
        question,
        lead_up: replayed(lesson, lines.clone()),
    };
    let mut parts = chosen.iter().zip(&ranges).map(in_full).collect_vec();
    // Replaying every earlier line always recreates a question's heap, but is slow to watch. A shorter setup
    // replaces the replay if the review then still asks the same questions.
    for (nth, lines) in ranges.into_iter().enumerate().rev() {
        for lead_up in shortcuts(lesson, lines, parts[nth].question) {
            let mut shorter = parts.clone();
            shorter[nth].lead_up = lead_up;
            if asks_the_same(&written(tally, lesson, &shorter), &chosen) {
                parts = shorter;
                break;
            }
        }
    }
    (!parts.is_empty()).then(|| written(tally, lesson, &parts))
}

/// The lines in this range that change a heap, as script text paced at one key press a line.
fn replayed(lesson: &Timeline, lines: Range<usize>) -> String {
    let start = lesson.engine().start;
    let opening =
        (lines.start == 0 && start != Settings::default()).then(|| format!("new {start}"));
    let changes = lines.filter(|&nth| {
        !matches!(lesson.lines()[nth].command, Command::Show(_) | Command::Query(_))
    });
    let lines = opening.into_iter().chain(changes.map(|nth| lesson.spelling(nth))).join("\n");
    if lines.is_empty() { lines } else { format!("pace line\n{lines}\npace step\n") }
}

/// Shorter scripts that may recreate a question's heap: a direct `load`, then a replay from the last `new`.
fn shortcuts(lesson: &Timeline, lines: Range<usize>, question: &TalliedQuestion) -> Vec<String> {
    let mut before = lesson.beginning(lines.end);
    before.end();
    let (heap, mut ways) = (before.heap(), Vec::new());
    let (setup, store) = (heap.setup(), &heap.store);
    let new = format!("new {}\n", setup.chosen);
    if question.move_number.is_some() {
        ways.push(new);
    } else if store.slots() <= LARGE_HEAP && !setup.chosen.fifo {
        // `load` cannot say which of two equal keys came first, so it is not tried under `fifo`.
        let mistake = setup.mistake.map(|it| format!("mistake {}\n", it.name()));
        let load = (!store.is_empty()).then(|| format!("load {store}\n"));
        ways.push([Some(new), mistake, load].into_iter().flatten().collect());
    }
    let is_new =
        |&nth: &usize| matches!(lesson.lines()[nth].command, Command::Configure(Configure::New(_)));
    ways.extend(lines.clone().rfind(is_new).map(|start| replayed(lesson, start..lines.end)));
    ways
}

/// Whether the script runs without error and asks each of `questions` with its original heap and settings.
fn asks_the_same(script: &str, questions: &[&TalliedQuestion]) -> bool {
    let Ok(script) = Script::parse(Source::new("", script), Context::default(), || 0) else {
        return false;
    };
    let timeline = Timeline::of_script(script, Settings::default());
    let mut asked = Vec::new();
    let is_same = |a: &TalliedQuestion, b: &TalliedQuestion| {
        a.heap.is_some() && (&a.text, &a.heap, a.rules) == (&b.text, &b.heap, b.rules)
    };
    Questionnaire::of(&timeline, |posed| asked.push(TalliedQuestion::of(0, posed))).is_ok()
        && failures(&timeline).next().is_none()
        && questions.iter().all(|wanted| asked.iter().any(|it| is_same(it, wanted)))
}

/// Clips text and removes control characters, so that it stays on one line of a slide.
fn plain(text: &str) -> String {
    printable(&clip(text, TEXT_CELLS))
}

fn written(tally: &Tally, lesson: &Timeline, parts: &[Part<'_>]) -> String {
    let title = plain(lesson.title().unwrap_or("the lesson"));
    let handed = format!("{} handed in answers to", counted(tally.counted(), "student"));
    let heading = format!(
        "# Review: {title}\nslide\nReview\n\n{handed}\n  {title}\n\nHere is what most got wrong.\nend\n"
    );
    let parts = parts.iter().map(|Part { question, lead_up }| {
        let number = question.number;
        let ask = if question.move_number.is_some() { "" } else { "ask\n" };
        format!(
            "\n# From {}\n{}{lead_up}say Question {number} again. What do you say now?\n{ask}{}\n{}",
            question.place(),
            poll(question),
            lesson.spelling(question.nth_line),
            verdict(question)
        )
    });
    [heading].into_iter().chain(parts).collect()
}

/// A slide of what the class answered. It does not tell which answer is right.
fn poll(question: &TalliedQuestion) -> String {
    let (number, all, text) = (question.number, question.answered(), plain(&question.text));
    let rest: usize = question.given().skip(ANSWERS).map(|answer| answer.students).sum();
    let given =
        question.given().take(ANSWERS).map(|it| (clip(&it.text, ANSWER_CELLS), it.students));
    let given = given.chain((rest > 0).then(|| ("something else".into(), rest))).collect_vec();
    let widest = given.iter().map(|(answer, _)| width(answer)).max().unwrap_or(0);
    let row = |(answer, students): &(Cow<'_, str>, usize)| {
        let (answer, bar) = (plain(answer), "█".repeat((students * BAR_CELLS).div_ceil(all)));
        format!(
            "  {answer}{}  {bar} {students}\n",
            " ".repeat(widest.saturating_sub(width(&answer)))
        )
    };
    let rows = given.iter().map(row).join("");
    let nth = question.move_number.map(|nth| format!(", move {nth}")).unwrap_or_default();
    let titled = |heap| format!("  {}\n", plain(&format!("{}: {heap}", question.rules.0.title())));
    let heap = question.heap.as_ref().map(titled).unwrap_or_default();
    let command = plain(&question.command);
    format!(
        "slide\nQuestion {number}: {command}{nth}\n\n{heap}  {text}\n\nThe class answered:\n\n{rows}end\n"
    )
}

/// The slide that follows the repeated question, with how the class did the first time.
fn verdict(question: &TalliedQuestion) -> String {
    let (number, right, all) = (question.number, question.right(), question.answered());
    let commonest = question.mistakes().into_iter().sorted_by_key(|&(_, count)| Reverse(count));
    let rows = commonest.map(|(name, count)| format!("\n  {count} {name}.")).join("");
    format!(
        "slide\nQuestion {number}, the first time\n\n  {right} of {all} were right.{rows}\nend\n"
    )
}
