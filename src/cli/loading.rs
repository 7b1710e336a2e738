//! The flags that `grade` and `watch` share, which say how to load and call a student's code.

use std::fs;
use std::path::{self, PathBuf};

use clap::Args;
use strum::VariantArray;

use super::CliError;
use crate::common::settings::Changes;
use crate::course::grade::runner::Runner;
use crate::course::grade::{Check, Given, Names, Requirements};

#[derive(Args)]
pub struct LoadingFlags {
    /// A course's starter file, folder or jar, which the code may read
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Run the code with all your own rights, so that it can read and change your files
    #[arg(long)]
    unconfined: bool,
    #[command(flatten)]
    names: NameFlags,
}

#[derive(Args)]
#[group(id = "name", multiple = true)]
#[command(next_help_heading = "Names, where the usual ones are not used")]
struct NameFlags {
    /// The heap's class
    #[arg(long, value_name = "NAME")]
    class: Option<String>,
    /// Its method that inserts
    #[arg(long, value_name = "NAME")]
    insert: Option<String>,
    /// Its method that pops
    #[arg(long, value_name = "NAME")]
    pop: Option<String>,
    /// Its method that gives the best key, and leaves it in
    #[arg(long, value_name = "NAME")]
    peek: Option<String>,
    /// Its method that counts the items
    #[arg(long, value_name = "NAME")]
    size: Option<String>,
    /// Its method that says whether it is empty
    #[arg(long, value_name = "NAME")]
    is_empty: Option<String>,
    /// Its method that builds a heap from a list
    #[arg(long, value_name = "NAME")]
    build: Option<String>,
    /// Its method that deletes any item
    #[arg(long, value_name = "NAME")]
    delete: Option<String>,
    /// Its method that changes an item's priority
    #[arg(long, value_name = "NAME")]
    change_priority: Option<String>,
    /// Its method that sorts, or a function beside it
    #[arg(long, value_name = "NAME")]
    heapsort: Option<String>,
    /// Its field or getter that has the array
    #[arg(long, value_name = "NAME")]
    array: Option<String>,
}

impl LoadingFlags {
    /// Creates the runner for a student's code. Fails with the cause if a sandbox is needed and unavailable.
    pub fn runner(&self, must_debug: bool) -> Result<Runner, String> {
        if self.unconfined { Ok(Runner::unconfined()) } else { Runner::confined(must_debug) }
    }

    pub fn given(
        self,
        settings: Changes,
        rules: Requirements,
        runner: Runner,
    ) -> Result<Given, CliError> {
        let with = self.with.iter().map(|path| {
            fs::metadata(path).and(path::absolute(path)).map_err(CliError::unusable(path))
        });
        let with = with.collect::<Result<_, _>>()?;
        let (checks, rivals) = Default::default();
        Ok(Given { settings, names: self.names.into(), rules, with, checks, rivals, runner })
    }
}

impl From<NameFlags> for Names {
    fn from(flags: NameFlags) -> Self {
        let name = |check| match check {
            Check::Insert => &flags.insert,
            Check::Pop => &flags.pop,
            Check::Peek => &flags.peek,
            Check::Size => &flags.size,
            Check::IsEmpty => &flags.is_empty,
            Check::Build => &flags.build,
            Check::Delete => &flags.delete,
            Check::ChangePriority => &flags.change_priority,
            Check::Heapsort => &flags.heapsort,
            Check::Grows => &None,
        };
        let methods =
            Check::VARIANTS.iter().filter_map(|&check| Some((check, name(check).clone()?)));
        Self { methods: methods.collect(), class: flags.class, array: flags.array }
    }
}
