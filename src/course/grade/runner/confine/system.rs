//! The fallback for systems with no supported sandbox, where every attempt to use one fails.

use std::convert::Infallible;
use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io;

use super::{Consumption, Policy};

pub fn run(
    _: &Policy,
    _: &OsStr,
    _: impl Iterator<Item = OsString>,
) -> Result<Infallible, Box<dyn Error>> {
    Err("that takes macOS, or Linux on a 64-bit Intel or Arm processor".into())
}

pub fn usage(_group: u32) -> io::Result<Consumption> {
    Err(io::ErrorKind::Unsupported.into())
}
