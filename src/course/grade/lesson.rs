//! Turning a failure into a script that steps through the student's code on the smallest failing input. If the
//! code could not be traced, the script shows the student's array beside a correct one.

use itertools::Itertools;

use super::bug::Bug;
use super::call::MethodCall;
use super::class::Class;
use super::failure::{Defect, Failure, Quote, Replay};
use super::judge::Fault;
use super::runner::Runner;
use super::shrink::Witness;
use super::subject::{Graded, Ungradable};
use super::watch::recorder::{Past, Recorder, heading};
use super::{Check, GradeReport, parting};
use crate::common::named::Named;
use crate::engine::Setup;
use crate::heap::array::{ArrayHeap, Mistake};
use crate::script::{RecordedCall, RecordedStep};

const REPLAYED_KEYS: usize = 100;

impl GradeReport {
    pub fn lesson(&self) -> Option<String> {
        let (failure, title) = (self.failure()?, format!("Where {} goes wrong", self.name));
        Some(match &failure.replay {
            Some(replay) => {
                let start = format!("new {}", failure.convention.settings);
                heading(&title, &start, &replay.source)
                    + &failure.replayed_lines(replay).join("\n")
                    + "\n"
            }
            None => format!("# {title}\n{}\n", failure.lines().join("\n")),
        })
    }
}

/// Adds the student's own source lines to each failure. Returns a remark if the code could not be traced.
pub fn follow(
    flaws: &mut [(Check, Defect)],
    class: Class,
    runner: &Runner,
) -> Graded<Option<String>> {
    let mut failures = Vec::new();
    for (_, flaw) in flaws {
        let Defect::Wrong(failure) = flaw else { continue };
        failure.quote_line(&class)?;
        // Do not record a long input, such as one that shows a method to be slow: it has too many steps.
        let keys: usize = failure.witness.calls.iter().map(MethodCall::brings).sum();
        if failure.convention.view.is_some() && keys <= REPLAYED_KEYS {
            failures.push(failure);
        }
    }
    if failures.is_empty() {
        return Ok(None);
    }
    let (source, checks) =
        (class.text.clone(), failures.iter().map(|each| each.case().call.check()).collect_vec());
    let convention = failures[0].convention.clone();
    let outcome = Recorder::new(class, convention, &checks, runner).and_then(|mut recorder| {
        failures.into_iter().try_for_each(|failure| failure.record(&mut recorder, &source))
    });
    Ok(outcome.err().map(|cause| format!("Its lines could not be followed: {cause}.")))
}

impl Failure {
    /// Stores the source line of a crash. Fails if the crash was caused by code skipped in loading.
    fn quote_line(&mut self, class: &Class) -> Graded<()> {
        let Some(Fault::Stopped(stop)) = &self.witness.case.fault else { return Ok(()) };
        if stop.excuse.is_some() {
            return Err(Ungradable::unloaded(stop));
        }
        self.quote = stop.line.and_then(|number| class.line(number)).map(Into::into);
        Ok(())
    }

    /// Runs the minimized failing input again, recording each line of the student's code that runs.
    fn record(&mut self, recorder: &mut Recorder, source: &str) -> Graded<()> {
        let Witness { calls, case } = &self.witness;
        let mut record = |(nth, call): (usize, &MethodCall)| -> Graded<_> {
            let past = Past { calls: calls[..nth].into(), ..Past::default() };
            Ok(RecordedCall {
                command: call.to_string().into(),
                steps: recorder.record(&past, call)?,
            })
        };
        let calls: Vec<_> = calls.iter().enumerate().map(&mut record).try_collect()?;
        let steps = &calls.last().expect("a witness has a call").steps;
        let quote =
            |step: &RecordedStep| Some(Quote { number: step.line?, text: step.text.clone() });
        self.bug = self.bug.map(|bug| bug.as_seen_in(case, steps));
        self.replay = Some(Replay {
            source: source.into(),
            calls: calls.iter().map(RecordedCall::to_string).collect(),
            parting: parting::line(case, steps, &self.convention).and_then(quote),
            breaking: parting::breaking_write(case, steps, &self.convention).and_then(quote),
        });
        Ok(())
    }

