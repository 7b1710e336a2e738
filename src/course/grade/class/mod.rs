//! A Python or a Java class, as it was handed in, with the recipe by which it is called.

mod calls;
mod driver;
pub mod event;
mod java;
mod java_source;
pub mod outline;
pub mod python;
pub mod recipe;
mod source;
pub mod trace;

use driver::Driver;
use outline::Outline;
use recipe::{Build, Recipe};
pub use source::SourceFile;

use super::call::{Call, Transcript};
use super::language::Language;
use super::subject::{Graded, Subject, Timeout, Ungradable};
use super::{Given, Keys};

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
    /// Starts a driver on the file, which tells what the file declares. The recipe is still empty.
    pub fn load(file: &SourceFile, given: &Given) -> Graded<(Self, Outline)> {
        let mut driver = match Language::of(&file.path)? {
            Language::Python => python::driver(file, given)?,
            Language::Java => java::driver(file, given)?,
        };
        let outline = driver.start()?.map_err(|stop| Ungradable::unloaded(&stop))?;
        let (text, keys, (recipe, priorities, is_counting)) =
            (file.text.clone(), given.keys, Default::default());
        Ok((Self { driver, text, keys, recipe, priorities, is_counting }, outline))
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
