//! Recording the calls of a student's class, line by line.

use itertools::Itertools;

use super::sizing::Sizing;
use super::steps::EventReader;
use crate::common::cells::clip;
use crate::common::limits::{ENDLESS_LINES, LISTING_LINES};
use crate::common::text::grouped;
use crate::course::grade::Check;
use crate::course::grade::call::{CallResult, Crash, MethodCall, Value, listed};
use crate::course::grade::class::Class;
use crate::course::grade::class::trace::Traced;
use crate::course::grade::convention::Convention;
use crate::course::grade::judge::sorted;
use crate::course::grade::runner::Runner;
use crate::course::grade::subject::{Graded, Ungradable};
use crate::script::RecordedStep;

/// How many steps of an endless call are kept: enough to show the loop repeating.
const ENDLESS_STEPS: usize = 200;

pub struct Recorder {
    class: Class,
    convention: Convention,
    reading: EventReader,
    /// The history of the heap that the driver holds now. `None` if that heap cannot take more calls.
    made: Option<Past>,
    reply: Option<CallResult>,
    state: RecordedStep,
}

/// A heap's history since it was created: its starting array and the calls made on it.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Past {
    /// The array that the heap started from.
    pub loaded: Vec<i64>,
    pub calls: Vec<MethodCall>,
}

/// The opening of a recorded lesson: its title, the `new` command in `start`, and the student's source code.
pub fn heading(title: &str, start: &str, source: &str) -> String {
    let listing =
        source.lines().take(LISTING_LINES).map(|line| format!("| {line}").trim_end().to_owned());
    format!("# {title}\n{start}\ncode\n{}\nend\n", listing.format("\n"))
}

impl Recorder {
    /// Makes a few calls, to learn where the class keeps its size and which variables hold keys.
    pub fn new(
        mut class: Class,
        convention: Convention,
        checks: &[Check],
        runner: &Runner,
    ) -> Graded<Self> {
        class.prepare_to_trace(runner)?;
        let keys = [140, 120, 160, 130, 110, 170].map(|key| class.keys.probe(key));
        let inserts = keys.map(MethodCall::Insert);
        let basic = [&inserts[..4], &[MethodCall::Pop], &inserts[4..]].concat().into_iter();
        let others = [
            MethodCall::Update([keys[3], keys[1]]),
            MethodCall::Delete(keys[0]),
            MethodCall::Build(keys.into()),
        ];
        let calls = basic.chain(others.into_iter().filter(|call| checks.contains(&call.check())));
        let (mut trials, mut reply, mut count) = (class.trace_anew("*")?.events, None, 0);
        let mut samples = Vec::from_iter(trials.last().map(|end| (end.clone(), 0)));
        for call in calls {
            count = call.count_after(count);
            let Traced { events, outcome } =
                class.trace(&call, reply.as_ref(), count, "*", Some(ENDLESS_LINES[0]))?;
            // Sample a crashed insert only if it is the first call: it has often updated the size already.
            let is_telling = call.check().is_basic() && (outcome.is_ok() || samples.len() < 2);
            samples.extend(events.last().filter(|_| is_telling).map(|end| (end.clone(), count)));
            trials.extend(events);
            let Ok(result) = outcome else { break };
            reply = Some(result);
        }
        let reading = EventReader::new(&class.text, Sizing::learn(&samples), &trials, &keys);
        Ok(Self {
            class,
            convention,
            reading,
            made: None,
            reply: None,
            state: RecordedStep::default(),
        })
    }

    /// Rebuilds the driver's heap by replaying `past`, unless the heap has exactly that history already.
    pub fn return_to(&mut self, past: &Past) -> Graded<()> {
        if self.made.take().is_none_or(|made| made != *past) {
            let Traced { events, .. } = self.class.trace_anew(self.reading.sizing.path())?;
            self.reply = None;
            (_, self.state) = self.reading.steps(&events, &RecordedStep::default());
            if let Some(cause) = self.load(&past.loaded)? {
                let name = self.class.name();
                return Err(Ungradable(format!("{name} cannot start from this array: {cause}")));
            }
            past.calls.iter().try_for_each(|call| self.make(call, None).map(drop))?;
        }
        self.made = Some(past.clone());
        Ok(())
    }

    /// Puts this array in an empty heap, or gives the cause why it cannot.
    ///
    /// The keys go in through the class's own insert, so that its capacity and size are right. If the array
    /// is not a heap, or insert is wrong, they land in other slots, and the driver then rearranges them.
    fn load(&mut self, keys: &[i64]) -> Graded<Option<String>> {
        if self.convention.view.is_none() && !keys.is_empty() {
            return Ok(Some("its array was not found; --array names it".into()));
        }
        let is_heap = self.convention.heap(keys.into()).is_valid();
        let arrivals =
            if is_heap { keys.into() } else { sorted(keys, self.convention.settings.direction) };
        for key in arrivals {
            if let (_, Err(crash)) = self.make(&MethodCall::Insert(key), None)? {
                let crash = crash.in_words().replace('\n', ". ");
                return Ok(Some(format!("its insert of {key} does not return: {crash}")));
            }
        }
        let wanted = keys.iter().copied().map(Some).collect_vec();
        if keys.is_empty() || self.held() == wanted {
            return Ok(None);
        }
        let inserted = format!("its inserts give {}", clip(&listed(self.held()), 40));
        let Some(sources) = sources(self.held(), &wanted) else { return Ok(Some(inserted)) };
        if self.class.keeps_more_than_an_array()? {
            return Ok(Some(format!("{inserted}, and it keeps more than one array or map")));
        }
        let Traced { events, outcome } =
            self.class.rearrange(&sources, self.reading.sizing.path())?;
        (_, self.state) = self.reading.steps(&events, &self.state);
        self.reply = outcome.ok();
        let is_loaded = self.reply.is_some() && self.held() == wanted;
        Ok((!is_loaded).then(|| format!("{inserted}, and its items cannot be moved from outside")))
    }

