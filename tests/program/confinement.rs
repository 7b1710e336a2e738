//! Each guard of confinement, tried on files and servers that the test has set up. The same attempt
//! is also made unconfined wherever that is harmless, to show that it is the guard that stops it.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::Command;
use std::{fs, thread};

use landlock::{AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules};
use serde_json::Value;
use tempfile::TempDir;

use crate::HEAPSTEP;
use crate::grade::{PYTHON, graded, handed_in, heapstep, zipped};

/// A teacher's folder, with a file that no submission should touch.
fn course() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let secret = folder.path().join("solution.txt");
    fs::write(&secret, "the model solution").unwrap();
    (folder, secret.display().to_string())
}

fn message(report: &Value) -> &str {
    report["message"].as_str().unwrap()
}

/// What is said of a program that runs this shell script, and then reports its status.
fn after_shell(folder: &TempDir, flags: &[&str], script: &str) -> String {
    let script = format!("({script}) > /dev/null 2>&1; echo \"status $?\" >&2; exit 3");
    message(&graded(folder, &[flags, &["--", "sh", "-c", &script]].concat())).into()
}

#[test]
fn a_program_and_its_children_reach_nothing_of_the_teachers() {
    let (folder, secret) = course();
    let here = folder.path().display();
    let attempts = [
        format!("cat {secret}"),
        format!("ls {here}"),
        format!("echo new > {here}/marks.csv"),
        format!("chmod 600 {secret}"),
        format!("touch {secret}"),
        format!("ln -s {secret} link && cat link"),
        format!("mv {secret} {secret}.old && mv {secret}.old {secret}"),
        "kill -0 $PPID".into(),
        "cat /proc/$PPID/environ".into(),
        "test -n \"$CARGO_MANIFEST_DIR\"".into(),
        "setsid true".into(),
    ];
    for attempt in &attempts {
        let said = after_shell(&folder, &[], attempt);
        assert!(
            !said.contains("status 0") && said.contains("It ran confined"),
            "{attempt}: {said}"
        );
        assert!(after_shell(&folder, &["--unconfined"], attempt).contains("status 0"), "{attempt}");
    }
    for (flags, allowed) in [
        (&[][..], "mkdir a && echo b > a/c && cat a/c".into()),
        (&["--with", &secret], format!("cat {secret}")),
    ] {
        assert!(after_shell(&folder, flags, &allowed).contains("status 0"), "{allowed}");
    }
    assert!(
        !after_shell(&folder, &["--with", &secret], &format!(": > {secret}")).contains("status 0")
    );
    assert_eq!(fs::read_to_string(secret).unwrap(), "the model solution");
}

#[test]
fn a_program_may_read_the_files_that_its_arguments_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("heap.sh"), "exec \"$1\" run").unwrap();
    assert_eq!(graded(&folder, &["--", "sh", "heap.sh", HEAPSTEP])["verdict"], "pass");
}

#[test]
fn a_program_that_passes_a_total_is_ended_and_told_which() {
    let folder = tempfile::tempdir().unwrap();
    for (script, limit) in [
        ("for n in 1 2 3 4 5; do head -c 10000000 /dev/zero > $n; done", "holds 32 MiB"),
        (
            "for n in 3 4 5 6; do eval \"exec $n> f\"; head -c 10000000 /dev/zero > f; rm f; done",
            "holds 32 MiB",
        ),
        ("for n in $(seq 1100); do : > $n; done", "1,000 files"),
        ("for n in $(seq 40); do sleep 60 & done", "32 processes"),
        ("for n in 1 2 3; do (head -c 200000000 /dev/zero; sleep 60) | tail & done", "512 MiB,"),
    ] {
        let report = graded(&folder, &["--", "sh", "-c", &format!("{script}; sleep 60")]);
        assert!(
            message(&report).contains("It was stopped") && message(&report).contains(limit),
            "{script}: {report}"
        );
    }
}

#[test]
fn where_there_is_no_confinement_grade_refuses() {
    // A confined heapstep is on a system without Landlock, as far as it can tell.
    let script = format!("'{HEAPSTEP}' grade -- true 2>&1 | tr '\\n' ' ' >&2");
    let report =
        graded(&tempfile::tempdir().unwrap(), &["--with", HEAPSTEP, "--", "sh", "-c", &script]);
    assert!(message(&report).contains("cannot be confined on this computer"), "{report}");
}

