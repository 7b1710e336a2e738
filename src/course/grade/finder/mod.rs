//! Working out how to call a class: first by the names that courses use, and then by trying each way.

mod attempt;
mod build;
mod change;
mod choice;
mod extras;
mod room;
mod sort;

use std::collections::BTreeMap;

use choice::Candidate;
use itertools::Itertools;

use super::call::{Container, MethodCall, Transcript};
use super::class::outline::{CAPACITY, ClassOutline, DeclaredName, Signature};
use super::class::recipe::{Build, Feeding, Recipe};
use super::class::{Class, HeapMode, SourceFile};
use super::subject::{Explore, Extras, Graded, Subject, Timeout, Ungradable};
use super::{Check, Convention, Given};
use crate::common::direction::Direction;
use crate::common::sentence::quoted;
use crate::common::settings::Changes;

/// The names of the class, its methods and its array that the teacher has given, so they are not guessed.
#[derive(Clone, Default)]
pub struct Names {
    pub class: Option<String>,
    pub methods: BTreeMap<Check, String>,
    pub array: Option<String>,
}

impl Names {
    fn of(&self, check: Check) -> Option<&str> {
        self.methods.get(&check).map(String::as_str)
    }
}

pub enum Opened {
    Heap(Box<Finder>),
    /// The file loads but has no heap class, so the caller may try another file.
    NoHeap(Ungradable),
}

pub struct Finder {
    /// The class being probed. Its `recipe`, or way of being called, changes until one is found that works.
    pub class: Class,
    outline: ClassOutline,
    names: Names,
    candidate: Candidate,
    /// The file's other classes that have an insert and a pop.
    others: Vec<Candidate>,
    /// The getters still to be tried as a way to read the heap's array, if no field holds it.
    getters: Vec<String>,
    convention: Convention,
    /// Phrases for the report on the methods found besides insert and pop, and on those skipped.
    notes: Vec<String>,
    /// The names of the methods that `notes` reports as skipped.
    passed_over: Vec<String>,
}

impl Finder {
    pub fn open(file: &SourceFile, given: &Given) -> Graded<Opened> {
        let (class, outline) = Class::load(file, given)?;
        let is_own = |first: &Candidate| !first.declared.is_imported || given.names.class.is_some();
        let mut others = match choice::candidates(&outline, &file.path, given) {
            Ok(found) if found.first().is_some_and(is_own) => found,
            Ok(_) => return Ok(Opened::NoHeap(choice::no_heap(&outline, &given.names))),
            Err(refusal) => return Ok(Opened::NoHeap(refusal)),
        };
        let heap = others.iter().position(|other| !other.is_homework_queue());
        let mut finder = Self {
            class,
            outline,
            names: given.names.clone(),
            candidate: others.remove(heap.unwrap_or(0)),
            others,
            getters: Vec::new(),
            convention: Convention::default(),
            notes: Vec::new(),
            passed_over: Vec::new(),
        };
        finder.begin()?;
        Ok(Opened::Heap(finder.into()))
    }

    fn begin(&mut self) -> Graded<()> {
        let given_array = self.names.array.as_deref().map(|name| name.trim_end_matches("()"));
        self.getters = self.candidate.declared.methods.getters(given_array);
        self.class.recipe = Recipe {
            class: self.candidate.declared.name.clone(),
            capacity: CAPACITY,
            pop: self.candidate.pop.clone(),
            watched: "*".into(),
            given_array: given_array.map(Into::into),
            ..Recipe::default()
        };
        (self.notes, self.passed_over) = Default::default();
        self.choose_calls()
    }

    /// The file's queue class from the homework in `docs/exercises.md`, if any. It is graded after the heap.
    fn queue(&self) -> Option<&Candidate> {
        self.others.iter().find(|other| other.is_homework_queue())
    }

    /// Switches from the heap class to the priority queue class that is built on it. False if there is none.
    pub fn turn_to_queue(&mut self) -> Graded<bool> {
        let Some(queue) = self.queue().cloned() else { return Ok(false) };
        (self.candidate, self.others) = (queue, Vec::new());
        self.begin().map(|()| true)
    }

    /// The class's public methods that are neither called nor reported as skipped.
    pub fn unrecognised(&self) -> Vec<String> {
        let recipe = &self.class.recipe;
        let called = recipe
            .methods()
            .map(Signature::short_name)
            .chain([recipe.watched.trim_end_matches("()")]);
        let known = called.chain(self.passed_over.iter().map(String::as_str)).collect_vec();
        let public = self.candidate.declared.methods.public_names();
        public.filter(|name| !known.contains(name)).map(Into::into).collect()
    }

