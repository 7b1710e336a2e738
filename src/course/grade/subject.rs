//! A student's heap as the grader sees it: calls go in, and a transcript comes out.

use std::cmp::Ordering;
use std::io;

use thiserror::Error;

use super::Convention;
use super::call::{Container, Crash, MethodCall, Transcript};
use super::check::Check;
use super::keys::Keys;
use crate::common::direction::Direction;

const LEAST_ROOM_OF_A_PROGRAM: usize = 50;

/// How long to wait before calling it a hang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timeout {
    /// Enough for any heap on a quiet machine.
    Short,
    Long,
    /// For a call that reports each of its lines.
    Traced,
}

/// Why a submission could not be graded.
#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct Ungradable(pub String);

impl Ungradable {
    pub fn unloaded(stop: &Crash) -> Self {
        Self(format!("it does not load: {}", stop.in_words()))
    }

    pub fn interrupted() -> Self {
        Self("interrupted".into())
    }
}

impl From<io::Error> for Ungradable {
    fn from(error: io::Error) -> Self {
        Self(format!("cannot set the submission up: {error}"))
    }
}

pub type Graded<T> = Result<T, Ungradable>;

/// What a heap has beside insert and pop, and how that must be called.
#[derive(Clone, Default)]
pub struct Extras {
    pub checks: Vec<Check>,
    /// Whether a key that names an item may be in the heap twice.
    pub deletes_one_copy: bool,
    /// Whether a build leaves its result outside the heap, so that no call can follow it.
    pub builds_apart: bool,
    /// How a new key may stand to the one that it replaces.
    pub changes: Vec<Ordering>,
    /// The order in which its heapsort leaves the keys.
    pub sorts: Option<Direction>,
}

/// A heap whose way of being called is settled. The checks see nothing else of a submission.
pub trait Subject {
    /// Makes the calls on a new heap.
    fn run(&mut self, calls: &[MethodCall], timeout: Timeout) -> Graded<Transcript>;

    /// The comparisons that each of these calls makes, if they can be counted.
    fn compares(&mut self, _calls: &[MethodCall]) -> Graded<Option<Vec<usize>>> {
        Ok(None)
    }

    /// Makes the calls on a heap that starts with as little room as it allows. No array is reported.
    fn run_cramped(&mut self, calls: &[MethodCall]) -> Graded<Transcript> {
        self.run(calls, Timeout::Long)
    }

    /// What a cramped heap keeps things in after these calls, if that can be seen.
    fn stores(&mut self, _calls: &[MethodCall]) -> Graded<Vec<Container>> {
        Ok(Vec::new())
    }

    /// A program points its array out by printing it, but may hold its replies back.
    fn is_program(&self) -> bool;
}

/// A heap that is still being got to know, and so can be called in other ways than at present.
pub trait Explore: Subject {
    /// Is told how its heap is laid out.
    fn adopt(&mut self, _convention: &Convention) -> Graded<()> {
        Ok(())
    }

    /// Finds out what more there is to grade.
    fn extras(&mut self) -> Graded<Extras>;

    /// Changes to the next way of seeing the array. False if there is none.
    fn look_elsewhere(&mut self) -> bool {
        false
    }

    /// Changes to a heap made with room for every input. False if it has that, or cannot, or
    /// means to grow.
    fn make_room(&mut self) -> Graded<bool> {
        Ok(false)
    }

    /// Whether a heap that refuses more than so many items was made to hold no more. A program's
    /// array cannot be measured, so one that stops at a small size is taken to grow wrongly.
    fn is_fixed_at(&mut self, room: usize) -> Graded<bool> {
        Ok(room >= LEAST_ROOM_OF_A_PROGRAM)
    }

    /// Whether nobody has said where its array is.
    fn guesses_array(&self) -> bool {
        false
    }

    /// What it has taken for granted, as phrases.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A subject whose first hang is given a second, longer chance, so that a busy machine fails nobody.
pub struct TestBench<'a, S: ?Sized + 'a = dyn Subject + 'a> {
    pub subject: &'a mut S,
    pub keys: Keys,
    /// The most items that the heap can hold, if inputs have to be kept to that.
    pub room: Option<usize>,
    timeout: Timeout,
    pub has_hung: bool,
}

impl<'a, S: Subject> TestBench<'a, S> {
    /// The same bench, on which the subject can only be called.
    pub fn settled(self) -> TestBench<'a> {
        let Self { subject, keys, room, timeout, has_hung } = self;
        TestBench { subject, keys, room, timeout, has_hung }
    }
}

impl<'a, S: Subject + ?Sized> TestBench<'a, S> {
    pub fn new(subject: &'a mut S, keys: Keys) -> Self {
        Self { subject, keys, room: None, timeout: Timeout::Short, has_hung: false }
    }

    pub fn run(&mut self, calls: &[MethodCall]) -> Graded<Transcript> {
        let mut transcript = self.subject.run(calls, self.timeout)?;
        if transcript.hangs() && !self.has_hung {
            if self.timeout == Timeout::Short {
                transcript = self.subject.run(calls, Timeout::Long)?;
            }
            self.has_hung = transcript.hangs();
            self.timeout = if self.has_hung { Timeout::Short } else { Timeout::Long };
        }
        Ok(transcript)
    }
}