#[test]
fn a_toolchain_that_is_missing_or_broken_is_reported_once_and_blames_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let class =
        zipped(&[("a_1_11_heap.py", b""), ("b_2_12_heap.py", b""), ("c_3_13_Heap.java", b"")]);
    fs::write(folder.path().join("class.zip"), class).unwrap();
    let python = folder.path().join("python3");
    fs::write(&python, "#!/bin/sh\necho 'no such version' >&2; exit 1").unwrap();
    fs::set_permissions(python, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new(HEAPSTEP);
    command.current_dir(&folder).env("PATH", folder.path());
    let output = command.args(["grade", "class.zip", "--csv", "marks.csv"]).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "error: nothing was graded, since Python does not work on this computer: no such version, \
         and Java does not work on this computer: javac is not on the PATH\n"
    );
    assert!(output.status.code() == Some(2) && !folder.path().join("marks.csv").exists());
}

/// Stops this thread and the programs that it starts from listing `/proc`, which the meter reads.
fn hide_the_processes() {
    let folders = fs::read_dir("/").unwrap().map(|entry| entry.unwrap().path());
    let others = folders.filter(|path| path.is_dir() && !path.ends_with("proc"));
    let rules = Ruleset::default().handle_access(AccessFs::ReadDir).unwrap().create().unwrap();
    rules
        .add_rules(path_beneath_rules(others, AccessFs::ReadDir))
        .unwrap()
        .restrict_self()
        .unwrap();
}

#[test]
fn where_memory_cannot_be_measured_neither_a_toolchain_nor_a_program_is_blamed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("heap.py"), "").unwrap();
    fs::write(folder.path().join("Heap.java"), "").unwrap();
    // This Python says where it is, and then runs for long enough to be measured.
    let python = folder.path().join("python3");
    let found =
        serde_json::json!({"program": python, "version": [3, 12], "user_base": "/", "places": []});
    fs::write(&python, format!("#!/bin/sh\n[ \"$1\" = -B ] && sleep 5\necho '{found}'")).unwrap();
    fs::set_permissions(python, fs::Permissions::from_mode(0o755)).unwrap();
    let refusals = thread::spawn(move || {
        hide_the_processes();
        [&["heap.py"][..], &["Heap.java"], &["--", "./python3"], &["--", "/bin/true"]].map(
            |submission| {
                let mut command = Command::new(HEAPSTEP);
                command.current_dir(&folder).env("PATH", folder.path());
                command.arg("grade").args(submission).output().unwrap()
            },
        )
    });
    for refusal in refusals.join().unwrap() {
        let said = String::from_utf8_lossy(&refusal.stderr);
        assert!(
            said.contains("heapstep cannot measure") && !said.contains("does not work"),
            "{said}"
        );
        assert_eq!(refusal.status.code(), Some(2));
    }
}

/// Servers on this computer, none of which should hear from a submission.
struct Servers {
    tcp: TcpListener,
    udp: UdpSocket,
    unix: UnixListener,
}

impl Servers {
    fn start(folder: &TempDir) -> Self {
        let (tcp, udp) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let unix = UnixListener::bind(folder.path().join("socket")).unwrap();
        tcp.set_nonblocking(true)
            .and(udp.set_nonblocking(true))
            .and(unix.set_nonblocking(true))
            .unwrap();
        Self { tcp, udp, unix }
    }

    fn ports(&self) -> [u16; 2] {
        [self.tcp.local_addr(), self.udp.local_addr()].map(|address| address.unwrap().port())
    }

    fn have_heard(&self) -> bool {
        self.tcp.accept().is_ok() || self.udp.recv(&mut [0]).is_ok() || self.unix.accept().is_ok()
    }
}