    /// The teacher's settings, with min or max taken from the heap's or the queue's class name if not given.
    pub fn settled(&self, given: Changes) -> Changes {
        let named = || self.candidate.declared.named_order();
        let of_queue = || self.queue()?.declared.named_order();
        Changes { direction: given.direction.or_else(named).or_else(of_queue), ..given }
    }

    /// The order that the names of the class and its pop suggest, for when behaviour does not decide.
    pub fn likely_order(&self) -> Direction {
        let Candidate { declared, pop, .. } = &self.candidate;
        let names = format!("{} {}", declared.short_name(), pop.name).to_lowercase();
        if names.contains("max") || names.contains("largest") {
            Direction::Max
        } else {
            Direction::Min
        }
    }
}

impl Subject for Finder {
    fn run(&mut self, calls: &[MethodCall], timeout: Timeout) -> Graded<Transcript> {
        self.class.run(HeapMode::Plain, calls, timeout)
    }

    fn compares(&mut self, calls: &[MethodCall]) -> Graded<Option<Vec<usize>>> {
        if matches!(calls, [MethodCall::Build(_)])
            && !self.class.recipe.build.as_ref().is_some_and(Build::is_named)
        {
            return Ok(None);
        }
        let Transcript { replies, stop } =
            self.class.run(HeapMode::Counting, calls, Timeout::Long)?;
        Ok(stop.is_none().then(|| replies.iter().map(|reply| reply.compares).collect()))
    }

    fn run_cramped(&mut self, calls: &[MethodCall]) -> Graded<Transcript> {
        self.class.run(HeapMode::Cramped, calls, Timeout::Long)
    }

    fn stores(&mut self, calls: &[MethodCall]) -> Graded<Vec<Container>> {
        // A hang ends the driver process, so there is no heap left to inspect.
        if self.run_cramped(calls)?.hangs() {
            return Ok(Vec::new());
        }
        Ok(self.class.stores()?.unwrap_or_default())
    }

    fn is_program(&self) -> bool {
        false
    }
}

impl Explore for Finder {
    fn adopt(&mut self, convention: &Convention) -> Graded<()> {
        let recipe = &mut self.class.recipe;
        if let (None, Some(name)) = (&convention.view, &recipe.given_array) {
            return Err(Ungradable(format!(
                "no field or getter called {} holds the keys",
                quoted(name)
            )));
        }
        self.convention = convention.clone();
        recipe.view.clone_from(&convention.view);
        recipe.watched = convention.view.as_ref().map(|view| view.name.clone()).unwrap_or_default();
        self.start_small_if_it_grows()
    }

    fn extras(&mut self) -> Graded<Extras> {
        self.find_extras()
    }

    fn look_elsewhere(&mut self) -> bool {
        self.getters.pop().map(|getter| self.class.recipe.watched = getter).is_some()
    }

    fn guesses_array(&self) -> bool {
        self.names.array.is_none()
    }

    fn make_room(&mut self) -> Graded<bool> {
        self.give_capacity()
    }

    fn is_fixed_at(&mut self, room: usize) -> Graded<bool> {
        self.stays_at(room)
    }

    fn assumptions(&self) -> Vec<String> {
        let rivals = self.others.iter().filter(|other| !other.is_homework_queue());
        let rivals = rivals
            .map(|rival| &rival.declared)
            .filter(|rival| !rival.is_base && !rival.is_imported)
            .map(DeclaredName::short_name)
            .join(" or ");
        let rivals = if rivals.is_empty() { rivals } else { format!(", not {rivals}") };
        let Recipe { new, capacity, feeding, pop, peek_before_pop, .. } = &self.class.recipe;
        let arguments = new.arguments(*capacity, &[], false).join(", ");
        let arguments = arguments.replace('<', "natural order").replace('?', "a helper");
        let Feeding { insert, item_at, item_kind } = feeding;
        let items = (!item_kind.is_empty()).then(|| format!("an item is a `{item_kind}`"));
        let pair = if item_at.is_some() { ", with an item and a priority" } else { "" };
        let peek = peek_before_pop.as_ref().map(|peek| format!(", after `{}`", peek.name));
        let always = [
            format!("the class is `{}({arguments})`{rivals}", self.class.name()),
            format!("insert is `{}`{pair}", insert.name),
            format!("pop is `{}`{}", pop.name, peek.unwrap_or_default()),
        ];
        let unwritten = [insert, pop].into_iter().filter(|form| form.is_unwritten);
        let unwritten = unwritten.map(|form| format!("`{}` is not written yet", form.name));
        always.into_iter().chain(unwritten).chain(items).chain(self.notes.clone()).collect()
    }
}
