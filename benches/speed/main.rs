//! Every figure in `docs/performance.md`: `cargo bench --features bench`.
//!
//! The targets are ratios, so the things compared are run in turn, which cancels a noisy machine.
//! Set `HEAPSTEP_PEER` to a program that solves the message queue from standard input to time it
//! too, `HEAPSTEP_PAIRING_PEER` to one that runs `insert` and `pop` lines on a pairing heap, and
//! `HEAPSTEP_BASELINE` to another build of heapstep to compare the exercises with.

#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../../tests/program/common/browser.rs"]
mod browser;
mod course;
#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../../tests/program/common/pty.rs"]
mod pty;

use std::collections::BinaryHeap;
use std::fmt::Write;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use fastrand::Rng;
use heapstep::bench::{KeyCode, Screen, push_and_pop};
use pty::Pty;

const HEAPSTEP: &str = env!("CARGO_BIN_EXE_heapstep");

/// It is given a folder for its files.
type Measure = fn(&Path);

/// An argument picks the measures whose names hold it.
fn main() {
    let folder = tempfile::tempdir().unwrap();
    let exercises = |folder: &Path| {
        against_peer(folder);
        for format in ["messages", "students", "homework"] {
            against_baseline(folder, format);
            scaling(folder, format);
        }
    };
    let measures: [(&str, Measure); 15] = [
        ("scripts", scripts),
        ("bare", |_| bare_heap()),
        ("frame", |_| step_and_frame()),
        ("motion", |_| motion()),
        ("exercises", exercises),
        ("names", naming_nodes),
        ("kinds", kinds),
        ("graphs", graphs),
        ("screen", long_script_on_screen),
        ("page", |_| course::page()),
        ("grade", course::grading),
        ("watch", |_| course::watching()),
        ("roster", course::roster),
        ("pictures", course::pictures),
        ("tally", course::tally),
    ];
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for (_, measure) in measures.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        measure(folder.path());
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints the median time of each, and the median of their ratio.
fn race(title: &str, rounds: usize, mut ours: impl FnMut(), mut other: impl FnMut()) {
    let times: Vec<_> =
        (0..rounds).map(|_| (milliseconds(&mut ours), milliseconds(&mut other))).collect();
    let [ours, other, ratio] =
        [|t: &(f64, f64)| t.0, |t: &(f64, f64)| t.1, |t: &(f64, f64)| t.0 / t.1]
            .map(|part| median(times.iter().map(part)));
    println!("{title}: {ours:.3} ms against {other:.3} ms, {ratio:.2}x");
}

fn bare_heap() {
    let mut rng = Rng::with_seed(1);
    let keys: Vec<i64> = (0..1_000_000).map(|_| rng.i64(..)).collect();
    let standard = || {
        let mut heap = BinaryHeap::new();
        for &key in &keys {
            heap.push(key);
        }
        std::iter::from_fn(|| heap.pop()).fold(0_i64, |sum, key| sum.rotate_left(1) ^ key)
    };
    assert_eq!(push_and_pop(&keys), standard());
    race(
        "push and pop 1,000,000 integers, against BinaryHeap",
        21,
        || _ = black_box(push_and_pop(&keys)),
        || _ = black_box(standard()),
    );
}

fn step_and_frame() {
    let [mut large, mut small] = [1_000_000, 31].map(|items| {
        let mut screen = Screen::open(
            &format!("random {items} seed 1\n{}", "pop\ninsert 50\n".repeat(500)),
            (80, 24),
        );
        screen.press(KeyCode::Enter);
        screen
    });
    for (way, key) in [("forward", KeyCode::PageDown), ("back", KeyCode::PageUp)] {
        race(
            &format!("a step {way} and its frame, 1,000,000 items against 31"),
            2001,
            || large.press(key),
            || small.press(key),
        );
    }
}

/// Each step of a pop is taken, and some frames of its motion are timed.
fn motion() {
    for kind in ["binary", "leftist", "binomial", "fibonacci"] {
        let script = format!("new {kind}\nrandom 31 seed 1\npop");
        let (mut screen, mut frames) = (Screen::open(&script, (160, 45)), Vec::new());
        screen.press(KeyCode::Enter);
        for _ in 0..120 {
            screen.press(KeyCode::PageDown);
            for _ in 0..10 {
                let start = Instant::now();
                if screen.draw() {
                    frames.push(start.elapsed());
                }
            }
        }
        frames.sort();
        let [median, slow] = [50, 99].map(|percent| frames[frames.len() * percent / 100]);
        println!(
            "a frame in motion, {kind}, 31 nodes at 160×45: {median:.2?}, and {slow:.2?} at the 99th percentile"
        );
    }
}

/// Three lines in five add an item. The others take one out.
fn workload(folder: &Path, format: &str, lines: usize) -> PathBuf {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    for line in 0..lines {
        let _ = match (format, rng.u8(..5) < 3) {
            ("messages", true) => writeln!(
                text,
                "PUT msg{} {} {}",
                line % 9973,
                rng.i32(-999..=9999),
                rng.i32(-50..=1000)
            ),
            ("messages", false) => writeln!(text, "GET"),
            ("students", true) => {
                writeln!(text, "ENTER name{} 3.{:02} {line}", rng.u8(..12), 5 * rng.u8(..20))
            }
            ("students", false) => writeln!(text, "SERVED"),
            (_, true) => writeln!(text, "addItem({})", rng.i32(-99..=999)),
            (_, false) => {
                writeln!(text, "{}()", if rng.u8(..4) == 0 { "peek" } else { "removeItem" })
            }
        };
    }
    let path = folder.join(format!("{format}-{lines}"));
    fs::write(&path, text).unwrap();
    path
}

fn heapstep_run(input: &Path) -> Command {
    let mut command = Command::new(HEAPSTEP);
    command.arg("run").arg(input).stdout(Stdio::null());
    command
}

fn finish(command: &mut Command) {
    assert!(command.status().unwrap().success());
}

fn against_peer(folder: &Path) {
    let input = workload(folder, "messages", 600_000);
    let ours = || finish(&mut heapstep_run(&input));
    match std::env::var_os("HEAPSTEP_PEER") {
        Some(peer) => race("run on 600,000 messages, against the peer", 41, ours, || {
            finish(Command::new(&peer).stdin(File::open(&input).unwrap()).stdout(Stdio::null()));
        }),
        None => println!(
            "run on 600,000 messages: {:.1} ms",
            median((0..41).map(|_| milliseconds(ours)))
        ),
    }
}

/// A script's own commands against Python's library, and a judge's file with a comment against none.
fn scripts(folder: &Path) {
    const HEAPQ: &str = "\
import heapq, sys
heap, out = [], []
for line in open(sys.argv[1]):
    if line.startswith('insert'): heapq.heappush(heap, -int(line[7:]))
    else: out.append(str(-heapq.heappop(heap)))
print('\\n'.join(out))";
    let file = |name: &str, text: String| {
        fs::write(folder.join(name), text).unwrap();
        folder.join(name)
    };
    let mut rng = Rng::with_seed(1);
    let inserts = (0..300_000).map(|_| format!("insert {}\n", rng.u32(..1_000_000)));
    let lines = inserts.chain(["pop\n".repeat(300_000)]).collect::<String>();
    let plain = file("plain", lines.clone());
    for (title, first) in
        [("alone", ""), ("under a caption", "say Hello\n"), ("on a pairing heap", "new pairing\n")]
    {
        let script = file("script", format!("{first}{lines}"));
        race(
            &format!("300,000 inserts and pops {title}, against heapq"),
            7,
            || finish(&mut heapstep_run(&script)),
            || {
                finish(
                    Command::new("python3").args(["-c", HEAPQ]).arg(&plain).stdout(Stdio::null()),
                );
            },
        );
    }
    if let Some(peer) = std::env::var_os("HEAPSTEP_PAIRING_PEER") {
        let script = file("script", format!("new pairing max\n{lines}"));
        let input = || File::open(&plain).unwrap();
        race(
            "the same on a pairing heap, against the peer",
            21,
            || finish(&mut heapstep_run(&script)),
            || finish(Command::new(&peer).stdin(input()).stdout(Stdio::null())),
        );
    }
    let bare = workload(folder, "messages", 600_000);
    let commented =
        file("commented", format!("# A comment\n{}", fs::read_to_string(&bare).unwrap()));
    race(
        "600,000 messages under a comment, against none",
        21,
        || finish(&mut heapstep_run(&commented)),
        || finish(&mut heapstep_run(&bare)),
    );
}

fn against_baseline(folder: &Path, format: &str) {
    let Some(baseline) = std::env::var_os("HEAPSTEP_BASELINE") else { return };
    let input = workload(folder, format, 600_000);
    race(
        &format!("{format}, 600,000 lines, against the baseline"),
        21,
        || finish(&mut heapstep_run(&input)),
        || finish(Command::new(&baseline).arg("run").arg(&input).stdout(Stdio::null())),
    );
}

/// The process's peak resident memory so far, where the system is Linux.
fn peak_mebibytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kibibytes.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn scaling(folder: &Path, format: &str) {
    let inputs @ [large, small] = &[600_000, 60_000].map(|lines| workload(folder, format, lines));
    race(
        &format!("{format}, 600,000 lines against 60,000"),
        41,
        || finish(&mut heapstep_run(large)),
        || finish(&mut heapstep_run(small)),
    );
    let peaks = inputs.each_ref().map(|input| {
        let mut child = heapstep_run(input).spawn().unwrap();
        // A process that has ended reports nothing, so the last reading before that is kept.
        let peak = std::iter::from_fn(|| peak_mebibytes(child.id())).last();
        child.wait().unwrap();
        peak
    });
    if let [Some(large), Some(small)] = peaks {
        println!("  memory: {large:.1} MiB against {small:.1} MiB, {:.2}x", large / small);
    }
}

/// Scripts of n lines on a heap of n items, where a search for each line would be quadratic.
fn naming_nodes(folder: &Path) {
    for (title, line) in [
        ("delete KEY", "delete K"),
        ("update LABEL", "update nK -K"),
        ("check", "check"),
        ("set base", "set base 0"),
    ] {
        let [large, small] = [200_000, 20_000].map(|n| {
            let mut keys: Vec<String> = (1..=n).map(|key| key.to_string()).collect();
            Rng::with_seed(1).shuffle(&mut keys);
            let inserts = keys.iter().map(|key| "insert K:nK\n".replace('K', key));
            let lines = (1..=n).map(|key| line.replace('K', &key.to_string()) + "\n");
            let path = folder.join(format!("named-{n}"));
            fs::write(&path, inserts.chain(lines).collect::<String>()).unwrap();
            path
        });
        race(
            &format!("{title}, 200,000 lines against 20,000"),
            5,
            || finish(&mut heapstep_run(&large)),
            || finish(&mut heapstep_run(&small)),
        );
    }
}

fn race_scripts(folder: &Path, title: &str, scripts: &[String; 2]) {
    let [large, small] = [0, 1].map(|nth| {
        let path = folder.join(format!("script-{nth}"));
        fs::write(&path, &scripts[nth]).unwrap();
        path
    });
    race(title, 3, || finish(&mut heapstep_run(&large)), || finish(&mut heapstep_run(&small)));
}

/// Random graphs with ten edges for each vertex, which a path through all of them connects.
fn graphs(folder: &Path) {
    let graphs = [100_000, 10_000].map(|n: usize| {
        let mut random = Rng::with_seed(1);
        (1..=10 * n).fold(String::new(), |mut text, nth| {
            let [from, to] =
                if nth < n { [nth - 1, nth] } else { [n, n].map(|n| random.usize(..n)) };
            let _ = writeln!(text, "{from} {to} {}", random.u32(1..1000));
            text
        })
    });
    for search in ["dijkstra 0", "dijkstra 0 lazy", "prim 0", "new fibonacci\ndijkstra 0"] {
        let scripts = graphs.each_ref().map(|edges| format!("graph\n{edges}end\n{search}\n"));
        race_scripts(folder, &format!("{search:?}, 1,000,000 edges against 100,000"), &scripts);
    }
}

/// n inserts and a pop, n / 2 decreases by label and by key in turn, and then n - 1 pops.
fn kinds(folder: &Path) {
    let body = |n: usize| {
        let mut keys: Vec<usize> = (1..=n).collect();
        Rng::with_seed(1).shuffle(&mut keys);
        let inserts = keys.iter().map(|key| format!("insert {key}:n{key}\n"));
        let decreases = keys.iter().rev().filter(|&key| key % 2 == 0).map(|key| {
            format!("decrease-key {}{key} -{key}\n", if key % 4 == 0 { "n" } else { "" })
        });
        let lines = inserts.chain(["pop\n".into()]).chain(decreases);
        lines.collect::<String>() + &format!("pop {}\n", n - 1)
    };
    let bodies = [1_000_000, 100_000].map(body);
    for kind in ["leftist", "skew", "pairing", "binomial", "fibonacci", "minmax"] {
        let scripts = bodies.each_ref().map(|body| format!("new {kind}\n{body}"));
        race_scripts(folder, &format!("{kind}, 1,000,000 nodes against 100,000"), &scripts);
    }
}

fn long_script_on_screen(folder: &Path) {
    let input = workload(folder, "messages", 60_000);
    let visit = || {
        let start = Instant::now();
        let mut pty = Pty::spawn(&[HEAPSTEP, input.to_str().unwrap()]);
        pty.wait_for("line 0/60000");
        let open = start.elapsed().as_secs_f64() * 1000.0;
        let [end, home] =
            [("\x1b[F", "line 60000/60000"), ("\x1b[H", "line 0/60000")].map(|(key, sign)| {
                milliseconds(|| {
                    pty.press(key);
                    pty.wait_for(sign);
                })
            });
        (pty, [open, end, home])
    };
    let times: Vec<_> = (0..9).map(|_| visit().1).collect();
    let [open, end, home] = [0, 1, 2].map(|nth| median(times.iter().map(|times| times[nth])));
    println!("60,000 messages on screen: open {open:.0} ms, End {end:.0} ms, Home {home:.0} ms");

    let (pty, _) = visit();
    let process = pty.child.process_id().unwrap();
    let Some(peak) = peak_mebibytes(process) else { return };
    let nanoseconds_on_cpu = || -> u64 {
        let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
        threads
            .filter_map(|thread| {
                fs::read_to_string(thread.path().join("schedstat"))
                    .ok()?
                    .split(' ')
                    .next()?
                    .parse::<u64>()
                    .ok()
            })
            .sum()
    };
    let [before, after] = [1, 3].map(|seconds| {
        std::thread::sleep(Duration::from_secs(seconds));
        nanoseconds_on_cpu()
    });
    println!("  memory: {peak:.1} MiB at peak; idle for 3 s: {} ns of CPU", after - before);
}
