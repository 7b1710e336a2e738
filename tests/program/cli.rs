//! The real binary, with no terminal.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;

use crate::HEAPSTEP;

/// The exit status, standard output and standard error.
pub fn heapstep(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let output = Command::new(HEAPSTEP)
        .current_dir(folder)
        .env_remove("TERM")
        .env("XDG_STATE_HOME", folder)
        .args(arguments.split_whitespace())
        .write_stdin(input)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn flags_set_the_starting_heap_on_either_side_of_run() {
    for arguments in
        ["run --min --base 0 --arity 3 --fifo", "--min --base 0 --arity 3 --fifo run -"]
    {
        let (status, out, _) =
            heapstep(Path::new("."), arguments, "new\ninsert 4 3 2 1\nprint\ndelete @0");
        assert_eq!((status, out.as_str()), (0, "[1, 4, 3, 2]\n1\n"));
    }
    assert_eq!(heapstep(Path::new("."), "run --min --like python", "2 1 1").1, "[1, 1, 2]\n");
}

#[test]
fn a_subcommand_lists_the_flags_that_affect_it_and_refuses_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--kind=skew --min --max --base=0 --arity=3 --fifo --like=go --theme=dark --ascii \
        --pace=line --code=java --present --linear";
    let usual = "kind min max base arity fifo like";
    for (line, taken) in [
        ("run missing", usual),
        ("worksheet --seed a -o a.svg", usual),
        ("export missing -o a.svg", &format!("{usual} theme code")),
        ("practice pop 1 x", &format!("{usual} theme ascii pace code present linear")),
        ("grade missing.py -o .", "min max base arity"),
        ("watch missing.py missing", "min max base arity theme ascii pace present linear"),
        ("samples", ""),
        ("completions bash", ""),
    ] {
        let subcommand = line.split(' ').next().unwrap();
        let help = heapstep(folder.path(), &format!("{subcommand} --help"), "").1;
        for flag in flags.split(' ') {
            let long = flag.split('=').next().unwrap();
            let is_taken = taken.split(' ').any(|name| name == &long[2..]);
            let is_listed = help.lines().any(|row| row.split_whitespace().next() == Some(long));
            assert_eq!(is_listed, is_taken, "{subcommand} {long}");
            for arguments in [format!("{flag} {line}"), format!("{line} {flag}")] {
                let (status, _, said) = heapstep(folder.path(), &arguments, "");
                let is_refused = status == 2 && said.contains(&format!("{long} does nothing"));
                assert_eq!(is_refused, !is_taken, "{arguments}: {said}");
            }
        }
    }
}

#[test]
fn the_status_and_the_message_say_what_went_wrong() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("huge"), "GET\n".repeat((16 << 20) + 1)).unwrap();
    for (arguments, input, status, message) in [
        ("run", "size\nexpect 1", 1, "<stdin>:2:1: expected `1`"),
        ("run", "pop x", 2, "<stdin>:1:5"),
        ("run tuor", "", 2, "did you mean `tour`?"),
        ("run .", "", 2, "is a folder"),
        ("run huge", "", 2, "over 64 MiB"),
        ("run --arity 9", "", 2, "from 2 to 8"),
        ("--drafts samples", "", 2, "--drafts does nothing in `heapstep samples`"),
        ("--linear --ascii", "", 2, "--ascii does nothing with --linear"),
        ("--pace line watch a.py -o a.heap", "", 2, "--pace does nothing with --output"),
        ("--min run --max", "", 2, "--max"),
        ("run --like go --arity 3", "", 2, "binary heap"),
        ("tour", "", 2, "use `heapstep run tour`"),
        ("practice pop 1 x", "", 2, "`x` is a word among numbers"),
        ("export tour -o a.pdf", "", 2, ".html, .svg, .png, .gif, .md, .tex or .dot"),
        ("export tour -o a.svg --step 999", "", 2, "the last is"),
        ("export - -o a.svg", "delete @1", 2, "the heap is empty"),
        ("export - -o a.svg", "random 200", 2, "--step N"),
        ("export - -o a.html", "random 100\nsort", 2, "--each swap"),
        ("worksheet --seed 1 -o a.svg", "", 2, ".html, .md or .tex"),
        ("worksheet --seed 1 -o a.md --answers ./a.md", "", 2, "different names"),
    ] {
        let (found, _, err) = heapstep(folder.path(), arguments, input);
        assert!(
            found == status && err.contains(message) && !err.contains('\x1b'),
            "{arguments}: {found}, {err}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a refusal writes nothing");
}

#[test]
fn samples_are_listed_printed_and_hidden_only_by_files() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| heapstep(folder.path(), arguments, input).1;
    assert!(run("samples", "").starts_with("tour "));
    assert_eq!(run("run", &run("samples build", "")), run("run build", ""));
    fs::create_dir(folder.path().join("build")).unwrap();
    fs::write(folder.path().join("tour.heap"), "size").unwrap();
    assert!(run("run build", "").starts_with("invalid"));
    assert_eq!(run("run tour", ""), "0\n");
    assert!(run("completions bash", "").contains("worksheet"));
}

