use std::fs;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::{any_line, seeded};

#[test]
fn a_typed_command_plays_by_itself_until_a_key_takes_over() {
    let mut class = Classroom::at(80, 24).typed("insert 20 50 30");
    class.sees("step 1/9").wait(900).sees("step 2/9").wait(900).sees("step 3/9");
    class.press(KeyCode::Left).wait(9000).sees("step 2/9");
    class
        .press(KeyCode::F(5))
        .wait(900)
        .sees("step 4/9")
        .press(KeyCode::Esc)
        .wait(9000)
        .sees("step 4/9");
    assert_eq!(class.request, None);
}

#[test]
fn a_script_waits_and_steps_by_step_line_and_end() {
    let mut class = Classroom::at(80, 24).opening("# Title\ninsert 1 2\n\npop\nprint");
    class.wait(9000).sees("line 0/5").sees("Title");
    class
        .press(KeyCode::Char(' '))
        .sees("line 2/5 step 1/6")
        .press(KeyCode::Enter)
        .sees("line 2/5 step 6/6");
    class.press(KeyCode::Enter).sees("line 4/5 step 3/3").sees("output: 2");
    class.hold(Modifier::Ctrl, KeyCode::Left).sees("line 2/5 step 6/6");
    class.press(KeyCode::End).sees("output: 2 [1]").press(KeyCode::Home).sees("line 0/5");
    class.write("ins").press(KeyCode::PageDown).sees("line 2/5 step 1/6").sees("> ins");
}

#[test]
fn end_stops_at_a_line_that_fails_and_the_script_can_go_on() {
    let mut class = Classroom::at(80, 24).opening("insert 1\ndelete @5\ninsert 2");
    class.press(KeyCode::End).sees("there is no node @5").sees("(line 2)").press(KeyCode::End);
    assert_eq!(class.array(), "2 1");
}

#[test]
fn an_error_points_at_the_word_and_keeps_what_was_typed() {
    let mut class = Classroom::at(80, 24).typed("load 1").typed("insert 5 2O");
    class.sees("the letter O where a zero may be meant");
    assert_eq!([class.row(22), class.row(23)], ["            ▼▼", " > insert 5 2O"]);
    class.press(KeyCode::Backspace).enter("0").press(KeyCode::End);
    assert_eq!(class.array(), "20 1 5");
}

#[test]
fn the_prompt_completes_hints_and_remembers() {
    let mut class = Classroom::at(80, 24).typed("load 1");
    class
        .write("upd")
        .press(KeyCode::Tab)
        .sees("> update")
        .sees("update NODE KEY changes a key")
        .press(KeyCode::Esc);
    class.write("si").press(KeyCode::Tab).sees("size siftup siftdown").press(KeyCode::Esc);
    class.write("new like py").press(KeyCode::Tab).sees("> new like python");
    class.press(KeyCode::Up).sees("> load 1").press(KeyCode::Down).sees("> new like python");
    class
        .hold(Modifier::Ctrl, KeyCode::Char('u'))
        .write("open sift-d")
        .press(KeyCode::Tab)
        .press(KeyCode::Enter)
        .sees("sift-down.heap");
}

#[test]
fn a_detour_is_marked_and_resume_ends_it() {
    let mut class = Classroom::at(80, 24).opening("insert 1 2 3\npop");
    let before = class.step(4).screen();
    class.enter("insert 95").sees("DETOUR").press(KeyCode::End);
    assert_eq!(class.array(), "95 3 2 1");
    assert_eq!(class.enter("resume").screen(), before);
}

#[test]
fn the_picker_opens_a_sample_and_undo_brings_the_old_work_back() {
    let mut class = Classroom::at(80, 24).typed("load 4 2").typed("samples");
    class.press(KeyCode::Down).press(KeyCode::Enter).sees("array-as-tree.heap");
    class.enter("open ties").enter("undo").sees("array-as-tree.heap").enter("undo");
    assert_eq!(class.array(), "4 2");
}

#[test]
fn a_paste_of_lines_runs_and_a_bad_one_changes_nothing() {
    let mut class = Classroom::at(80, 24);
    class.paste("Demo\rnew min\r\ninsert 3 −1\n").sees("skipped `Demo`").press(KeyCode::End);
    class.paste("pop\npop x").sees("paste:2:5").press(KeyCode::Esc);
    assert_eq!(class.array(), "-1 3");
    class.write("load ").paste("5\n2,5\n").press(KeyCode::Enter);
    assert_eq!(class.array(), "5 2.5");
    class.paste("say \x1b[2J\n").sees("> say ␛[2J");
}

