//! Stepping through a script and making a frame of each step that is to be exported.

use super::ExportError;
use super::asked::RecordedQuestion;

use super::frame::{Camera, Frame, Limits};
use crate::engine::TaskRole;
use crate::engine::timeline::Timeline;
use crate::lesson::study::Question;
use crate::script::{Pace, View};

#[derive(Clone, Copy)]
pub enum Selection {
    /// Frames at this pace, from the first step number to the second, or with `None` to the script's end.
    Each(Pace, usize, Option<usize>),
    Step(usize),
    Last,
    Current,
}

pub fn collect(
    timeline: &mut Timeline,
    selection: Selection,
    limits: &Limits,
    parts: View,
) -> Result<Vec<Frame>, ExportError> {
    if timeline.lines().is_empty() {
        return Err(ExportError::Empty);
    }
    let camera = |pace| Camera { limits, parts, pace, is_live: false };
    match selection {
        Selection::Each(each, from, to) => {
            return sequence(timeline, &camera(Some(each)), (each, from, to));
        }
        Selection::Current => {}
        Selection::Last => {
            while timeline.forward() {
                timeline.finish_line();
            }
        }
        Selection::Step(step) => go_to(timeline, step)?,
    }
    // In an export of a single step, a practice problem is shown without its solution.
    let printed = timeline.cursor().just_printed();
    let mut frames = camera(None).frames(timeline, printed)?;
    frames.truncate(1);
    frames[0].asked = None;
    Ok(frames)
}

fn go_to(timeline: &mut Timeline, step: usize) -> Result<(), ExportError> {
    timeline.home();
    let last = (0..step).take_while(|_| timeline.forward()).count();
    if last < step { Err(ExportError::NoSuchStep { step, last }) } else { Ok(()) }
}

fn sequence(
    timeline: &mut Timeline,
    camera: &Camera<'_>,
    (each, from, to): (Pace, usize, Option<usize>),
) -> Result<Vec<Frame>, ExportError> {
    if let Some(to) = to.filter(|&to| to < from) {
        return Err(ExportError::BackwardRange { from, to });
    }
    go_to(timeline, to.unwrap_or(from))?;
    go_to(timeline, from - 1)?;
    let (mut frames, mut printed, mut answer) =
        (Vec::<Frame>::new(), timeline.output().len(), None);
    let is_last = |timeline: &Timeline| Some(timeline.cursor().step_number()) == to;
    while !is_last(timeline) && timeline.forward() {
        // Questions and answers get frames. With `--each sift` or `line`, only a line's first question does.
        let is_new_line = frames.last().is_none_or(|last| last.line != timeline.place().line);
        let is_fine = matches!(each, Pace::Step | Pace::Swap);
        let asks = (is_fine || is_new_line) && Question::at(timeline).is_some();
        let answers = is_fine && answer == Some(timeline.cursor().step_number());
        if !(asks || answers || timeline.is_stop(each) || is_last(timeline)) {
            continue;
        }
        let asked = if asks { RecordedQuestion::in_script(timeline) } else { None };
        answer = asked.as_ref().and_then(|asked| asked.step).or(answer);
        let mut new = camera.frames(timeline, &timeline.output()[printed..])?;
        if asked.is_some() && new[0].asked.is_none() {
            new[0].ask(Question::at(timeline).as_ref());
            new[0].asked = asked;
        }
        frames.append(&mut new);
        if frames.len() > camera.limits.frames {
            return Err(ExportError::TooManyFrames { most: camera.limits.frames, each });
        }
        printed = timeline.output().len();
    }
    Ok(frames)
}

/// The frames that get a slide: those that stepping does not skip, or all of them if it skips every one.
pub fn slides(frames: &[Frame]) -> Vec<&Frame> {
    let shown: Vec<&Frame> = frames.iter().filter(|frame| !frame.is_passed_over).collect();
    if shown.is_empty() { frames.iter().collect() } else { shown }
}

/// When one key press passes a caption and stops at a later line, the caption describes that line's picture.
/// So this copies that picture into the caption's frame and the skipped frames after it.
pub fn pair_captions(frames: &mut [Frame]) {
    for press in frames.split_inclusive_mut(|frame| !frame.is_passed_over) {
        let (shown, passed) = press.split_last_mut().expect("a press has a frame");
        for frame in passed.iter_mut().skip_while(|frame| frame.role != TaskRole::Caption) {
            frame.panels.clone_from(&shown.panels);
        }
    }
}
