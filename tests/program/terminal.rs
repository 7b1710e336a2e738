//! The real binary in a pseudo-terminal.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::HEAPSTEP;
use crate::common::pty::Pty;
const PAGE_DOWN: &str = "\x1b[6~";

fn signal(name: &str, process: u32) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{name} {process}"))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_typed_insert_plays_with_its_swap_lit_and_quitting_restores_the_terminal() {
    let mut pty = Pty::spawn(&[HEAPSTEP]);
    pty.wait_for("click one of these");
    assert!(!pty.is_given_back() && pty.screen().alternate_screen());
    pty.press("speed 7\rinsert 20 50\r");
    pty.wait_for("50 is at the root");
    pty.press("\x1b[5~");
    pty.wait_until("the sifting key lit twice", |screen| {
        let cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        cells
            .filter(|cell| cell.bgcolor() == vt100::Color::Idx(214))
            .map(vt100::Cell::contents)
            .collect::<String>()
            == "«50»«50»"
    });
    pty.resize(60, 30);
    pty.wait_until("a new layout", |screen| screen.cursor_position() == (29, 3));
    pty.press("\x03");
    assert!(pty.finish().success() && pty.is_given_back());
}

#[test]
fn a_piped_script_opens_with_working_keys_and_pastes() {
    let mut pty = Pty::spawn(&["sh", "-c", "echo 'load 7 3' | NO_COLOR=1 \"$0\"", HEAPSTEP]);
    pty.wait_for("line 0/1");
    pty.press(PAGE_DOWN);
    pty.wait_for("2 items");
    pty.press("\x1b[200~pop\rsize\x1b[201~\x1b[F");
    pty.wait_for("output: 7  1");
    assert_eq!(
        pty.screen().cell(0, 1).map(|cell| (cell.bold(), cell.bgcolor())),
        Some((true, vt100::Color::Default))
    );
    pty.press("\x04");
    assert!(pty.finish().success());
}

#[test]
fn clicks_reach_a_practice_problem_and_sigterm_restores_the_terminal() {
    let mut pty = Pty::spawn(&[HEAPSTEP, "practice", "build", "11", "22", "33"]);
    pty.wait_for("show me");
    for key in ["11", "33"] {
        let place = |(row, text): (usize, String)| {
            Some((text.split_once(key)?.0.chars().count() + 1, row + 1))
        };
        let (column, row) = pty.screen().rows(0, 80).enumerate().find_map(place).unwrap();
        pty.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
    }
    pty.wait_for("Right: 11 is smaller than its larger child 33");
    signal("TERM", pty.child.process_id().unwrap());
    assert!(!pty.finish().success() && pty.is_given_back());
}

