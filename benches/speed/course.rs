//! What a course waits for: the page, a class's submissions and a class's worksheets.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::browser::{Browser, END};
use super::{HEAPSTEP, median, milliseconds};

/// A key's time is that of its handler and of the layout that follows. Each lesson has more steps than
/// are pressed.
pub fn page() {
    let folder = tempfile::tempdir().unwrap();
    let mut build = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/web/build"));
    assert!(build.arg(folder.path().join("page.html")).status().unwrap().success());
    let browser = Browser::start(&folder);
    browser.resize(1366, 768);
    let drawn = "new Promise(done => (function look() { document.querySelector('.chosen, .slide') \
        ? done(performance.now()) : setTimeout(look) })())";
    let keys = "(async () => { const times = []; while (times.length < 40) { \
        await new Promise(done => setTimeout(done, 100)); const start = performance.now(); \
        document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'PageDown', bubbles: true})); \
        document.body.offsetHeight; times.push(performance.now() - start) } \
        return times.sort((a, b) => a - b) })()";
    let frames = "(async () => { const gaps = []; let last; for (let step = 0; step < 20; step++) { \
        document.getElementById('next').click(); last = await new Promise(requestAnimationFrame); \
        while (document.querySelector('[style*=translate]')) { \
        const now = await new Promise(requestAnimationFrame); gaps.push(now - last); last = now } } \
        return [gaps.length, gaps.filter(gap => gap > 25).length] })()";
    let heaps = ["binary", "binomial", "fibonacci"]
        .map(|kind| ("", format!("new {kind}\nrandom 31 seed 1\n{END}pace step\npop 9\n")));
    let samples =
        ["#sample=tour", "#sample=clrs", "#sample=median"].map(|link| (link, String::new()));
    for (link, typed) in samples.into_iter().chain(heaps) {
        browser.post("/url", &serde_json::json!({"url": "about:blank"}));
        browser.open(&folder, &format!("page.html{link}"));
        let drawn = browser.ask(drawn);
        browser.press(&typed);
        let [keys, frames] = [keys, frames].map(|expression| browser.ask(expression));
        let [drawn, median, slowest] =
            [&drawn, &keys[20], &keys[39]].map(|ms| ms.as_f64().unwrap());
        println!(
            "{link}{}: drawn after {drawn:.0} ms; a key {median:.1} ms, at worst {slowest:.1} ms; {} of {} frames in motion late",
            typed.lines().next().unwrap_or_default(),
            frames[1],
            frames[0]
        );
    }
    let none = serde_json::json!({});
    browser.devtools("Performance.enable", &none);
    let [before, after] = [12, 10].map(|seconds| {
        std::thread::sleep(Duration::from_secs(seconds));
        let metrics = browser.devtools("Performance.getMetrics", &none);
        let mut metrics = metrics["metrics"].as_array().unwrap().iter();
        metrics.find(|metric| metric["name"] == "TaskDuration").unwrap()["value"].as_f64().unwrap()
    });
    println!("idle for 10 s: {:.1} ms of the page's thread", (after - before) * 1000.0);
}

fn time(folder: &Path, title: &str, arguments: &[&str], status: i32) {
    let mut command = Command::new(HEAPSTEP);
    command.current_dir(folder).args(arguments);
    let time = milliseconds(|| {
        assert_eq!(command.output().unwrap().status.code(), Some(status), "{title}");
    });
    println!("{title}: {:.2} s", time / 1000.0);
}