    fn replayed_lines(&self, replay: &Replay) -> Vec<String> {
        let (last, earlier) = replay.calls.split_last().expect("a witness has a call");
        let mut lines = Vec::new();
        if !earlier.is_empty() {
            lines.extend([
                "pace line".into(),
                "say These calls go right. Each press runs one.".into(),
            ]);
            lines.extend(earlier.iter().cloned().chain(["pace step".into()]));
        }
        lines.extend([
            "say This is the call that goes wrong. Each press runs a line of it.".into(),
            last.clone(),
        ]);
        let mut summary = format!("say {}", self.summary().replace('\n', " "));
        if let Some(Quote { number, .. }) = replay.parting {
            lines.push(format!("code line {number}"));
            summary = format!("{summary} It first parts from a right heap at line {number}.");
        }
        [lines, vec![summary, "check".into()]].concat()
    }

    fn lines(&self) -> Vec<String> {
        let (case, settings) = (self.case(), self.convention.settings);
        let start = case.start();
        let command = match (&case.call, case.targets().next()) {
            (MethodCall::Build(_), _) => "heapify".into(),
            (MethodCall::Sort(..), _) => "heapify\nsort".into(),
            (MethodCall::Update([_, new]), Some(at)) => {
                format!("update @{} {new}", settings.index(at))
            }
            (_, Some(at)) => format!("delete @{}", settings.index(at)),
            (call, None) => call.to_string(),
        };
        let load = |keys: &[i64]| {
            if keys.is_empty() { "clear".into() } else { format!("load {}", keys.iter().join(" ")) }
        };
        let (call, summary) = (&case.call, format!("say {}", self.summary().replace('\n', " ")));
        let sifts_wrongly = !matches!(self.fault(), Fault::WrongAnswer { .. } | Fault::Slow { .. });
        if !sifts_wrongly || matches!(call, MethodCall::Sort(..)) {
            let opening = format!("say This is a right {} on the same keys.", call.check().name());
            return vec![opening, format!("new {settings}"), load(start), command, summary];
        }
        if self.convention.view.is_none() {
            let opening = [
                format!("new {settings}"),
                "say Your array cannot be seen, so this is a right heap given the same calls."
                    .into(),
            ];
            return opening
                .into_iter()
                .chain(self.witness.calls.iter().map(MethodCall::to_string))
                .chain([summary])
                .collect();
        }
        let mut lines = vec![
            format!(
                "say Both heaps start from your array, as it stood before the {}.",
                call.check().name()
            ),
            format!("new {settings} as yours"),
            load(start),
            format!("new {settings} as right"),
            load(start),
            format!("say First, a right {}.", call.check().name()),
            command.clone(),
        ];
        match (self.bug, case.keys_after()) {
            (Some(Bug::Mistake(mistake)), Some(after)) if after == self.replayed(mistake) => lines
                .extend([
                    format!("say Now yours, in which {}.", mistake.summary()),
                    "use yours".into(),
                    format!("mistake {}", mistake.name()),
                    command,
                ]),
            (_, Some(after)) => {
                lines.extend([
                    "say Now what your code made of it.".into(),
                    "use yours".into(),
                    load(&after),
                ]);
            }
            (_, None) => return [lines, vec![summary]].concat(),
        }
        [lines, vec![summary, "check".into()]].concat()
    }

    /// The array that a lesson's `mistake` command would leave. With equal keys, the student's may differ.
    fn replayed(&self, mistake: Mistake) -> Vec<i64> {
        let (case, settings) = (self.case(), self.convention.settings);
        let method = Setup { mistake: Some(mistake), ..settings.into() }.method();
        let mut heap = ArrayHeap::new(case.start().into(), settings.direction, method);
        case.call.make(&mut heap, case.targets().next().unwrap_or(0), |key| key);
        heap.items().into()
    }
}
