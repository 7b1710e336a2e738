//! The sandbox on macOS, which uses the system's `sandbox-exec`.

use std::convert::Infallible;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, io};

use itertools::Itertools;

use super::{Consumption, Policy, set_limits};

/// The sandbox profile. It allows only some sysctls, as others reveal processes' arguments and environments.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-fork process-exec file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read (sysctl-name-prefix "hw." "machdep.cpu." "kern.os" "kern.version" "kern.hostname"
    "kern.argmax" "kern.maxfilesperproc" "kern.usrstack" "sysctl.proc_"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-read* (literal "/" "/dev/zero" "/dev/random" "/dev/urandom"))
(allow file-read* file-map-executable (subpath "/bin" "/usr/bin" "/usr/lib" "/usr/libexec" "/usr/share"
    "/System/Library" "/System/Cryptexes" "/System/Volumes/Preboot/Cryptexes" "/Library/Apple"
    "/Library/Developer/CommandLineTools" "/opt/homebrew/Cellar" "/usr/local/Cellar"
    "/private/var/db/dyld" "/private/var/db/timezone" "/private/var/select"))
(allow file-read* file-write* (subpath (param "SCRATCH")))
"#;

pub fn run(
    policy: &Policy,
    program: &OsStr,
    arguments: impl Iterator<Item = OsString>,
) -> Result<Infallible, Box<dyn Error>> {
    set_limits(&[])?;
    let (mut command, mut profile) = (Command::new("/usr/bin/sandbox-exec"), PROFILE.to_owned());
    // A path goes in as a parameter, so that nothing in it is read as part of the profile.
    let mut define = |name: &str, path: &OsStr| {
        let mut definition = OsString::from(format!("{name}="));
        definition.push(fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        command.arg("-D").arg(definition);
    };
    define("SCRATCH", &policy.scratch);
    for (nth, path) in policy.readable.iter().enumerate() {
        define(&format!("R{nth}"), path);
        writeln!(profile, r#"(allow file-read* file-map-executable (subpath (param "R{nth}")))"#)?;
    }
    if let Some(port) = policy.port {
        writeln!(profile, r#"(allow network-outbound (remote tcp "localhost:{port}"))"#)?;
    }
    let error = command.arg("-p").arg(profile).arg(program).args(arguments).exec();
    Err(format!("cannot run sandbox-exec: {error}").into())
}

/// Totals a process group's usage with `ps`. macOS enforces no memory limit, so heapstep relies on this alone.
pub fn usage(group: u32) -> io::Result<Consumption> {
    let listing = Command::new("/bin/ps").args(["-A", "-o", "pgid=", "-o", "rss="]).output()?;
    if !listing.status.success() {
        return Err(io::Error::other(format!("ps failed ({})", listing.status)));
    }
    let text = String::from_utf8_lossy(&listing.stdout);
    let rows = text.split_whitespace().flat_map(str::parse::<u64>).tuples();
    let sizes =
        rows.filter(|&(id, _)| id == u64::from(group)).map(|(_, kib)| kib << 10).collect_vec();
    Ok(Consumption { processes: sizes.len(), memory: sizes.iter().sum(), deleted_bytes: 0 })
}
