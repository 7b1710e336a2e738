//! Turning the command line of a program to grade into a `Job` that can run it.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use super::confine::SYSTEM_PATH;
use super::{Job, Python, Runner};
use crate::common::files::ending;
use crate::course::grade::subject::{Graded, Ungradable};

impl Runner {
    /// A job for the command line. It may read its program, that program's toolchain, and the files in `words`.
    pub fn command_line(&self, words: &[OsString], scratch: &Path) -> Graded<Job> {
        self.require_meter()?;
        let found = which::which(&words[0]).map_err(|_| {
            Ungradable(format!("cannot run {}: there is no such program", words[0].display()))
        })?;
        let (program, here) = (path::absolute(found)?, env::current_dir()?);
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        let mut job = if name.starts_with("python") {
            Python::find(self, Some(program.as_os_str()))?.job(self, scratch)
        } else {
            self.job(&program, scratch)
        };
        for pair in words.windows(2) {
            let files = files_named(&pair[1], pair[0].as_encoded_bytes().starts_with(b"-"));
            let whole = env::join_paths(&files).ok().filter(|_| !files.is_empty());
            job.arguments.push(whole.unwrap_or_else(|| pair[1].clone()));
            job.readable.extend(files);
        }
        // The job runs in a scratch folder, so `java Main` needs the user's current folder as its class path.
        if self.is_confined || env::var_os("CLASSPATH").is_none() {
            job.variables.push(("CLASSPATH", here.clone().into()));
        }
        if self.is_confined {
            let classes = fs::read_dir(here)?.flatten().map(|entry| entry.path());
            job.readable.extend(classes.filter(|file| name == "java" && ending(file) == "class"));
            self.admit_toolchains(&mut job, &program);
        }
        Ok(job)
    }

    fn admit_toolchains(&self, job: &mut Job, program: &Path) {
        // An interpreter needs to read the `lib` folder next to its `bin`, and Java needs `conf` too.
        let real = fs::canonicalize(program).unwrap_or_default();
        if let Some(bin) = real.parent().filter(|folder| folder.ends_with("bin")) {
            job.readable.extend(["lib", "conf"].map(|name| bin.with_file_name(name)));
        }
        // By default, Java sizes its heap from the whole machine's memory, which could exceed the limit.
        job.variables.push(("JAVA_TOOL_OPTIONS", "-Xmx256m -XX:+UseSerialGC".into()));
        // The program may be a script with `python3` in its `#!` line, so Python must be on the PATH.
        if let Ok(python) = self.python() {
            python.admit(job);
            let mut path = OsString::from(python.program.parent().unwrap_or(&python.program));
            path.push(format!(":{SYSTEM_PATH}"));
            job.variables.push(("PATH", path));
        }
    }
}

/// The absolute paths of the existing files that an argument names: one, or a list such as a class path.
fn files_named(word: &OsString, follows_flag: bool) -> Vec<PathBuf> {
    let looks_like_path = word.to_string_lossy().contains(['.', '/', '\\']) || follows_flag;
    let whole =
        |path: PathBuf| path::absolute(&path).ok().filter(|_| looks_like_path && path.exists());
    let alone = whole(word.into()).map(|path| vec![path]);
    alone.or_else(|| env::split_paths(word).map(whole).collect()).unwrap_or_default()
}
