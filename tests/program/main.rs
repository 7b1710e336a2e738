//! The built program, run as its users run it. These tests are one crate, so they link once.

mod cli;
#[cfg(target_os = "linux")]
mod confinement;
mod consumers;
mod course_sites;
mod fairness;
mod grade;
mod handout_pages;
mod layers;
mod manual;
mod page;
mod page_contents;
mod page_embedded;
mod page_keeping;
mod page_phone;
mod page_room;
mod released;
mod sheet_rules;
mod tally;
#[cfg(unix)]
mod terminal;
mod watch;

mod common {
    pub mod browser;
    pub mod handouts;
    pub mod manual;
    #[cfg(unix)]
    pub mod pty;
    pub mod student;
}

const HEAPSTEP: &str = env!("CARGO_BIN_EXE_heapstep");