/// A class of 60 in Python and 40 in Java, of whom half are wrong and two hang.
pub fn grading(folder: &Path) {
    let python = (include_str!("../../tests/submissions/swapping.py"), "py", 60, "self.sink(0)");
    let java = (include_str!("../../tests/submissions/MaxQueue.java"), "java", 40, "sink(1);");
    let changes = [
        [
            ("(i - 1) // 2", "i // 2"),
            (python.3, "while len(self.heap) == 5: pass\n            self.sink(0)"),
        ],
        [("sink(child);", ""), (java.3, "while (size == 5) {} sink(1);")],
    ];
    let mut class = Vec::new();
    for ((text, ending, students, _), [wrong, hangs]) in [python, java].into_iter().zip(changes) {
        for nth in 0..students {
            let (kind, (from, to)) = match nth {
                1 => ("hanging", hangs),
                _ if nth % 2 == 1 => ("wrong", wrong),
                _ => ("right", ("", "")),
            };
            let name = format!("{kind}{nth}.{ending}");
            fs::write(folder.join(&name), text.replace(from, to)).unwrap();
            if matches!(nth, 0 | 1 | 3) {
                time(folder, &format!("grade {name}"), &["grade", &name], nth % 2);
            }
            class.push(name);
        }
    }
    let arguments: Vec<&str> =
        ["grade"].into_iter().chain(class.iter().map(String::as_str)).collect();
    time(folder, "grade a class of 100", &arguments, 1);
    time(folder, "the same unconfined", &[&arguments[..], &["--unconfined"]].concat(), 1);
}

/// From sending an insert to the sentence of its first step, while the heap grows to 30 keys.
pub fn watching() {
    for file in ["swapping.py", "MaxQueue.java"] {
        let mut watch = Command::new(HEAPSTEP);
        watch.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/submissions"));
        watch.args(["watch", "--linear", file]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = watch.spawn().unwrap();
        let mut prompt = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut hear = |start: &str| assert!(lines.any(|line| line.starts_with(start)));
        let start = milliseconds(|| hear("Type"));
        let times = (1..=30).map(|key| {
            milliseconds(|| {
                writeln!(prompt, "insert {key}").unwrap();
                hear(&format!("insert {key}"));
            })
        });
        let times: Vec<f64> = times.collect();
        let slowest = times.iter().copied().fold(0.0, f64::max);
        let median = median(times.into_iter());
        println!(
            "watch {file}: starts in {start:.0} ms; a command {median:.0} ms, at worst {slowest:.0} ms"
        );
        drop(prompt);
        child.wait().unwrap();
    }
}

pub fn roster(folder: &Path) {
    let names: Vec<String> = (0..120).map(|nth| format!("Student {nth}")).collect();
    fs::write(folder.join("class.csv"), names.join("\n")).unwrap();
    for kind in ["binary", "fibonacci"] {
        let line = format!(
            "worksheet --seed a --kind {kind} --roster class.csv -o s.html --answers k.html --force"
        );
        time(
            folder,
            &format!("120 {kind} sheets and keys"),
            &line.split(' ').collect::<Vec<_>>(),
            0,
        );
    }
}

pub fn pictures(folder: &Path) {
    time(folder, "one PNG", &["export", "sift-down", "--step", "9", "-o", "swap.png"], 0);
    for sample in ["sift-down", "fibonacci", "dijkstra", "clrs"] {
        let file = format!("{sample}.gif");
        time(folder, &file, &["export", sample, "-o", &file], 0);
        println!("  {} kB", fs::metadata(folder.join(file)).unwrap().len() / 1000);
    }
}

/// A class of 1,000 hands in the sample `predict`, through a form and as a file each.
pub fn tally(folder: &Path) {
    fs::write(folder.join("typed"), "hand-in\n").unwrap();
    let mut student = Command::new(HEAPSTEP);
    student.args(["--linear", "predict"]).stdin(fs::File::open(folder.join("typed")).unwrap());
    let said = String::from_utf8(student.output().unwrap().stdout).unwrap();
    let code = said.lines().last().unwrap();
    fs::create_dir(folder.join("class")).unwrap();
    let mut form = vec!["Name,Code".to_owned()];
    for nth in 0..1000 {
        form.push(format!("Student {nth},{code}"));
        fs::write(folder.join(format!("class/{nth}.html")), format!("<p>{code}</p>")).unwrap();
    }
    fs::write(folder.join("form.csv"), form.join("\n")).unwrap();
    for answers in ["form.csv", "class"] {
        time(folder, &format!("tally of 1,000 in {answers}"), &["tally", "predict", answers], 0);
    }
}
