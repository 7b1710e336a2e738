//! The only code in heapstep that starts a process, and so the only code that sandboxes one.

mod command_line;
pub mod confine;
mod debugger;
mod meter;
mod process;
mod toolchain;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use confine::Policy;
use debugger::Relay;
pub use process::{Process, ReadFailure, catch_interrupts, is_interrupted};
use tempfile::TempDir;
pub use toolchain::{Jdk, Python};

use super::subject::{Graded, Ungradable};
use crate::common::files::display;

/// Creates the `Job`s that run programs. It locates Python and the JDK on first use, and caches them.
#[derive(Default)]
pub struct Runner {
    is_confined: bool,
    python: OnceLock<Graded<Python>>,
    jdk: OnceLock<Graded<Jdk>>,
}

/// A program with its arguments, environment and permissions. It can be started any number of times.
pub struct Job {
    program: PathBuf,
    pub arguments: Vec<OsString>,
    /// Environment variables. A sandboxed program gets only these and a few basic ones such as `PATH`.
    pub variables: Vec<(&'static str, OsString)>,
    /// The files and folders that the program may read, besides the system's programs and libraries.
    pub readable: Vec<PathBuf>,
    /// The only folder that the program may write in when sandboxed.
    scratch: PathBuf,
    /// The working directory.
    pub folder: PathBuf,
    /// Whether the program is a JVM that is to be connected to heapstep's tracer.
    pub is_debugged: bool,
    pub is_confined: bool,
    /// Temporary folders made for this job, which are removed when the job is dropped.
    pub temporary: Vec<TempDir>,
}

impl Runner {
    /// A runner that sandboxes programs, or why this computer cannot. Sandboxing Java's debugger needs a newer
    /// kernel than the rest, so it is only required if `must_debug`.
    pub fn confined(must_debug: bool) -> Result<Self, String> {
        let runner = Self { is_confined: true, ..Self::default() };
        confine::prove(&runner, must_debug).map(|()| runner).map_err(|cause| cause.0)
    }

    pub fn unconfined() -> Self {
        Self::default()
    }

    pub fn is_confined(&self) -> bool {
        self.is_confined
    }

    pub fn python(&self) -> Graded<&Python> {
        self.python.get_or_init(|| Python::find(self, None)).as_ref().map_err(Clone::clone)
    }

    pub fn jdk(&self) -> Graded<&Jdk> {
        self.jdk.get_or_init(|| Jdk::find(self)).as_ref().map_err(Clone::clone)
    }

    /// Fails if sandboxing is on but this computer cannot measure a program's memory. Otherwise `Meter` would
    /// kill the first program to run, and that program would seem to be at fault.
    fn require_meter(&self) -> Graded<()> {
        if self.is_confined
            && let Err(error) = confine::usage(std::process::id())
        {
            return Err(Ungradable(format!(
                "heapstep cannot measure a program's memory on this computer, and so cannot limit it: {error}"
            )));
        }
        Ok(())
    }

    /// A job that runs `program`, which must be an absolute path, in the folder `scratch`.
    pub fn job(&self, program: &Path, scratch: &Path) -> Job {
        Job {
            program: program.into(),
            arguments: Vec::new(),
            variables: Vec::new(),
            readable: vec![program.into()],
            scratch: scratch.into(),
            folder: scratch.into(),
            is_debugged: false,
            is_confined: self.is_confined,
            temporary: Vec::new(),
        }
    }
}

impl Job {
    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn start(&self) -> Graded<Process> {
        let relay = self.is_debugged.then(Relay::open).transpose()?;
        let mut command = if self.is_confined {
            let port = relay.as_ref().map(Relay::port);
            Policy::new(&self.readable, &self.scratch, port).command(&self.program)?
        } else {
            Command::new(&self.program)
        };
        command.args(&self.arguments).current_dir(&self.folder).envs(self.variables.clone());
        command.envs(relay.iter().flat_map(Relay::variables));
        // `PYTHONSAFEPATH` would stop the driver from importing the modules in its own folder.
        command.env_remove("PYTHONSAFEPATH");
        let mut process = Process::start(command, self.is_confined.then_some(&self.scratch))
            .map_err(|error| {
                Ungradable(format!("cannot run {}: {error}", display(&self.program)))
            })?;
        process.relay = relay.map(Relay::serve);
        Ok(process)
    }
}

/// A folder that only this user can open, and that is removed when it is dropped.
pub fn private_folder() -> Graded<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("heapstep-").tempdir();
    folder.map_err(|error| Ungradable(format!("cannot make a scratch folder: {error}")))
}
