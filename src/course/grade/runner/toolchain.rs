//! Finding Python and Java, and making sure that they work before any submission is run by them.
//!
//! What is on the PATH may be a shim that needs the user's home and environment. So it is first run
//! outside the sandbox, without any submission, to ask where the real program is.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use tempfile::TempDir;

use super::{Job, Runner, private_folder};
use crate::course::grade::subject::{Graded, Ungradable};

const STARTING: Duration = Duration::from_secs(60);
const OLDEST_PYTHON: (u32, u32) = (3, 8);
/// The Python commands to try. On Windows `py` comes first, as `python` may only open the Microsoft Store.
const PYTHONS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3"] };
/// JVM flags that favour a quick start over fast code, and fix the encoding and the language of messages.
const JVM: &str = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx256m \
    -Dfile.encoding=UTF-8 -Dstderr.encoding=UTF-8 -Duser.language=en";

#[derive(Deserialize)]
pub struct Python {
    pub program: PathBuf,
    version: (u32, u32),
    /// Where `pip install --user` puts packages.
    user_base: PathBuf,
    /// The paths of this Python's standard library and installed packages.
    places: Vec<PathBuf>,
}

pub struct Jdk {
    home: PathBuf,
    /// The folder of heapstep's compiled Java driver, and of its tracer once tracing has been requested.
    drivers: TempDir,
    tracer: OnceLock<Graded<()>>,
}

/// Runs the job to its end. Returns its standard output and standard error if it succeeds.
fn output(job: &Job) -> Graded<(String, String)> {
    let (printed, ending) = job.start()?.finish(STARTING)?;
    if ending.is_success() {
        Ok((printed, ending.errors))
    } else {
        Err(Ungradable(ending.complaint()))
    }
}

/// Runs the first of `names` that is on the PATH, with no sandbox, and returns its output and errors.
fn ask(names: &[&OsStr], arguments: &[&str]) -> Graded<(String, String)> {
    let missing = || Ungradable(format!("{} is not on the PATH", names[0].display()));
    let program = names.iter().find_map(|name| which::which(name).ok()).ok_or_else(missing)?;
    output(&Runner::unconfined().job(&program, &std::env::current_dir()?).with(arguments))
}

fn unusable(language: &str) -> impl Fn(Ungradable) -> Ungradable {
    move |cause| Ungradable(format!("{language} does not work on this computer: {cause}"))
}

impl Python {
    /// Locates and tests the interpreter called `name`, or else the platform's usual one.
    pub fn find(runner: &Runner, name: Option<&OsStr>) -> Graded<Self> {
        runner.require_meter()?;
        let names =
            name.map_or_else(|| PYTHONS.iter().map(OsStr::new).collect(), |name| vec![name]);
        let find = || {
            let scratch = private_folder()?;
            let locator = scratch.path().join("heapstep_locate.py");
            fs::write(&locator, include_str!("../../../../assets/drivers/heapstep_locate.py"))?;
            let (printed, _) = ask(&names, &[&locator.to_string_lossy()])?;
            let python: Self = serde_json::from_str(&printed)
                .map_err(|_| Ungradable(format!("{} is not Python", names[0].display())))?;
            if python.version < OLDEST_PYTHON {
                let [found, oldest] =
                    [python.version, OLDEST_PYTHON].map(|(a, b)| format!("{a}.{b}"));
                return Err(Ungradable(format!(
                    "it is version {found}, and the oldest is {oldest}"
                )));
            }
            output(
                &python.job(runner, scratch.path()).with(["-c", "import ast, json, threading"]),
            )?;
            Ok(python)
        };
        find().map_err(unusable("Python"))
    }

    pub fn job(&self, runner: &Runner, scratch: &Path) -> Job {
        // -B stops Python from writing `__pycache__` beside the submission.
        let mut job = runner.job(&self.program, scratch).with(["-B", "-X", "utf8"]);
        self.admit(&mut job);
        job
    }

    /// Gives a job the read access and environment variables that it needs to run this Python.
    pub fn admit(&self, job: &mut Job) {
        job.readable.extend(self.places.iter().chain([&self.program]).cloned());
        // NumPy starts a thread for each processor and reserves memory for each, so limit it to one.
        job.variables.push(("OPENBLAS_NUM_THREADS", "1".into()));
        job.variables.push(("PYTHONUSERBASE", self.user_base.clone().into()));
    }
}

impl Jdk {
    pub const DRIVER: &str = "HeapstepDriver";

    pub fn find(runner: &Runner) -> Graded<Self> {
        runner.require_meter()?;
        let find = || {
            let (_, settings) =
                ask(&["javac".as_ref()], &["-J-XshowSettings:properties", "-version"])?;
            let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
            let home = home.ok_or_else(|| Ungradable("javac does not say where Java is".into()))?;
            // Java 8 reports the `jre` folder inside the JDK as its home.
            let home = home.strip_suffix("jre").unwrap_or(home).into();
            let jdk = Self { home, drivers: private_folder()?, tracer: OnceLock::new() };
            let source = include_str!("../../../../assets/drivers/HeapstepDriver.java");
            jdk.compile_own(runner, Self::DRIVER, source)?;
            output(&jdk.java(runner, jdk.drivers()).with(["-cp", ".", Self::DRIVER]))?;
            Ok(jdk)
        };
        find().map_err(unusable("Java"))
    }

    /// The folder of heapstep's own compiled Java classes.
    pub fn drivers(&self) -> &Path {
        self.drivers.path()
    }

    /// Compiles the tracer beside the driver, the first time that it is asked for.
    pub fn add_tracer(&self, runner: &Runner) -> Graded<()> {
        let source = include_str!("../../../../assets/drivers/HeapstepTracer.java");
        let explain = |cause| {
            Ungradable(format!("the tracer, which takes JDK 11 or later, did not compile: {cause}"))
        };
        let compile = || self.compile_own(runner, "HeapstepTracer", source).map_err(explain);
        self.tracer.get_or_init(compile).clone()
    }

    fn compile_own(&self, runner: &Runner, class: &str, source: &str) -> Graded<()> {
        let file = format!("{class}.java");
        fs::write(self.drivers().join(&file), source)?;
        output(&self.javac(runner, self.drivers()).with(["-cp", ".", &file])).map(drop)
    }

    pub fn java(&self, runner: &Runner, scratch: &Path) -> Job {
        let temporary = format!("-Djava.io.tmpdir={}", scratch.display());
        self.tool("java", runner, scratch).with(JVM.split(' ')).with([temporary])
    }

    /// A javac job that writes its classes into `scratch`, and runs none of the code that it compiles.
    pub fn javac(&self, runner: &Runner, scratch: &Path) -> Job {
        let machine = JVM.split(' ').map(|flag| format!("-J{flag}")).collect_vec();
        let flags = "-g -parameters -nowarn -proc:none -encoding UTF-8 -d .".split(' ');
        self.tool("javac", runner, scratch).with(machine).with(flags)
    }

    fn tool(&self, name: &str, runner: &Runner, scratch: &Path) -> Job {
        let mut job = runner.job(&self.home.join("bin").join(name), scratch);
        job.readable.extend([self.home.clone(), self.drivers().into()]);
        job
    }
}
