//! Checking that the sandbox works, with a probe that attempts forbidden actions on heapstep's own resources.

use std::error::Error;
use std::net::{Ipv4Addr, UdpSocket};
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use crate::course::grade::runner::{Job, Runner, private_folder};
use crate::course::grade::subject::{Graded, Ungradable};

pub const FLAG: &str = "--probe-confinement";

pub fn prove(runner: &Runner, is_debugged: bool) -> Graded<()> {
    let (outside, scratch) = (private_folder()?, private_folder()?);
    let bait = outside.path().join("bait");
    fs::write(&bait, "")?;
    let job = runner.job(&env::current_exe()?, scratch.path()).with([FLAG]).with([bait]);
    let (_, ending) = Job { is_debugged, ..job }.start()?.finish(Duration::from_secs(30))?;
    if ending.is_success() { Ok(()) } else { Err(Ungradable(ending.complaint())) }
}

/// Tries forbidden actions from inside the sandbox, and fails if any works. `bait` is a file outside it.
pub fn try_each_guard(bait: &Path) -> Result<(), Box<dyn Error>> {
    fs::write("own", "")
        .map_err(|error| format!("a probe could not write in its folder: {error}"))?;
    let attempts = [
        ("read a file outside its folder", fs::read(bait).is_ok()),
        ("write outside its folder", fs::write(bait.with_extension("new"), "").is_ok()),
        ("open a socket", UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).is_ok()),
        // `test_kill_process` sends no signal. It only asks whether one would be allowed.
        #[cfg(unix)]
        (
            "signal heapstep",
            rustix::process::getppid()
                .is_some_and(|parent| rustix::process::test_kill_process(parent).is_ok()),
        ),
    ];
    match attempts.into_iter().find(|&(_, has_worked)| has_worked) {
        Some((what, _)) => Err(format!("a probe was able to {what}").into()),
        None => Ok(()),
    }
}
