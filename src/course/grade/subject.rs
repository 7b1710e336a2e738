//! The grader's interface to a student's heap: it takes a list of calls, and returns what each one did.

use std::cmp::Ordering;
use std::io;

use thiserror::Error;

use super::Convention;
use super::call::{Container, Crash, MethodCall, Transcript};
use super::check::Check;
use super::keys::Keys;
use crate::common::direction::Direction;

const LEAST_ROOM_OF_A_PROGRAM: usize = 50;

/// How long to wait for a call before treating it as hung.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timeout {
    /// Long enough for any correct heap on a machine that is not busy.
    Short,
    Long,
    /// The timeout for a call that is traced line by line, which is much slower.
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
}

impl From<io::Error> for Ungradable {
    fn from(error: io::Error) -> Self {
        Self(format!("cannot set the submission up: {error}"))
    }
}

pub type Graded<T> = Result<T, Ungradable>;

/// The methods that a heap has besides insert and pop, and the limits on how they may be tested.
#[derive(Clone, Default)]
pub struct Extras {
    pub checks: Vec<Check>,
    /// Whether delete removes only one copy of a duplicated key, so that its inputs may have duplicates.
    pub deletes_one_copy: bool,
    /// Whether a build leaves its result outside the heap, so that no call can follow it.
    pub builds_apart: bool,
    /// The directions of key change that are supported: `Less` for a decrease, `Greater` for an increase.
    pub changes: Vec<Ordering>,
    /// The order in which the heap's heapsort leaves the keys, if it has a heapsort.
    pub sorts: Option<Direction>,
}

/// A student's heap, once the grader knows how to call it. The checks use nothing else of a submission.
pub trait Subject {
    /// Makes the calls on a new heap.
    fn run(&mut self, calls: &[MethodCall], timeout: Timeout) -> Graded<Transcript>;

    /// The comparisons that each of these calls makes, if they can be counted.
    fn compares(&mut self, _calls: &[MethodCall]) -> Graded<Option<Vec<usize>>> {
        Ok(None)
    }

    /// Makes the calls on a heap created with its smallest capacity. The replies have no arrays.
    fn run_cramped(&mut self, calls: &[MethodCall]) -> Graded<Transcript> {
        self.run(calls, Timeout::Long)
    }

    /// The containers that a heap of the smallest capacity holds after these calls, if they can be seen.
    fn stores(&mut self, _calls: &[MethodCall]) -> Graded<Vec<Container>> {
        Ok(Vec::new())
    }

    /// Whether this is a whole program, not a class. A program prints its own array and may buffer replies.
    fn is_program(&self) -> bool;
}

/// A student's heap while the grader is still finding out how to call it.
pub trait Explore: Subject {
    /// Tells the subject the order and the array layout that were detected.
    fn adopt(&mut self, _convention: &Convention) -> Graded<()> {
        Ok(())
    }

    /// Finds the methods to grade besides insert and pop.
    fn extras(&mut self) -> Graded<Extras>;

    /// Switches to the next getter that might return the heap's array. False if none is left.
    fn look_elsewhere(&mut self) -> bool {
        false
    }

    /// Switches to a constructor that takes a capacity large enough for every input. Returns false if that is
    /// in use already, if there is none, or if the heap tries to grow.
    fn make_room(&mut self) -> Graded<bool> {
        Ok(false)
    }

    /// Whether a heap that refuses more than `room` items has a fixed capacity by design. A program's array
    /// cannot be measured, so a program that stops at a small size is assumed to have a bug in growing.
    fn is_fixed_at(&mut self, room: usize) -> Graded<bool> {
        Ok(room >= LEAST_ROOM_OF_A_PROGRAM)
    }

    /// Whether the heap's array has to be detected, because the teacher has not named it.
    fn guesses_array(&self) -> bool {
        false
    }

    /// The guesses made about how to call the heap, as phrases for the report.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Runs calls on a student's heap. The first hang is retried with more time, in case the machine was busy.
pub struct TestBench<'a, S: ?Sized + 'a = dyn Subject + 'a> {
    pub subject: &'a mut S,
    pub keys: Keys,
    /// The heap's capacity, if it is fixed and test inputs must stay within it.
    pub room: Option<usize>,
    timeout: Timeout,
    pub has_hung: bool,
}

impl<'a, S: Subject> TestBench<'a, S> {
    /// Erases the subject's type, so that later code can call the heap but not change how it is called.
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
