//! The sandbox. heapstep starts a copy of itself, which drops its rights and then execs the program. This
//! avoids the unsafe code that a hook between fork and exec would need.

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux.rs"
)]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

mod probe;

use std::convert::Infallible;
use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, io};

pub use probe::prove;
use serde::{Deserialize, Serialize};
pub use system::usage;

/// The argument that makes heapstep sandbox itself and exec a program. Help and completions omit it.
const CONFINE: &str = "--confine-and-run";
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// What a sandboxed program may do. The paths are absolute, and need not be UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Policy {
    readable: Vec<OsString>,
    scratch: OsString,
    /// The only TCP port that the program may connect to, which is for Java's debugger.
    port: Option<u16>,
}

/// The resources that the processes of a group are using.
#[derive(Default)]
pub struct Consumption {
    pub processes: usize,
    pub memory: u64,
    /// The size of the files that have been deleted but are still held open.
    pub deleted_bytes: u64,
}

impl Policy {
    pub fn new(readable: &[PathBuf], scratch: &Path, port: Option<u16>) -> Self {
        Self { readable: readable.iter().map(Into::into).collect(), scratch: scratch.into(), port }
    }

    /// A command that runs the program under this policy, with none of the user's environment.
    pub fn command(&self, program: &Path) -> io::Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(CONFINE).arg(serde_json::to_string(self)?).arg(program).env_clear();
        command.envs(["HOME", "TMPDIR"].map(|name| (name, &self.scratch)));
        command.envs([("PATH", SYSTEM_PATH), ("LANG", "C.UTF-8")]);
        Ok(command)
    }
}

/// If heapstep was started to run a sandboxed program or to test the sandbox, does so and returns the status.
pub fn serve() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let outcome = match arguments.next()?.to_str()? {
        CONFINE => become_program(arguments).map(|never| match never {}),
        probe::FLAG => probe::try_each_guard(Path::new(&arguments.next()?)),
        _ => return None,
    };
    Some(outcome.map_or_else(
        |cause| {
            eprintln!("{cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn become_program(
    mut arguments: impl Iterator<Item = OsString>,
) -> Result<Infallible, Box<dyn Error>> {
    let policy = serde_json::from_slice(arguments.next().unwrap_or_default().as_encoded_bytes())?;
    system::run(&policy, &arguments.next().ok_or("no program is named")?, arguments)
}

/// Lowers the kernel's limits for this process and each of its children.
#[cfg(unix)]
fn set_limits(more: &[(rustix::process::Resource, u64)]) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let always = [
        (Resource::Fsize, crate::common::limits::SCRATCH_BYTES),
        (Resource::Core, 0),
        (Resource::Nofile, 256),
    ];
    for &(resource, most) in always.iter().chain(more) {
        let Rlimit { current, maximum } = getrlimit(resource);
        let lowered = |limit: Option<u64>| Some(limit.map_or(most, |limit| limit.min(most)));
        setrlimit(resource, Rlimit { current: lowered(current), maximum: lowered(maximum) })?;
    }
    Ok(())
}