#[test]
fn a_question_that_playing_reaches_takes_clicks_at_once() {
    let mut pty = Pty::spawn(&[HEAPSTEP]);
    pty.wait_for("click one of these");
    pty.press("speed 9\rquiz on\rinsert 1 2\r");
    pty.wait_for("Which node swaps with 2");
    assert_ne!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn ctrl_z_gives_the_shell_back_and_fg_redraws() {
    let mut pty =
        Pty::spawn(&["sh", "-mc", "(\"$0\" tour && true); echo stopped; read -r _; fg", HEAPSTEP]);
    pty.wait_for("tour.heap");
    pty.press("\x1a");
    pty.wait_for("stopped");
    assert!(pty.is_given_back());
    pty.press("\r");
    pty.wait_for("line 0/");
    pty.press(PAGE_DOWN);
    pty.wait_for("keeps one promise");
    pty.press("\x03");
    assert!(pty.finish().success() && pty.is_given_back());
}

#[test]
fn ctrl_z_without_a_shell_is_no_hang() {
    let mut pty = Pty::spawn(&[HEAPSTEP, "tour"]);
    pty.wait_for("tour.heap");
    pty.press("\x1a ");
    pty.wait_for("keeps one promise");
}

#[test]
fn the_process_ends_when_its_window_closes() {
    // Only a controlling terminal sends SIGHUP.
    for is_controlling in [true, false] {
        let window = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(HEAPSTEP);
        command.set_controlling_tty(is_controlling);
        let mut child = window.slave.spawn_command(command).unwrap();
        let mut drawn = BufReader::new(window.master.try_clone_reader().unwrap()).split(b' ');
        assert!(drawn.any(|word| word.unwrap().ends_with(b"comparison")));
        drop((drawn, window));
        let mut waits = (0..3000).map(|_| std::thread::sleep(Duration::from_millis(20)));
        let has_ended = waits.any(|()| child.try_wait().unwrap().is_some());
        assert!(has_ended || child.kill().is_err(), "controlling: {is_controlling}");
    }
}

#[test]
fn typed_work_is_recovered_after_quitting_or_a_kill_and_every_draft_is_kept_until_it_is_saved_or_discarded()
 {
    let state = tempfile::tempdir().unwrap();
    let variable = format!("XDG_STATE_HOME={}", state.path().display());
    for key in 1..=7 {
        let mut pty = Pty::spawn(&["env", &variable, HEAPSTEP]);
        pty.wait_for("click one of these");
        pty.press(&format!("insert 40 50\rinsert 6{key}\r"));
        pty.wait_for("line 2/2");
        if key == 7 {
            signal("KILL", pty.child.process_id().unwrap());
        } else {
            pty.press("\x03");
            pty.wait_for("`heapstep --recover` reopens it");
        }
        pty.finish();
    }
    let heapstep = |arguments: &[&str], input: &str| {
        let mut command = assert_cmd::Command::new(HEAPSTEP);
        let output =
            command.env("XDG_STATE_HOME", state.path()).current_dir(&state).args(arguments);
        let output = output.write_stdin(input).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let ids =
        || heapstep(&["--drafts"], "").lines().map(|line| line[..6].to_owned()).collect::<Vec<_>>();
    assert!(heapstep(&["--drafts"], "").starts_with(&format!(
        "{}        just now    2 lines  insert 40 50 … insert 67\n",
        ids()[0]
    )));
    let mut pty = Pty::spawn(&["env", &variable, HEAPSTEP, "--recover"]);
    pty.wait_for("67✓│ 40 │ 50 │");
    pty.wait_for("You have 6 other drafts");
    pty.press("\x03");
    pty.finish();

    let before = ids();
    assert_eq!(before.len(), 7);
    heapstep(&["--linear", "--recover", &before[6]], "save first\n");
    let saved = std::fs::read_to_string(state.path().join("first.heap")).unwrap();
    assert_eq!((&*saved, &ids()[..]), ("insert 40 50\ninsert 61\n", &before[..6]));
    assert!(
        heapstep(&["--discard", &before[0], "nothing"], "").contains("there is no draft nothing")
    );
    assert_eq!(heapstep(&["--discard", &before[0], &before[1]], ""), "Discarded 2 drafts.\n");
    assert_eq!(ids(), before[2..6]);
    assert_eq!(heapstep(&["--discard", "all"], ""), "Discarded 4 drafts.\n");
    assert_eq!(heapstep(&["--drafts"], ""), "There is no unsaved work.\n");
}

#[test]
fn a_state_folder_that_cannot_be_written_does_not_stop_the_lecture() {
    let mut pty = Pty::spawn(&["env", "XDG_STATE_HOME=/dev/null", HEAPSTEP]);
    pty.wait_for("click one of these");
    pty.press("load 40 50\rquit\r");
    pty.wait_for("could not be kept");
    assert!(pty.finish().success());
}

#[test]
fn option_left_goes_back_a_line_and_the_wheel_and_no_color_are_overruled() {
    let mut pty = Pty::spawn(&["env", "NO_COLOR=1", HEAPSTEP, "tour", "--theme", "dark"]);
    pty.wait_for("line 0/17");
    for (keys, sign) in
        [("\x1b[F", "line 17/17"), ("\x1bb", "line 16/17"), ("\x1b\x1b[D", "line 15/17")]
    {
        pty.press(keys);
        pty.wait_for(sign);
    }
    assert_eq!(pty.screen().cell(0, 1).unwrap().bgcolor(), vt100::Color::Idx(237));
    pty.press("\x03");
    pty.finish();
    let written = String::from_utf8_lossy(&pty.written);
    assert!(written.rfind("?1007l").unwrap() < written.rfind("?1007r").unwrap());
}
