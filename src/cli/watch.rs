//! `heapstep watch`: runs a student's code, and shows the run on screen or writes it as a lesson or as JSON.

use std::io::{self, BufWriter, IsTerminal};

use super::CliError;
use super::arguments::{ScreenFlags, WatchArgs};
use super::run::{self, Detail, Options, Status};
use super::session::Session;
use super::streams::{refuse_existing, refuse_named_twice, source, tell, write};
use crate::common::files::{self, Files};
use crate::common::settings::{Changes, Settings};
use crate::course::grade::runner::{self, Runner};
use crate::course::grade::watch::Watch;
use crate::course::grade::{Keys, Requirements};
use crate::host::system::fresh_seed;
use crate::script::Source;

pub fn watch(
    arguments: WatchArgs,
    settings: Changes,
    screen: &ScreenFlags,
) -> Result<Status, CliError> {
    let WatchArgs { file, script, output, json, loading, force } = arguments;
    let is_shown = output.is_none() && !json;
    let session = Session::new(Settings::default(), screen);
    if is_shown {
        session.require_terminal("use -o to record a lesson, or --json")?;
    }
    if let Some(output) = &output {
        refuse_named_twice(output, script.iter().chain([&file]))?;
        refuse_existing([output], force)?;
    }
    // In linear mode, standard input carries the user's commands, so it is not read as the script.
    let is_piped = !(io::stdin().is_terminal() || is_shown && screen.is_linear());
    let input =
        if script.is_some() || is_piped { source(script.as_deref())? } else { Source::new("", "") };
    let runner = loading.runner(files::ending(&file) == "java").unwrap_or_else(|cause| {
        tell(&format!(
            "warning: {} runs unconfined, with all your own rights: {cause}",
            files::display(&file)
        ));
        Runner::unconfined()
    });
    let rules = Requirements { keys: Keys::WIDEST, ..Requirements::default() };
    let mut watch = Watch::new(file, loading.given(settings, rules, runner)?, input);
    if is_shown {
        let recording = watch.start(true)?;
        return session.watch(recording, watch).map(|()| Status::Success);
    }
    runner::catch_interrupts()?;
    let recording = match watch.start(false) {
        _ if runner::is_interrupted() => return Ok(Status::Interrupted),
        recording => recording?,
    };
    let name = output.as_deref().map_or("the recording".into(), files::display);
    let recording = Source::new(&name, recording.text);
    let options = |detail| Options { start: Settings::default(), detail, seed: fresh_seed };
    let status = if json {
        run::run(&recording, options(Detail::Json), BufWriter::new(io::stdout()), io::stderr())?
    } else {
        run::run(&recording, options(Detail::Output), io::sink(), io::stderr())?
    };
    if let Some(output) = output {
        write(&Files::one(output, recording.text), force)?;
    }
    if let Some(cause) = &watch.early_end {
        tell(&format!("warning: {cause}"));
    }
    Ok(if watch.has_stopped { status.max(Status::Failed) } else { status })
}
