//! The system calls that a sandboxed program may make on Linux.

use std::collections::BTreeMap;
use std::error::Error;

#[allow(clippy::wildcard_imports, reason = "the file is a table of these constants")]
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter,
};

/// The allowed calls. Any other fails with `ENOSYS`, so that libraries fall back to one of these. The
/// omissions keep a program in its process group, and away from other processes' memory.
#[rustfmt::skip]
const KNOWN: &[c_long] = &[
    // Files, which Landlock guards.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_openat, SYS_close,
    SYS_close_range, SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs,
    SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_flock, SYS_fcntl, SYS_ioctl, SYS_dup, SYS_dup3, SYS_pipe2, SYS_umask,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier,
    // The program's own processes, threads and signals.
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_prlimit64, SYS_getrusage,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu, SYS_kill, SYS_tgkill, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_restart_syscall,
    // Time, and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_setitimer, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2,
    // Calls that only read information about the process and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_uname, SYS_sysinfo, SYS_getrandom,
    // Sockets. `refusals` limits these to a connected pair, and the connection to Java's debugger.
    SYS_socket, SYS_socketpair, SYS_connect, SYS_shutdown, SYS_getsockname, SYS_getpeername,
    SYS_getsockopt, SYS_setsockopt, SYS_sendto, SYS_recvfrom,
];

/// Older forms of the `KNOWN` calls, which Arm never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
    SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getrlimit, SYS_getpgrp, SYS_time,
    SYS_alarm, SYS_pause,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] =
    &[38 /* renameat, which the libc crate does not name for every Arm */];

/// Changes to a file that Landlock does not guard. Programs expect these to exist, so they fail with `EPERM`.
const METADATA: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat];
#[cfg(target_arch = "x86_64")]
const OLDER_METADATA: &[c_long] = &[SYS_chmod, SYS_chown];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_METADATA: &[c_long] = &[];

/// An `fcntl` command that the libc crate does not define.
const F_SETOWN_EX: c_int = 15;

/// A condition on a system call's argument: its index from 0, the comparison, and the value to compare with.
type Test = (u8, SeccompCmpOp, u64);

fn is(nth: u8, value: c_int) -> Test {
    (nth, SeccompCmpOp::Eq, value.cast_unsigned().into())
}

fn is_not(nth: u8, value: c_int) -> Test {
    (nth, SeccompCmpOp::Ne, value.cast_unsigned().into())
}

fn has(nth: u8, mask: c_int, bits: c_int) -> Test {
    (nth, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), bits.cast_unsigned().into())
}

/// The calls that are refused, each when all of its tests hold.
fn refusals(may_connect: bool) -> Vec<(c_long, Vec<Test>)> {
    let own = std::process::id().cast_signed();
    let is_other = || vec![is_not(0, 0), is_not(0, own), is_not(0, -own)];
    // Before Linux 6.2, Landlock lets a file be emptied by opening it to read.
    let empties = |nth| vec![has(nth, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)];
    // The allowed ioctls, for terminals and pipes. Others could change a file's flags or arrange signals.
    #[allow(clippy::cast_possible_truncation, clippy::unnecessary_cast, reason = "musl's are ints")]
    let harmless =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|ask| ask as c_int);
    let mut refused = vec![
        (SYS_kill, is_other()),
        (SYS_tgkill, is_other()),
        (SYS_prlimit64, is_other()),
        // Setting a descriptor's owner would have the kernel signal that process when I/O is ready.
        (SYS_fcntl, vec![is(1, F_SETOWN)]),
        (SYS_fcntl, vec![is(1, F_SETOWN_EX)]),
        (SYS_ioctl, harmless.map(|ask| is_not(1, ask)).into()),
        (SYS_openat, empties(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, empties(1)),
        // `RLIMIT_DATA` counts neither shared anonymous mappings nor ones that grow down.
        (SYS_mmap, vec![has(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)]),
        (SYS_mmap, vec![has(3, MAP_GROWSDOWN, MAP_GROWSDOWN)]),
        // A process that is not dumpable hides its open files in `/proc`, where their disk use is measured.
        (SYS_prctl, vec![is(0, PR_SET_DUMPABLE)]),
        // A `CLONE_PARENT` child could signal heapstep by exiting, and a user namespace grants capabilities.
        (SYS_clone, vec![has(0, CLONE_PARENT, CLONE_PARENT)]),
        (SYS_clone, vec![has(0, CLONE_NEWUSER, CLONE_NEWUSER)]),
        // A datagram socket can send to any address without connecting, and so can TCP Fast Open.
        (SYS_socketpair, vec![has(1, SOCK_RAW, SOCK_DGRAM)]),
        (SYS_socketpair, vec![has(1, SOCK_RAW, SOCK_RAW)]),
        (SYS_sendto, vec![has(3, MSG_FASTOPEN, MSG_FASTOPEN)]),
    ];
    if may_connect {
        // Allow only TCP sockets: Landlock restricts TCP to one port, but cannot restrict other protocols.
        refused.extend([
            (SYS_socket, vec![is_not(0, AF_INET), is_not(0, AF_INET6)]),
            (SYS_socket, vec![is_not(1, SOCK_STREAM), is_not(1, SOCK_STREAM | SOCK_CLOEXEC)]),
            (SYS_socket, vec![is_not(2, 0), is_not(2, IPPROTO_TCP)]),
        ]);
    } else {
        refused.extend([(SYS_socket, Vec::new()), (SYS_connect, Vec::new())]);
    }
    refused.extend(METADATA.iter().chain(OLDER_METADATA).map(|&call| (call, Vec::new())));
    refused
}

/// Installs the seccomp filters. With `may_connect`, the TCP connections that Landlock allows are permitted.
pub fn limit(may_connect: bool) -> Result<(), Box<dyn Error>> {
    let fail = |code: c_int| SeccompAction::Errno(code.cast_unsigned());
    let mut refused = BTreeMap::<_, Vec<_>>::new();
    for (call, tests) in refusals(may_connect) {
        let condition =
            |(nth, op, value)| SeccompCondition::new(nth, SeccompCmpArgLen::Dword, op, value);
        let conditions = tests.into_iter().map(condition).collect::<Result<Vec<_>, _>>()?;
        // With no conditions, add no rule: seccompiler then matches the call whatever its arguments.
        let rule = (!conditions.is_empty()).then(|| SeccompRule::new(conditions)).transpose()?;
        refused.entry(call).or_default().extend(rule);
    }
    let known = [KNOWN, OLDER, METADATA, OLDER_METADATA].concat();
    let known = known.into_iter().map(|call| (call, Vec::new())).collect();
    let machine = std::env::consts::ARCH.try_into()?;
    // The allow-list filter is installed last, since it forbids the system call that installs a filter.
    for filter in [
        SeccompFilter::new(refused, SeccompAction::Allow, fail(EPERM), machine)?,
        SeccompFilter::new(known, fail(ENOSYS), SeccompAction::Allow, machine)?,
    ] {
        apply_filter(&BpfProgram::try_from(filter)?)?;
    }
    Ok(())
}