#[test]
fn a_paste_onto_a_typed_queue_does_not_drain_it() {
    let mut class = Classroom::at(80, 24).typed("2").typed("ENTER a 3 1");
    class.press(KeyCode::End).paste("ENTER b 4 2\nSERVED").press(KeyCode::End);
    assert_eq!(class.array(), "a 3 1");
}

#[test]
fn only_the_quitting_keys_quit() {
    let control = |class: &mut Classroom, c| class.hold(Modifier::Ctrl, KeyCode::Char(c)).request;
    let mut class = Classroom::at(80, 24);
    assert_eq!(
        [class.press(KeyCode::Esc).request, control(&mut class, 'd')],
        [None, Some(SystemRequest::Quit)]
    );
    assert_eq!(
        [control(class.write("a"), 'd'), control(&mut class, 'c')],
        [None, Some(SystemRequest::Quit)]
    );
    assert_eq!(class.press(KeyCode::Esc).enter("exit").request, Some(SystemRequest::Quit));
}

#[test]
fn the_view_moves_around_a_large_heap() {
    let mut class =
        Classroom::at(80, 24).typed("random 500 seed 1").typed("size").typed("look @400");
    class
        .sees("Parent of @400: 400 / 2 = 200")
        .hold(Modifier::Shift, KeyCode::Up)
        .hold(Modifier::Shift, KeyCode::Right);
    let key = class.array().split(' ').nth(200).unwrap().to_owned();
    assert_eq!(
        class.sees("Parent of @201").screen().replace(' ', "").matches(&format!("▸{key}◂")).count(),
        2
    );
}

#[test]
fn save_asks_before_replacing_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (save, file) = (
        format!("save {}/my lesson", folder.path().display()),
        folder.path().join("my lesson.heap"),
    );
    let mut class = Classroom::at(200, 24).typed("insert 1").typed(&save).typed("pop");
    class
        .enter(&save)
        .sees("Replace it?")
        .enter("n")
        .enter(&save)
        .press(KeyCode::Esc)
        .enter("y")
        .press(KeyCode::Esc);
    assert_eq!(fs::read_to_string(&file).unwrap(), "insert 1\n");
    class.enter(&save).enter("y").sees("Wrote");
    assert_eq!(fs::read_to_string(&file).unwrap(), "insert 1\npop\n");
    class.enter(&format!("{save}/nowhere")).sees("cannot write");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn reload_keeps_the_place_and_a_broken_file_costs_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "load 5 3\ninsert 9").unwrap();
    let mut class = Classroom::at(80, 24).typed(&format!("open {}", file.path().display()));
    class.step(3).sees("line 2/2 step 2/4");
    fs::write(&file, "say New.\nload 6 3\ninsert 9").unwrap();
    class.enter("reload").sees("line 3/3 step 2/4").sees("[ 6]");
    fs::write(&file, "insert (").unwrap();
    class.enter("reload").sees("never closed").press(KeyCode::Esc).sees("line 3/3 step 2/4");
}

#[test]
fn export_draws_the_step_on_view_and_stays_there() {
    let folder = tempfile::tempdir().unwrap();
    let mut class = Classroom::at(200, 24).typed("load 5").typed("insert 9");
    for name in ["a.svg", "a.md"] {
        class
            .step_to_next_swap()
            .enter(&format!("export {}/{name}", folder.path().display()))
            .sees("Wrote")
            .sees("step 3/4");
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().contains("«9», «5»"));
        class.press(KeyCode::PageUp);
    }
}

#[test]
fn typed_work_is_kept_until_it_is_saved_or_undone() {
    let folder = tempfile::tempdir().unwrap();
    let drafts = |class: &Classroom| class.host.drafts.borrow().values().join("|");
    let mut class = Classroom::at(200, 24).typed("insert 1 2");
    class.paste("pop\nsize").enter("open tour").enter("insert 7");
    assert!(
        drafts(&class).starts_with("insert 1 2\npop\nsize\n|insert 7\n# Start here"),
        "{}",
        drafts(&class)
    );
    class.enter("undo").enter("undo").press(KeyCode::End);
    assert!(
        drafts(&class) == "insert 1 2\npop\nsize\n" && class.app.lesson.exit_message().is_some()
    );
    class.enter(&format!("save {}/a", folder.path().display()));
    assert_eq!((drafts(&class), class.app.lesson.exit_message()), (String::new(), None));
}

