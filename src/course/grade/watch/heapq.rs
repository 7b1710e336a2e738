//! Recording a Python program's `heapq` calls as a script of ordinary commands. Each command is checked on
//! heapstep's own heap, so the lesson never shows a list that the program did not have.

use std::time::{Duration, Instant};
use std::{env, iter};

use itertools::Itertools;
use serde::Deserialize;

use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::limits::{HEAPQ_CALLS, HEAPQ_ITEMS, HEAPQ_SECONDS, HEAPS, NAME_CHARS};
use crate::common::named::Named;
use crate::common::settings::Settings;
use crate::course::grade::Given;
use crate::course::grade::call::Crash;
use crate::course::grade::class::{SourceFile, python};
use crate::course::grade::runner::ReadFailure;
use crate::course::grade::subject::{Graded, Ungradable};
use crate::engine::{Engine, Plan};
use crate::script::{Result, ScriptError, Source, parse_line};

#[derive(Deserialize)]
#[serde(untagged)]
enum HeapqReport {
    Call(HeapqCall),
    Stop(Crash),
}

/// One call of a `heapq` function. Its items are written in heapstep's script syntax.
#[derive(Deserialize)]
struct HeapqCall {
    function: Function,
    is_max: bool,
    line: usize,
    /// The id of the list that the call acts on. Lists are numbered in the order of their first `heapq` call.
    list: usize,
    name: String,
    item: String,
    before: Vec<String>,
    after: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Function {
    HeapPush,
    HeapPop,
    Heapify,
    HeapReplace,
    HeapPushPop,
}

pub struct HeapqRun {
    pub lines: Vec<String>,
    /// Why the recording was cut short, if it was.
    pub stop: Option<String>,
}

struct Writer {
    lines: Vec<String>,
    engine: Engine,
    /// The name of the lesson's heap for each of the program's lists, indexed by the list's id.
    names: Vec<String>,
}

/// Runs a Python program with `input` as its standard input, and turns its `heapq` calls into script lines.
pub fn run(file: &SourceFile, input: &str, given: &Given) -> Graded<HeapqRun> {
    let program = include_str!("../../../../assets/drivers/heapstep_heapq.py");
    let mut job = python::job(program, file, given)?;
    // Run in the user's folder, so that the program can open `--with` files by their relative paths.
    job.folder = env::current_dir()?;
    job.readable.extend(given.with.clone());
    let mut process = job.start()?;
    process.send(input.into());
    process.end_input();
    let deadline = Instant::now() + Duration::from_secs(HEAPQ_SECONDS);
    let mut writer =
        Writer { lines: Vec::new(), engine: Engine::new(Settings::default()), names: Vec::new() };
    for count in 0.. {
        let (line, cause) = match process.line_by(deadline)?.map(|line| serde_json::from_str(&line))
        {
            Ok(Ok(HeapqReport::Call(call))) if count == HEAPQ_CALLS => {
                (Some(call.line), format!("only {HEAPQ_CALLS} calls are shown"))
            }
            Ok(Ok(HeapqReport::Call(call))) => {
                let kept = writer.lines.len();
                let Err(error) = writer.call(&call) else { continue };
                writer.lines.truncate(kept);
                (Some(call.line), error.message().to_string())
            }
            Ok(Ok(HeapqReport::Stop(stop))) => {
                let stop = Crash { barrier: stop.barrier.filter(|_| job.is_confined), ..stop };
                (stop.line, stop.cause().unwrap_or_default())
            }
            Ok(Err(error)) => (None, error.to_string()),
            Err(ReadFailure::Ended) => match process.ending()?.as_crash() {
                crash if crash.is_fatal => (None, crash.in_words()),
                _ => break,
            },
            Err(ReadFailure::TimedOut) => {
                (None, format!("it is still going after {HEAPQ_SECONDS} seconds"))
            }
            Err(ReadFailure::Flooded) => (None, "its items are too large to show".into()),
        };
        let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
        let stop =
            Source::new("", format!("The run stops{place}: {cause}")).text.replace('\n', " ");
        writer.lines.extend(line.map(|line| format!("code line {line}")));
        writer.lines.push(format!("say {stop}"));
        return Ok(HeapqRun { lines: writer.lines, stop: Some(stop) });
    }
    if writer.lines.is_empty() {
        return Err(Ungradable("it has no heap class, and it ran without a call of heapq".into()));
    }
    Ok(HeapqRun { lines: writer.lines, stop: None })
}

impl Writer {
    fn call(&mut self, call: &HeapqCall) -> Result<()> {
        if call.after.len() > HEAPQ_ITEMS {
            return Err(ScriptError::new(format!("a list has at most {HEAPQ_ITEMS} items")));
        }
        self.turn_to(call)?;
        // The program may have changed the list without `heapq`. If so, load its new contents first.
        if !self.holds(&call.before)? {
            self.write(load(&call.before))?;
        }
        self.lines.push(format!("code line {}", call.line));
        self.write(match call.function {
            Function::HeapPush => format!("insert {}", call.item),
            Function::HeapPop => "pop".into(),
            Function::Heapify => "heapify".into(),
            Function::HeapReplace => format!("replace {}", call.item),
            Function::HeapPushPop => format!("pushpop {}", call.item),
        })?;
        if self.holds(&call.after)? {
            return Ok(());
        }
        Err(ScriptError::new("heapstep cannot order these items as the program does"))
    }

    /// Switches the lesson to the heap for this call's list, creating it if need be. A new list reuses the
    /// heap of an earlier list with the same name if that heap is empty, or if there is no room for another.
    fn turn_to(&mut self, call: &HeapqCall) -> Result<()> {
        if call.list >= self.names.len() {
            let letters = call.name.chars().skip_while(|c| !c.is_alphabetic()).take(NAME_CHARS - 2);
            let stem: String = letters.pad_using(1, |_| 'h').collect();
            let heaps = self.engine.heaps();
            let is_free = |name: &String| {
                self.engine.position(name).is_none_or(|nth| {
                    heaps.len() == HEAPS || (heaps[nth].store.is_empty() && !self.names.is_empty())
                })
            };
            let name = iter::once(stem.clone())
                .chain((2..=HEAPS).map(|nth| format!("{stem}{nth}")))
                .find(is_free);
            self.names.resize(call.list + 1, name.unwrap_or(stem));
        }
        let name = &self.names[call.list];
        let order = if call.is_max { Direction::Max } else { Direction::Min };
        match self.engine.position(name).filter(|_| !self.lines.is_empty()) {
            None => self.write(format!("new {} base 0 like python as {name}", order.name()))?,
            Some(nth) if nth == self.engine.current() => {}
            Some(_) => self.write(format!("use {name}"))?,
        }
        if self.engine.heap().settings().direction == order {
            return Ok(());
        }
        self.write(format!("set {} as-is", order.name()))
    }

    fn write(&mut self, line: String) -> Result<()> {
        let (line, mut plan) = (Source::new("", line).text, Plan::default());
        self.engine.plan(&parse_line(&line)?, &mut plan).map_err(|refusal| refusal.explain())?;
        for task in &plan.tasks {
            self.engine.perform(task, None);
        }
        self.lines.push(line);
        Ok(())
    }

    fn holds(&self, items: &[String]) -> Result<bool> {
        let command = parse_line(&Source::new("", load(items)).text)?;
        Ok(self
            .engine
            .heap()
            .store
            .items()
            .map(Item::text)
            .eq(command.items().iter().map(Item::text)))
    }
}

fn load(items: &[String]) -> String {
    format!("load [{}]", items.join(", "))
}