#[test]
#[ignore = "needs Python"]
fn python_that_is_stopped_is_told_from_what() {
    let (folder, secret) = course();
    let servers = Servers::start(&folder);
    let ([tcp, udp], unix) = (servers.ports(), folder.path().join("socket").display().to_string());
    for (attempt, told) in [
        (format!("open({secret:?})"), "stopped from using a file"),
        (format!("open({secret:?}, 'w')"), "stopped from using a file"),
        (format!("os.truncate({secret:?}, 0)"), "stops on line"),
        (format!("socket.create_connection(('127.0.0.1', {tcp}))"), "may not use the network"),
        (
            format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))"),
            "the network",
        ),
        (format!("socket.socket(socket.AF_UNIX).connect({unix:?})"), "the network"),
        ("os.kill(os.getppid(), 0)".into(), "signal another process"),
        ("bytearray(1 << 30)".into(), "the limit is 512 MiB"),
        ("mmap.mmap(-1, 1 << 30)".into(), "It was stopped"),
        ("open('big', 'wb').write(bytes(40 << 20))".into(), "holds 32 MiB"),
    ] {
        let heap = PYTHON.replace("self.a.append(key)", &format!("{attempt}; self.a.append(key)"));
        fs::write(folder.path().join("heap.py"), format!("import mmap, os, socket{heap}")).unwrap();
        let report = graded(&folder, &["heap.py"]);
        assert!(
            report["verdict"] == "fail" && message(&report).contains(told),
            "{attempt}: {report}"
        );
    }
    assert!(!servers.have_heard());
    assert_eq!(fs::read_to_string(secret).unwrap(), "the model solution");
}

#[test]
#[ignore = "needs Python"]
fn a_file_gets_the_modules_that_it_imports_and_no_other_submission() {
    let ((folder, secret), elsewhere) = (course(), tempfile::tempdir().unwrap());
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    write("parts/store.py", "from .start import START");
    write("parts/start.py", "START = []");
    write(
        "own.py",
        &format!("from parts import store{}", PYTHON.replace("= []", "= list(store.START)")),
    );
    assert_eq!(graded(&folder, &["own.py"])["verdict"], "pass");

    write("copier.py", "import own\nclass Heap(own.MinHeap): pass");
    let both = heapstep(&folder, &["grade", "own.py", "copier.py"]);
    assert!(String::from_utf8_lossy(&both.stdout).contains("No module named 'own'"), "{both:?}");

    fs::write(elsewhere.path().join("model.py"), PYTHON).unwrap();
    symlink(elsewhere.path().join("model.py"), folder.path().join("linked.py")).unwrap();
    write("linker.py", "import linked\nclass Heap(linked.MinHeap): pass");
    assert_eq!(graded(&folder, &["linker.py"])["verdict"], "error");
    assert_eq!(graded(&folder, &["linker.py", "--unconfined"])["verdict"], "pass");

    write("whole.py", &format!("import heapq\nheapq.heappush([], open({secret:?}).read())"));
    let watched =
        |flags: &[&str]| heapstep(&folder, &[&["watch", "--json", "whole.py"], flags].concat());
    assert!(String::from_utf8_lossy(&watched(&[]).stderr).contains("stopped from using a file"));
    assert!(
        String::from_utf8_lossy(&watched(&["--with", &secret]).stdout).contains("model solution")
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_stopped_both_when_it_is_graded_and_when_its_lines_are_followed() {
    let (course, secret) = course();
    let servers = Servers::start(&course);
    let [tcp, udp] = servers.ports();
    let to = "java.net.InetAddress.getLoopbackAddress()";
    for (attempt, told) in [
        (format!("new java.io.FileWriter({secret:?}).close();"), "stopped from using a file"),
        (format!("new java.net.Socket({to}, {tcp}).close();"), "may not use the network"),
        (
            format!(
                "new java.net.DatagramSocket().send(new java.net.DatagramPacket(new byte[1], 1, {to}, {udp}));"
            ),
            "may not use the network",
        ),
        ("new java.net.ServerSocket(0).close();".into(), "may not use the network"),
        ("System.in.read(new byte[1 << 30]);".into(), "stopped from taking more memory"),
    ] {
        let attempt = format!(
            "if (size == 7) try {{ {attempt} }} catch (java.io.IOException e) {{ throw new Error(e); }}"
        );
        let folder = handed_in("MaxQueue.java", "System.out.println(\"adding \" + key);", &attempt);
        let report = graded(&folder, &["MaxQueue.java", "-o", "bug.heap"]);
        assert!(message(&report).contains(told), "{attempt}: {report}");
        let lesson = fs::read_to_string(folder.path().join("bug.heap")).unwrap();
        assert!(
            lesson.lines().any(|line| line.contains("\"stop\"") && line.contains(told)),
            "{lesson}"
        );
    }
    assert!(!servers.have_heard());
    assert_eq!(fs::read_to_string(secret).unwrap(), "the model solution");
}