#[test]
fn files_are_replaced_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a-02.svg");
    fs::write(&file, "mine").unwrap();
    let (status, _, err) =
        heapstep(folder.path(), "export - -o a.svg --each line", "insert 1\ninsert 2");
    assert!(status == 2 && err.contains("--force") && !folder.path().join("a-01.svg").exists());
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
    assert_eq!(
        heapstep(folder.path(), "export - -o a.svg --each line --force", "insert 1\ninsert 2").0,
        0
    );
    assert!(fs::read_to_string(&file).unwrap().contains("[2, 1]"));
}

#[test]
fn a_reader_that_leaves_early_ends_the_run_quietly() {
    let mut command = std::process::Command::new(HEAPSTEP);
    let mut child = command
        .arg("run")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"pop 500000").unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        "EMPTY"
    );
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_status_is_the_scripts_though_nobody_reads_the_output() {
    for detail in [&[][..], &["--trace"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(HEAPSTEP);
        let mut child = command
            .arg("run")
            .args(detail)
            .stdin(Stdio::piped())
            .stdout(writer)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"pop 50000\nexpect 1")
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[cfg(unix)]
#[test]
fn no_file_is_lost_to_another_spelling_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    fs::write(path("me.md"), "insert 1").unwrap();
    fs::hard_link(path("me.md"), path("twin.md")).unwrap();
    std::os::unix::fs::symlink("s.md", path("link.md")).unwrap();
    for (arguments, message) in [
        ("worksheet --seed 1 -o s.md --answers sub/../s.md", "one file"),
        ("worksheet --seed 1 -o s.md --answers link.md --force", "one file"),
        ("worksheet --seed 1 -o me.md --answers twin.md --force", "one file"),
        ("worksheet --seed 1 -o me.md --answers none/key.md --force", "cannot write none/key.md"),
        ("export me.md -o sub/../me.md --force", "is the script itself"),
        ("export tour -o link.md", "add --force"),
    ] {
        let (status, _, err) = heapstep(folder.path(), arguments, "");
        assert!(status == 2 && err.contains(message), "{arguments}: {err}");
    }
    assert_eq!(fs::read_to_string(path("me.md")).unwrap(), "insert 1");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    heapstep(folder.path(), "export tour -o link.md --force", "");
    assert!(path("link.md").is_symlink() && path("s.md").is_file());
}

#[test]
fn older_figures_that_a_shorter_series_leaves_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let export =
        |script| heapstep(folder.path(), "export - -o a.svg --each line --force", script).2;
    assert!(!export("pop\npop\npop\npop\npop").contains("warning"));
    assert!(
        export("pop\npop")
            .contains("leaves 3 older files of the series behind: a-03.svg to a-05.svg")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in [["run", "tour"], ["samples", "tour"], ["completions", "zsh"]] {
        let output = std::process::Command::new(HEAPSTEP)
            .args(arguments)
            .stdout(fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("No space left")
        );
    }
}

#[test]
fn the_manuals_examples_work() {
    let folder = tempfile::tempdir().unwrap();
    let readme = include_str!("../../README.md");
    let lesson = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(heapstep(folder.path(), "run", &format!("{lesson}print")).1, "[1, 5, 2, 8, 9, 3]\n");
    fs::write(folder.path().join("class.csv"), "Name\nAda\nBo").unwrap();
    let code = readme.split('`').chain(include_str!("../../docs/handouts.md").split('`'));
    let calls: Vec<_> = code
        .filter_map(|code| code.strip_prefix("heapstep "))
        .filter(|call| call.contains(" -o "))
        .collect();
    assert!(calls.len() > 6);
    for call in calls {
        assert_eq!(heapstep(folder.path(), &format!("{call} --force"), "").0, 0, "{call}");
    }
}

#[test]
fn each_subcommand_gets_a_manual_page() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(heapstep(folder.path(), "--man-pages .", "").0, 0);
    let page = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        page("heapstep.1").contains("heapstep\\-grade(1)")
            && page("heapstep-run.1").contains("trace")
    );
}

#[test]
fn no_sample_is_hidden_by_a_subcommand() {
    for line in heapstep(Path::new("."), "samples", "").1.lines() {
        let name = line.split(' ').next().unwrap();
        let (.., err) = heapstep(Path::new("."), name, "");
        assert!(err.contains(&format!("use `heapstep run {name}`")), "{name}: {err}");
    }
}

#[test]
fn linear_reads_a_pipe_and_a_dumb_terminal_chooses_it() {
    let said = |arguments: &[&str], term: &str, input: &[u8]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heapstep"));
        let ran = command.args(arguments).env("TERM", term).write_stdin(input).assert().success();
        String::from_utf8(ran.stderr("").get_output().stdout.clone()).unwrap()
    };
    let typed = "insert 5 9\r\n\r\npip\r\npop 2";
    let lines = said(&["--linear"], "xterm", typed.as_bytes());
    assert!(lines.contains("(line 3 of the input)\n") && lines.ends_with("\n9\n5\n"), "{lines}");
    let utf16: Vec<u8> =
        format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(said(&[], "dumb", &utf16), lines);
    assert!(said(&["--linear", "tour"], "xterm", b"").starts_with("The start of "));
    let long = format!("insert {}\nsize", "1 ".repeat(1 << 19));
    let lines = said(&["--linear"], "xterm", long.as_bytes());
    assert!(lines.starts_with("Error: a line has at most 1 MiB") && lines.ends_with("\n0\n"));
}