    fn held(&self) -> &[Option<i64>] {
        &self.state.array[..self.state.size]
    }

    /// Records the steps of `call`, on a heap that is first restored to the history in `past`.
    pub fn record(&mut self, past: &Past, call: &MethodCall) -> Graded<Vec<RecordedStep>> {
        self.return_to(past)?;
        let made = self.made.take();
        let keys = self.state.size.max(call.brings());
        let (is_empty, most) = (keys == 0, ENDLESS_LINES[0] + ENDLESS_LINES[1] * keys);
        let (mut steps, outcome) = self.make(call, Some(most))?;
        self.made = made.filter(|_| !matches!(outcome, Err(Crash { exception: None, .. })));
        if let Some(made) = &mut self.made {
            made.calls.push(call.clone());
        }
        let end = self.state.clone();
        let end = match outcome {
            Ok(reply) => RecordedStep { output: output(call, &reply), ..end },
            // An exception is a correct response to a pop or a peek on an empty heap.
            Err(Crash { exception: output @ Some(_), .. })
                if is_empty && matches!(call, MethodCall::Pop | MethodCall::Peek) =>
            {
                RecordedStep { output, ..end }
            }
            Err(crash) => stop(&mut steps, end, &crash, most),
        };
        // Keep showing the called method's source in the final step, after it has returned.
        let function = end.function.or(steps.first().and_then(|first| first.function));
        steps.dedup_by(|step, before| {
            is_closing_brace(&step.text) && (&step.array, step.size) == (&before.array, before.size)
        });
        steps.push(RecordedStep { function, ..end });
        Ok(steps.into_iter().map(RecordedStep::cleaned).collect())
    }

    fn make(
        &mut self,
        call: &MethodCall,
        most_lines: Option<usize>,
    ) -> Graded<(Vec<RecordedStep>, Result<CallResult, Crash>)> {
        let size = self.reading.sizing.path();
        let count = call.count_after(self.state.size);
        let Traced { events, outcome } =
            self.class.trace(call, self.reply.as_ref(), count, size, most_lines)?;
        let (steps, end) = self.reading.steps(&events, &self.state);
        (self.reply, self.state) = (outcome.clone().ok(), end);
        Ok((steps, outcome))
    }
}

/// For each key of `wanted`, its slot in `held`. `None` unless the two have the same keys.
fn sources(held: &[Option<i64>], wanted: &[Option<i64>]) -> Option<Vec<usize>> {
    let mut left = held.iter().enumerate().collect_vec();
    let take = |key| Some(left.remove(left.iter().position(|&(_, it)| it == key)?).0);
    wanted.iter().map(take).collect::<Option<_>>().filter(|_| held.len() == wanted.len())
}

/// Whether a source line only closes a block. Java's debugger reports such a line as one that runs.
fn is_closing_brace(line: &str) -> bool {
    let code = ["//", "/*"].iter().fold(line, |code, mark| code.split(mark).next().unwrap_or(code));
    code.starts_with('}') && code.chars().all(|c| "}); \t".contains(c))
}

/// The step that shows where a call crashed or hung. The `steps` of an endless call are cut short.
fn stop(
    steps: &mut Vec<RecordedStep>,
    end: RecordedStep,
    crash: &Crash,
    most: usize,
) -> RecordedStep {
    let cause = crash.cause().unwrap_or_else(|| {
        if steps.len() < most {
            return "it neither returns nor goes on to another line".into();
        }
        steps.truncate(ENDLESS_STEPS);
        format!("it is still going after {} lines, as an endless loop would be", grouped(most))
    });
    // The line that threw may have called other functions first, so its step need not be the last.
    let at = steps.iter().rposition(|step| crash.line.is_none() || step.line == crash.line);
    let place = at.map_or(RecordedStep { line: crash.line, ..end.clone() }, |at| steps[at].clone());
    let RecordedStep { array, size, .. } = steps.last().cloned().unwrap_or(end);
    RecordedStep { stop: Some(cause.replace('\n', ". ")), array, size, ..place }
}

fn output(call: &MethodCall, reply: &CallResult) -> Option<String> {
    match call {
        MethodCall::Pop | MethodCall::Peek | MethodCall::Size | MethodCall::IsEmpty => {
            Some(reply.value.as_ref().map_or("nothing".into(), Value::to_string))
        }
        MethodCall::Sort(..) => reply.returned.as_deref().map(listed),
        MethodCall::Insert(_)
        | MethodCall::Build(_)
        | MethodCall::Delete(_)
        | MethodCall::Update(_) => None,
    }
}
