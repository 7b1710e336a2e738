//! Procedures that are handed their array, as in CLRS: `MAX-HEAPIFY(A, 2)`, `sink(a, 2)`. With the
//! array named, a node is given by its index.

use super::library_call::{give_item, meet, read_key};
use crate::common::settings::Base;
use crate::script::context::Context;
use crate::script::language::{claimed_change, claimed_end};
use crate::script::lexer::Token;
use crate::script::reading::LineReader;
use crate::script::syntax::{self, CallExpr};
use crate::script::{Command, Mutation, NodeRef, Result, Spec, lookup};

/// The commands that a textbook procedure can map to, each with the argument counts allowed after the array.
const PROCEDURES: [(&str, &[usize]); 12] = [
    ("siftup", &[1]),
    ("siftdown", &[1]),
    ("heapify", &[0, 1]),
    ("delete", &[1]),
    ("swap", &[2]),
    ("update", &[2]),
    ("insert", &[1]),
    ("build", &[0]),
    ("sort", &[0]),
    ("pop", &[0]),
    ("peek", &[0]),
    ("size", &[0]),
];

pub struct Procedure<'a> {
    name: Token<'a>,
    /// The spelling of the command that the procedure's name maps to.
    word: &'static str,
    spec: &'static Spec,
    array: Token<'a>,
    arguments: Vec<Token<'a>>,
}

impl<'a> Procedure<'a> {
    pub fn of(call: CallExpr<'a>, reading: &LineReader<'a>) -> Option<Self> {
        let (word, spec) = command_of(call.name())?;
        let mut arguments = call.arguments(&reading.line).into_iter();
        let array = arguments.next().filter(|&array| syntax::is_variable(&reading.line, array))?;
        // Some procedures also take a variable for the array's length, which is ignored.
        let arguments: Vec<_> = arguments.filter(|argument| argument.text != "n").collect();
        let (_, counts) = PROCEDURES.iter().find(|(name, _)| *name == spec.name)?;
        // In `insert(a, 5)`, `a` could be a key unless it is already known as the array's name.
        let may_be_keys = spec.name == "insert"
            && lookup(call.name()).is_some()
            && !reading.context.program.is_receiver(array.text);
        let fits = counts.contains(&arguments.len()) && !may_be_keys;
        fits.then_some(Self { name: call.path.name, word, spec, array, arguments })
    }

    pub fn read(&self, reading: &mut LineReader<'a>) -> Result<()> {
        if let Some(order) = claimed_end(self.name.text) {
            reading.require_order(order, self.name)?;
        }
        meet(self.array, reading)?;
        let Context { settings, is_chosen, ref program, .. } = reading.context;
        let is_in_doubt =
            program.is_typed && !is_chosen && settings.is_some_and(|it| it.base == Base::One);
        if let Some(index) =
            self.arguments.first().filter(|_| is_in_doubt && self.spec.name != "insert")
        {
            let error = index
                .error("this index could count from 0, as the program's array does, or from 1");
            return Err(error.help("start with `set base 0` or `set base 1`"));
        }
        // With an index, `heapify` is CLRS's name for a sift down.
        let is_sift = self.spec.name == "heapify" && !self.arguments.is_empty();
        let word = if is_sift { "siftdown" } else { self.word };
        let (node, spelled) = (NodeRef::by_index, |at: Token<'_>| format!("{word} @{}", at.text));
        let (spelling, mutation) = match (self.spec.name, &self.arguments[..]) {
            ("insert", &[key]) => return give_item("insert", key, None, reading),
            ("siftup", &[at]) => (spelled(at), Mutation::SiftUp(node(at)?.into())),
            ("siftdown" | "heapify", &[at]) => {
                (spelled(at), Mutation::SiftDown(node(at)?.into(), claimed_end(word)))
            }
            ("delete", &[at]) => (spelled(at), Mutation::Delete(node(at)?.into())),
            ("swap", &[a, b]) => {
                (format!("{} @{}", spelled(a), b.text), Mutation::Swap([node(a)?, node(b)?].into()))
            }
            ("update", &[at, key]) => (
                format!("{} {}", spelled(at), key.text),
                Mutation::Update(node(at)?.into(), read_key(key, reading)?, claimed_change(word)),
            ),
            (name, _) => {
                reading.plain(if name == "build" { "heapify" } else { word });
                return Ok(());
            }
        };
        reading.push(spelling, Command::Mutate(mutation));
        Ok(())
    }
}

/// The command for a procedure's name: `insert` for `MAX-HEAP-INSERT`, `extract-max` for `HEAP-EXTRACT-MAX`.
fn command_of(name: &str) -> Option<(&'static str, &'static Spec)> {
    let name = name.to_ascii_lowercase().replace('_', "-");
    let prefixes = ["", "max-heap-", "min-heap-", "heap-"];
    prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix)).find_map(|stem| {
        let stem = match stem {
            "maximum" => "get-max",
            "minimum" => "get-min",
            "exchange" | "exch" => "swap",
            other => other,
        };
        let spec = lookup(stem)?;
        Some((spec.spellings().find(|word| crate::common::named::same_word(word, stem))?, spec))
    })
}
