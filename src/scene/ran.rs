//! Narration for a recorded run of a student's code, one executed line at a time.

use itertools::Itertools;

use super::Wording;
use crate::common::cells::clip;
use crate::common::sentence::{CROSS, Sentence, sentence};
use crate::common::text::series;
use crate::engine::{Effect, Heap, RanLine, RanOutcome};
use crate::script::RecordedStep;

pub fn sentence(ran: &RanLine, heap: &Heap, wording: Wording) -> Sentence {
    let (step, name) = (&ran.step, |at: usize| wording.name(&ran.items[at]));
    let line = match (step.line, stop_in_words(step)) {
        (_, Some(cause)) => return sentence!("{}{}", CROSS, cause),
        (Some(line), None) => line,
        (None, None) => return closing(ran, heap),
    };
    match ran.effect {
        Effect::Nothing => sentence!("line {} runs: {}", line, step.text.as_str()),
        Effect::Swap(a, b) => sentence!("line {} swaps {} and {}.", line, name(a), name(b)),
        Effect::Copy { from, to } => {
            sentence!(
                "line {} copies {} from {} to {}.",
                line,
                name(to),
                wording.index(from),
                wording.index(to)
            )
        }
        Effect::Write(at) => sentence!("line {} puts {} in {}.", line, name(at), wording.index(at)),
        Effect::Resize => sentence!("line {} makes the size {}.", line, step.size),
        Effect::Several => sentence!("line {} changes several slots.", line),
    }
}

fn closing(ran: &RanLine, heap: &Heap) -> Sentence {
    let output = ran.step.output.as_ref();
    let result = output.map_or("it is done".into(), |output| format!("it gives {output}"));
    match (&*ran.outcome, heap.flaws(1).pop()) {
        (RanOutcome::Unseen, _) => sentence!("{}.", result),
        (RanOutcome::WrongKey(best), _) => {
            let word = heap.settings().direction.best();
            sentence!("{}{}, but the {} key was {}.", CROSS, result, word, best.to_string())
        }
        (RanOutcome::KeysChanged { lost, gained }, _) => {
            sentence!("{}{}, but the array {}.", CROSS, result, changed_keys(lost, gained))
        }
        (RanOutcome::Sound, Some(flaw)) => sentence!("{}, and this is no heap: {}.", result, flaw),
        (RanOutcome::Sound, None) => sentence!("{}, and the array is a heap.", result),
    }
}

/// Says which keys an array has lost and gained, as in `has lost 3, and has gained 5`.
pub fn changed_keys(lost: &[i64], gained: &[i64]) -> String {
    let changes =
        [("lost", lost), ("gained", gained)].into_iter().filter(|(_, keys)| !keys.is_empty());
    changes
        .map(|(verb, keys)| format!("has {verb} {}", clip(&series(keys, "and"), 40)))
        .join(", and ")
}

pub fn stop_in_words(step: &RecordedStep) -> Option<Sentence> {
    let cause = step.stop.as_deref()?;
    Some(step.line.map_or_else(
        || cause.to_owned().into(),
        |line| sentence!("it stops at line {}: {}", line, cause),
    ))
}

/// The call stack and variables at a line of a student's code: `insert › rise(i=3)   i = 3, parent = 1`.
pub fn state(ran: &RanLine) -> String {
    let step = &ran.step;
    let variables =
        step.indices.iter().chain(&step.numbers).map(|(name, value)| format!("{name} = {value}"));
    format!("{}   {}", step.calls.join(" › "), variables.format(", ")).trim().into()
}
