//! The limits that hold for a program and its children together. The kernel's own limits are for
//! each process and each file, so the totals are measured while the program runs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use walkdir::WalkDir;

use super::confine::{self, Consumption};
use crate::common::limits::{CONFINED_MEMORY, CONFINED_PROCESSES, SCRATCH_BYTES, SCRATCH_FILES};
use crate::course::grade::barrier::Barrier;
use crate::course::grade::subject::{Graded, Ungradable};

const INTERVAL: Duration = Duration::from_millis(50);

/// Polls a program's use of memory, processes and disk until dropped.
pub struct Meter {
    passed: Arc<OnceLock<Graded<Barrier>>>,
    _running: Sender<()>,
}

impl Meter {
    /// Starts polling the process group `group` on a thread. `end` is called if the group exceeds a limit or
    /// cannot be measured.
    pub fn start(group: u32, scratch: PathBuf, end: impl FnOnce() + Send + 'static) -> Self {
        let (passed, (running, stopped)) = (Arc::new(OnceLock::new()), mpsc::channel());
        let meter = Self { passed: Arc::clone(&passed), _running: running };
        thread::spawn(move || {
            // Check the disk at once: each input starts a new process, which may end before the first poll.
            let mut usage = Ok(Consumption::default());
            loop {
                if let Some(cause) = limit_passed(usage, &scratch).transpose() {
                    passed.get_or_init(|| cause);
                    return end();
                }
                if stopped.recv_timeout(INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                usage = confine::usage(group);
            }
        });
        meter
    }

    pub fn passed(&self) -> Graded<Option<Barrier>> {
        self.passed.get().cloned().transpose()
    }
}

fn limit_passed(usage: io::Result<Consumption>, scratch: &Path) -> Graded<Option<Barrier>> {
    let usage = usage.map_err(|error| {
        Ungradable(format!("heapstep cannot measure its memory, and so cannot limit it: {error}"))
    })?;
    Ok(if usage.processes > CONFINED_PROCESSES {
        Some(Barrier::Processes)
    } else if usage.memory > CONFINED_MEMORY {
        Some(Barrier::Memory)
    } else {
        let bytes = bytes_in(scratch).map(|bytes| bytes + usage.deleted_bytes);
        bytes.is_none_or(|bytes| bytes >= SCRATCH_BYTES).then_some(Barrier::Disk)
    })
}

/// The total size of a folder. `None` if it has too many files, or a subfolder that cannot be read.
fn bytes_in(folder: &Path) -> Option<u64> {
    let mut bytes = 0;
    for (nth, entry) in WalkDir::new(folder).into_iter().enumerate() {
        match entry.and_then(|entry| entry.metadata()).map_err(io::Error::from) {
            Ok(file) if nth <= SCRATCH_FILES => bytes += file.len(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => return None,
        }
    }
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_cannot_be_measured_is_not_graded() {
        let scratch = tempfile::tempdir().unwrap();
        assert_eq!(limit_passed(Ok(Consumption::default()), scratch.path()).unwrap(), None);
        let refusal = limit_passed(Err(io::Error::other("no ps")), scratch.path()).unwrap_err();
        assert_eq!(refusal.0, "heapstep cannot measure its memory, and so cannot limit it: no ps");
    }
}
