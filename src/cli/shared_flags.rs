//! Which of the heap and display flags, such as `--min` and `--theme`, each subcommand accepts.
//!
//! Those flags are global, so that they may come before or after a subcommand. A flag that would have no
//! effect is left out of the subcommand's help, and is an error if given.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, CommandFactory};

use super::CliError;
use super::arguments::Cli;

/// The flags that describe a heap's order and layout, which also apply to a student's own heap.
const LAYOUT: &[&str] = &["min", "max", "base", "arity"];
const ALGORITHMS: &[&str] = &["kind", "fifo", "like"];
const LOOK: &[&str] = &["theme", "ascii"];
const STEPPING: &[&str] = &["pace", "present", "linear"];
const CODE: &[&str] = &["code"];

/// Pairs of a flag and the groups of flags that have no effect alongside it.
const OVERRIDING: [(&str, &[&[&str]]); 3] =
    [("linear", &[LOOK]), ("json", &[LOOK, STEPPING]), ("output", &[LOOK, STEPPING])];

fn takes(subcommand: &str, flag: &str) -> bool {
    let flags: &[&[&str]] = match subcommand {
        "run" | "worksheet" | "tally" => &[LAYOUT, ALGORITHMS],
        "export" => &[LAYOUT, ALGORITHMS, CODE, &["theme"]],
        "practice" => &[LAYOUT, ALGORITHMS, LOOK, STEPPING, CODE],
        "grade" => &[LAYOUT],
        "watch" => &[LAYOUT, LOOK, STEPPING],
        _ => &[],
    };
    flags.concat().contains(&flag)
}

/// The clap command, in which each subcommand's help hides the global flags that it does not accept.
pub fn command() -> Command {
    let root = Cli::command();
    let shared: Vec<_> =
        root.get_arguments().filter(|flag| flag.is_global_set()).cloned().collect();
    // A subcommand's own argument takes the place of the global one that has the same id.
    root.mut_subcommands(|subcommand| {
        let name = subcommand.get_name().to_owned();
        let idle = shared.iter().filter(|flag| !takes(&name, flag.get_id().as_str()));
        subcommand.args(idle.map(|flag| flag.clone().hide(true)))
    })
}

/// Fails if a flag was given that would do nothing.
pub fn refuse_idle(matches: &ArgMatches) -> Result<(), CliError> {
    let is_given = |matches: &ArgMatches, id: &str| {
        matches.try_contains_id(id).is_ok_and(|is_there| is_there)
            && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let (root, subcommand) = (Cli::command(), matches.subcommand());
    let given = root.get_arguments().filter(|flag| is_given(matches, flag.get_id().as_str()));
    for (flag, long) in given.filter_map(|flag| Some((flag.get_id().as_str(), flag.get_long()?))) {
        let refuse = |cause| Err(CliError::IdleFlag { flag: long.into(), cause });
        if let Some((name, _)) = subcommand.filter(|(name, _)| !takes(name, flag)) {
            return refuse(format!("in `heapstep {name}`"));
        }
        let innermost = subcommand.map_or(matches, |(_, matches)| matches);
        // `export` also has `--output`, but there `--theme` still applies, since it colours the exported file.
        let is_export = subcommand.is_some_and(|(name, _)| name == "export");
        let overrides = |(other, idle): &&(&str, &[&[&str]])| {
            !is_export && idle.concat().contains(&flag) && is_given(innermost, other)
        };
        if let Some((other, _)) = OVERRIDING.iter().find(overrides) {
            return refuse(format!("with --{other}"));
        }
    }
    Ok(())
}
