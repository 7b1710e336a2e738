//! A student's Python or Java class, loaded in a child process, with the `Recipe` that says how to call it.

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
use java_source::JavaSource;
use outline::ClassOutline;
use recipe::Recipe;
pub use source::{SourceFile, places};

use super::call::{Container, MethodCall, Transcript};
use super::language::ClassLanguage;
use super::subject::{Graded, Timeout, Ungradable};
use super::{Given, Keys};

pub struct Class {
    driver: Driver,
    /// The source code of the file that has the class.
    pub text: String,
    pub keys: Keys,
    pub recipe: Recipe,
    /// If insert takes an item and a priority separately, the priority of each item inserted in this run.
    priorities: Vec<i64>,
    mode: HeapMode,
}

/// How the heap of this run is created. The driver reports the array only in `Plain` mode.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum HeapMode {
    #[default]
    Plain,
    /// The heap is given keys that count how often they are compared.
    Counting,
    /// The heap starts with the smallest capacity that its constructors allow.
    Cramped,
}

impl Class {
    /// Loads the file in a driver process, and lists its classes and methods. `recipe` is not filled in yet.
    pub fn load(file: &SourceFile, given: &Given) -> Graded<(Self, ClassOutline)> {
        let language = ClassLanguage::of(&file.path)?;
        let mut driver = match language {
            ClassLanguage::Python => python::driver(file, given)?,
            ClassLanguage::Java => java::driver(file, given)?,
        };
        let mut outline = driver.start()?.map_err(|stop| Ungradable::unloaded(&stop))?;
        // The Java driver sees only compiled classes, so methods that are stubs are found from the source.
        if language == ClassLanguage::Java {
            let source = JavaSource::new(&file.text);
            let all = outline.classes.iter_mut().map(|class| &mut class.methods);
            for methods in all.chain([&mut outline.functions]) {
                methods.mark_unwritten(|name| source.is_unwritten(name));
            }
        }
        let (text, keys, (recipe, priorities, mode)) =
            (file.text.clone(), given.rules.keys, Default::default());
        Ok((Self { driver, text, keys, recipe, priorities, mode }, outline))
    }

    pub fn name(&self) -> &str {
        outline::short_name(&self.recipe.class)
    }

    /// Makes the calls on a new heap.
    pub fn run(
        &mut self,
        mode: HeapMode,
        calls: &[MethodCall],
        timeout: Timeout,
    ) -> Graded<Transcript> {
        self.mode = mode;
        let (mut transcript, mut count) = (Transcript::default(), 0);
        transcript.stop = self.make(timeout)?.err();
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
        self.mode = HeapMode::Plain;
        Ok(transcript)
    }

    /// The containers that the heap holds now, if the driver can tell.
    pub fn stores(&mut self) -> Graded<Option<Vec<Container>>> {
        Ok(self.ask("<stores>", &[], 0, Timeout::Long)?.ok().map(|reply| reply.stores))
    }

    /// The source line with this number, counting from 1, without its indentation.
    pub fn line(&self, number: usize) -> Option<&str> {
        Some(self.text.lines().nth(number.checked_sub(1)?)?.trim())
    }
}
