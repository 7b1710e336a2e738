//! Running a script's commands on a student's class, and turning the recorded calls into lines of a lesson.

use std::rc::Rc;

use itertools::Itertools;

use super::commands::{Abilities, Request};
use super::recorder::{Past, Recorder};
use crate::common::item::Item;
use crate::common::limits::WATCHED_STEPS;
use crate::common::sentence::sentence;
use crate::common::text::grouped;
use crate::course::grade::call::MethodCall;
use crate::course::grade::finder::Finder;
use crate::course::grade::subject::{Explore, Extras, Graded, TestBench, Ungradable};
use crate::course::grade::{Given, survey, voting};
use crate::script::{
    Command, Configure, Mutation, RecordedCall, RecordedStep, Result, ScriptError, Statement,
};

pub struct WatchSession {
    pub recorder: Recorder,
    pub abilities: Abilities,
    pub has_array: bool,
}

/// The state of the student's heap after the script's lines so far, and the calls that led to it.
#[derive(Default)]
pub struct History {
    past: Past,
    now: RecordedStep,
    /// The command that crashed or hung, if any. No later call is run on this heap.
    stopped: Option<Rc<str>>,
    steps: usize,
}

impl History {
    fn add(&mut self, call: MethodCall, recorded: &RecordedCall) {
        self.now = recorded.steps.last().cloned().unwrap_or_default();
        self.steps += recorded.steps.len();
        if recorded.stop().is_some() {
            self.stopped.get_or_insert_with(|| recorded.command.clone());
        }
        match call {
            // A sort consumes the heap, so later calls start from an empty one.
            MethodCall::Sort(..) => (self.past, self.now) = Default::default(),
            _ => self.past.calls.push(call),
        }
    }

    fn start_again(&mut self) {
        *self = Self { steps: self.steps, ..Self::default() };
    }

    fn load(&mut self, keys: Vec<i64>) {
        self.start_again();
        (self.now.array, self.now.size) = (keys.iter().copied().map(Some).collect(), keys.len());
        self.past.loaded = keys;
    }

    fn prepare_for(&mut self, call: &MethodCall) {
        if matches!(call, MethodCall::Build(_) | MethodCall::Sort(..)) {
            self.start_again();
        }
    }
}

impl WatchSession {
    /// Finds the class's order, its array and its methods just as the grader does.
    pub fn new(mut finder: Finder, given: &Given) -> Graded<Self> {
        let (settings, likely) = (finder.settled(given.settings), finder.likely_order());
        let mut bench = TestBench::new(&mut finder, given.rules.keys);
        let convention = voting::convention(&mut bench, settings, likely)?;
        bench.subject.adopt(&convention)?;
        if survey::works_without_array(&mut bench, &convention, settings)? {
            let name = finder.class.name();
            return Err(Ungradable(format!(
                "{name} pops rightly, but no array was found that holds its keys; \
                 only an array can be drawn, and --array names it"
            )));
        }
        let has_hung = bench.has_hung;
        let extras = if has_hung { Extras::default() } else { finder.extras()? };
        let name = finder.class.name().into();
        Ok(Self {
            recorder: Recorder::new(
                finder.class,
                convention.clone(),
                &extras.checks,
                &given.runner,
            )?,
            abilities: Abilities { name, settings: convention.settings, extras },
            has_array: convention.view.is_some(),
        })
    }

    /// Reconstructs the heap's history from lesson lines that this session has recorded.
    pub fn history(&self, lines: &[Statement<'_>]) -> Result<History> {
        let mut history = History::default();
        for line in lines {
            match &line.command {
                Command::Configure(Configure::Clear) => history.start_again(),
                Command::Mutate(Mutation::Load(_)) => {
                    if let Request::Load(keys) =
                        self.abilities.request(&line.command, &history.now)?
                    {
                        history.load(keys);
                    }
                }
                Command::Mutate(Mutation::Ran(recorded)) => {
                    if let Request::Calls(calls) =
                        self.abilities.request(&line.command, &history.now)?
                    {
                        for call in calls {
                            history.prepare_for(&call);
                            history.add(call, recorded);
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(history)
    }

    /// Runs a script line on the student's class, and returns the lines that replace it in the recorded lesson.
    pub fn run(
        &mut self,
        line: &Statement<'static>,
        history: &mut History,
    ) -> Result<Vec<Statement<'static>>> {
        let calls = match self.abilities.request(&line.command, &history.now)? {
            Request::Calls(calls) => calls,
            Request::AsItIs => return Ok(vec![line.clone()]),
            Request::Nothing => return Ok(Vec::new()),
            Request::Load(keys) => return Ok(vec![self.load(line, keys, history)?]),
            Request::NewHeap => {
                history.start_again();
                return Ok(vec![Statement::new(
                    line.number,
                    "clear",
                    Command::Configure(Configure::Clear),
                )]);
            }
        };
        let mut lines = Vec::new();
        for call in calls {
            history.prepare_for(&call);
            let command = if let MethodCall::Sort(..) = call {
                "sort".into()
            } else {
                call.to_string().into()
            };
            let recorded = RecordedCall { command, steps: self.steps(&call, history)? };
            history.add(call, &recorded);
            if history.steps > WATCHED_STEPS {
                return Err(ScriptError::new(sentence!(
                    "a recording has at most {} steps",
                    grouped(WATCHED_STEPS)
                )));
            }
            lines.push(Statement::new(
                line.number,
                recorded.to_string(),
                Command::Mutate(Mutation::Ran(recorded.into())),
            ));
        }
        Ok(lines)
    }

    /// Loads the keys into the class, and returns the `load` line only if it then holds that exact array.
    fn load(
        &mut self,
        line: &Statement<'static>,
        keys: Vec<i64>,
        history: &mut History,
    ) -> Result<Statement<'static>> {
        let text = format!("load [{}]", keys.iter().format(", "));
        let command =
            Command::Mutate(Mutation::Load(keys.iter().copied().map(Item::from).collect()));
        self.recorder.return_to(&Past { loaded: keys.clone(), calls: Vec::new() })?;
        history.load(keys);
        Ok(Statement::new(line.number, text, command))
    }

    /// Records a call. After a crash, calls are not run but stay in the lesson for when the file is fixed.
    fn steps(&mut self, call: &MethodCall, history: &History) -> Result<Vec<RecordedStep>> {
        let Some(stopped) = &history.stopped else {
            return Ok(self.recorder.record(&history.past, call)?);
        };
        let stop = Some(format!(
            "it is not run, since `{stopped}` has stopped; mend the file, or type clear"
        ));
        Ok(vec![RecordedStep {
            array: history.now.array.clone(),
            size: history.now.size,
            function: history.now.function,
            stop,
            ..RecordedStep::default()
        }])
    }
}
