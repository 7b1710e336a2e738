//! The kinds of sandbox restriction that a confined submission can run into.

use std::fmt;

use serde::Deserialize;

use crate::common::limits::{CONFINED_MEMORY, CONFINED_PROCESSES, SCRATCH_BYTES, SCRATCH_FILES};
use crate::common::text::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Barrier {
    File,
    /// The program tried to open a socket, send a signal, or change a file's owner, mode or times.
    System,
    Memory,
    Processes,
    Disk,
    /// The program ended early, and there is no way to tell whether the sandbox was the cause.
    Unknown,
}

impl fmt::Display for Barrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (memory, disk) = (CONFINED_MEMORY >> 20, SCRATCH_BYTES >> 20);
        match self {
            Self::File => f.write_str(
                "It was stopped from using a file: a confined submission may read only its own \
                 files and what --with names, and may write only in its scratch folder.",
            ),
            Self::System => f.write_str(
                "It was stopped because a confined submission may not use the network, signal \
                 another process, or change a file's mode or times.",
            ),
            Self::Memory => write!(
                f,
                "It was stopped from taking more memory: the limit is {memory} MiB, of which \
                 Java's objects may take half."
            ),
            Self::Processes => {
                write!(f, "It was stopped from running more than {CONFINED_PROCESSES} processes.")
            }
            Self::Disk => write!(
                f,
                "It was stopped from writing more to disk: its scratch folder holds {disk} MiB, in \
                 at most {} files.",
                grouped(SCRATCH_FILES)
            ),
            Self::Unknown => write!(
                f,
                "It ran confined, with {memory} MiB of memory, no network, and no files but those \
                 that its arguments or --with name."
            ),
        }
    }
}
