//! The sandbox on Linux: Landlock for files, seccomp for system calls, and limits on resources.

#[path = "syscalls.rs"]
mod syscalls;

use std::convert::Infallible;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, NetPort, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};
use nix::unistd::{Pid, getpgid};
use rustix::process::Resource;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{Consumption, Policy, set_limits};
use crate::common::limits::CONFINED_MEMORY;

/// The Landlock version whose file restrictions are applied: the newest in which all of them are wanted.
const FILE_RIGHTS: ABI = ABI::V3;
/// The system's programs and libraries. Only parts of `/usr` are listed, since it may hold users' work.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 \
    /usr/libexec /usr/share /usr/local/bin /usr/local/lib /usr/local/lib64 /nix/store \
    /etc/ld.so.cache /etc/localtime /etc/crypto-policies /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf \
    /dev/zero /dev/random /dev/urandom /proc/self /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";

pub fn run(
    policy: &Policy,
    program: &OsStr,
    arguments: impl Iterator<Item = OsString>,
) -> Result<Infallible, Box<dyn Error>> {
    // Limit data size rather than address space, since Java reserves far more addresses than it uses.
    set_limits(&[(Resource::Data, CONFINED_MEMORY), (Resource::Stack, CONFINED_MEMORY / 8)])?;
    limit_files(policy)?;
    // Drop all capabilities, since a program run by root could otherwise raise its resource limits again.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    syscalls::limit(policy.port.is_some())?;
    let error = Command::new(program).args(arguments).exec();
    Err(format!("cannot run {}: {error}", program.display()).into())
}

fn limit_files(policy: &Policy) -> Result<(), Box<dyn Error>> {
    let mut rules = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))
        .map_err(|_| "Landlock is missing or switched off, and it takes Linux 5.13 or later")?;
    if policy.port.is_some() {
        rules = rules
            .handle_access(AccessNet::from_all(ABI::V4))
            .map_err(|_| "to confine Java's debugger takes Linux 6.7 or later")?;
    }
    let system = SYSTEM.split(' ').map(PathBuf::from).chain(settings_of_toolchains());
    let readable = system.chain(policy.readable.iter().map(Into::into));
    let writable = [Path::new(&policy.scratch), Path::new("/dev/null")];
    let ports =
        policy.port.map(|port| Ok::<_, RulesetError>(NetPort::new(port, AccessNet::ConnectTcp)));
    rules
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(FILE_RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(FILE_RIGHTS)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(FILE_RIGHTS)))?
        .add_rules(ports)?
        .restrict_self()?;
    Ok(())
}

/// The configuration folders of Java and Python, such as Debian's `/etc/java-17-openjdk`.
fn settings_of_toolchains() -> impl Iterator<Item = PathBuf> {
    let is_one = |entry: &fs::DirEntry| {
        ["java", "python"].iter().any(|name| entry.file_name().to_string_lossy().starts_with(name))
    };
    entries("/etc").filter(is_one).map(|entry| entry.path())
}

/// Lists a folder, ignoring errors: a process's folder in `/proc` may vanish while it is being read.
fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Totals the usage of a process group. No child can escape the count, since seccomp forbids leaving it.
pub fn usage(group: u32) -> io::Result<Consumption> {
    let is_member = |entry: &fs::DirEntry| {
        let id = entry.file_name().to_str().and_then(|name| name.parse().ok().map(Pid::from_raw));
        let found = id.and_then(|id| getpgid(Some(id)).ok());
        found.is_some_and(|found| found.as_raw().unsigned_abs() == group)
    };
    let mut usage = Consumption::default();
    for process in fs::read_dir("/proc")?.flatten().filter(is_member).map(|entry| entry.path()) {
        let status = fs::read_to_string(process.join("status")).unwrap_or_default();
        let resident = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
        let kib = resident.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
        let files = entries(process.join("fd")).flat_map(|open| fs::metadata(open.path()));
        usage.processes += 1;
        usage.memory += kib.unwrap_or(0) << 10;
        usage.deleted_bytes +=
            files.filter(|file| file.nlink() == 0).map(|file| file.len()).sum::<u64>();
    }
    Ok(usage)
}