#[test]
fn long_work_shows_progress_and_can_be_stopped_and_other_keys_wait_for_it() {
    for (modifier, stop) in [(Modifier::Bare, KeyCode::Esc), (Modifier::Ctrl, KeyCode::Char('c'))] {
        let mut class = Classroom::at(80, 24).opening("random 900 seed 1\npop 899");
        class.host.tick.set(std::time::Duration::from_millis(1));
        class
            .press(KeyCode::End)
            .sees("Working: command 1 of 2")
            .hold(modifier, stop)
            .sees("Stopped here");
        assert_eq!((class.request, class.app.lesson.time_until_redraw()), (None, None));
        class.press(KeyCode::End).enter("size");
        assert!((0..99).any(|_| class.wait(0).says("size: the heap holds 1 item.")));
    }
}

#[test]
fn other_notations_can_be_typed_and_plain_keys_play_and_look() {
    let mut class =
        Classroom::at(80, 24).typed("heappush(h, 5)").typed("heappush(h, 3); heappush(h, 4)");
    class.press(KeyCode::End).sees("min-heap · like python");
    assert_eq!((class.array().as_str(), class.app.lesson.timeline().lines().len()), ("3 5 4", 4));
    class
        .enter("push(12, 3)")
        .sees("`push 3:12` if the second is the priority")
        .press(KeyCode::Esc);
    class.enter("insert 12").press(KeyCode::Home).write("=").sees("pause");
    class.press(KeyCode::End).write("^^_>").sees("Parent of @2");
}

fn any_input() -> impl Strategy<Value = Vec<UiEvent>> {
    use KeyCode::{
        Backspace, Char, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up,
    };
    const KEYS: &[KeyCode] = &[
        PageDown,
        PageDown,
        PageDown,
        PageUp,
        Enter,
        Home,
        End,
        Left,
        Right,
        Up,
        Down,
        Tab,
        Esc,
        Backspace,
        F(1),
        F(2),
        F(3),
        F(5),
        F(7),
        Char('優'),
        Char('\u{9b}'),
        Char(' '),
    ];
    const LINES: &[&str] = &[
        "undo",
        "resume",
        "practice build 1 2 3 4",
        "practice sort 2 1 3",
        "practice insert 1 2",
        "@1 @2",
        "@3",
        "done",
        "hint",
        "look @2",
        "samples",
        "open ties",
        "cost pop",
    ];
    let typed = |line: String| {
        [Esc, Esc]
            .into_iter()
            .chain(line.chars().map(Char))
            .chain([Enter])
            .skip(line.len() % 3)
            .map(|key| UiEvent::Input(Input::Key(Modifier::Bare, key)))
            .collect()
    };
    let click = |(column, row)| vec![UiEvent::Click { column, row }];
    prop_oneof![
        6 => (select(KEYS), select(&[Modifier::Bare, Modifier::Bare, Modifier::Shift, Modifier::Ctrl][..])).prop_map(|(key, held)| vec![UiEvent::Input(Input::Key(held, key))]),
        3 => any_line().prop_map(typed),
        2 => select(LINES).prop_map(String::from).prop_map(typed),
        1 => (0..90_u16, 0..26_u16).prop_map(click),
        1 => "(insert 4\n|say |優|\x1b|\u{9b}|\r){0,4}".prop_map(|text| vec![UiEvent::Input(Input::Paste(text))]),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    /// The screen's buffer drops control characters, so it is the lesson that is searched for them.
    #[test]
    fn no_input_panics_or_lets_a_control_character_in(
        inputs in prop::collection::vec((any_input(), prop::option::weighted(0.1, (0..140_u16, 0..40_u16))), 0..50),
    ) {
        let mut class = Classroom::at(80, 24);
        for (events, size) in inputs {
            size.map(|(columns, rows)| class.resize(columns, rows));
            for event in &events {
                class.app.handle(event);
            }
            let lesson = &class.wait(300).app.lesson;
            let lines = lesson.timeline().lines().iter().map(|line| &*line.text);
            let message = lesson.message().map(|message| message.sentence.to_string());
for text in lines.chain(message.as_deref()).chain([lesson.prompt().text()]) {
                prop_assert!(!text.contains(char::is_control), "{text:?}");
            }
        }
    }
}
