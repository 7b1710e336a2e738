//! A Python or a Java class, as it was handed in, with the recipe by which it is called.

mod calls;
pub mod driver;
pub mod event;
mod java;
mod java_source;
pub mod languages;
pub mod outline;
pub mod recipe;
pub mod trace;

use driver::Driver;
use recipe::{Build, Recipe};

use super::Keys;
use super::call::{Call, Transcript};
use super::subject::{Graded, Subject, Timeout};

pub struct Class {
    driver: Driver,
    /// The source of its file.
    pub text: String,
    pub keys: Keys,
    pub recipe: Recipe,
    /// Where items and priorities are apart, the priority of each item of this run.
    priorities: Vec<i64>,
    is_counting: bool,
}

impl Class {
    pub fn new(driver: Driver, text: String, keys: Keys) -> Self {
        let (recipe, priorities, is_counting) = Default::default();
        Self { driver, text, keys, recipe, priorities, is_counting }
    }

    pub fn name(&self) -> &str {
        outline::short_name(&self.recipe.class)
    }

    /// The student's line of this number, without its indent.
    pub fn line(&self, number: usize) -> Option<&str> {
        Some(self.text.lines().nth(number.checked_sub(1)?)?.trim())
    }
}

impl Subject for Class {
    fn run(&mut self, calls: &[Call], timeout: Timeout) -> Graded<Transcript> {
        let (mut transcript, mut count) = (Transcript::default(), 0);
        transcript.stop = self.make(timeout, None)?.err();
        for call in calls {
            if transcript.stop.is_some() {
                break;
            }
            count = call.count_after(count);
            match self.perform(call, transcript.replies.last(), count, timeout)? {
                Ok(reply) => transcript.replies.push(reply),
                Err(stop) => transcript.stop = Some(stop),
            }
        }
        Ok(transcript)
    }

    fn compares(&mut self, calls: &[Call]) -> Graded<Option<Vec<usize>>> {
        if matches!(calls, [Call::Build(_)])
            && !self.recipe.build.as_ref().is_some_and(Build::is_named)
        {
            return Ok(None);
        }
        self.is_counting = true;
        let transcript = self.run(calls, Timeout::Long);
        self.is_counting = false;
        let Transcript { replies, stop } = transcript?;
        Ok(stop.is_none().then(|| replies.iter().map(|reply| reply.compares).collect()))
    }

    fn is_program(&self) -> bool {
        false
    }
}
