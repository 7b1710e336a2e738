//! Work is never lost: whatever was accepted is in a file or a draft, and whatever is saved runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use tempfile::TempDir;

use super::keys::KeyAction;
use super::{Input, KeyCode, Lesson, LessonOptions, Modifier};
use crate::cli::run::{Detail, Status};
use crate::host::system::{StateFolder, System};
use crate::script::Source;
use crate::testing::{run_with, seeded};

/// A teacher with one folder of lessons and one of drafts. Each line that is written, here or in an
/// editor, holds a number of its own, by which it can be looked for.
struct Desk {
    folder: TempDir,
    lesson: Lesson,
    numbers: std::ops::RangeFrom<usize>,
    /// The numbers that have been accepted, and that the teacher has not taken back.
    owed: Vec<String>,
}

#[derive(Clone, Debug)]
enum Act {
    /// Each `N` in the lines stands for a new number.
    Type(&'static str),
    Press(KeyAction),
    Edit(usize, &'static str),
    /// A file's name, and the answer to any question about it.
    Save(&'static str, &'static str),
    AppendInEditor,
    /// The editor saves while the question about replacing the file stands.
    SaveDuringEdit,
    Reload,
    Restart {
        recovers: bool,
    },
}

fn any_act() -> impl Strategy<Value = Act> {
    let typed = select(&[
        "insert N",
        "say N",
        "insert N oops(",
        "pop",
        "slide\nN\nend",
        "graph\nA B N\nB C x\nC D N\nend",
        "graph\nA B N",
        "note",
        "end",
    ]);
    let edits = select(&["insert N", "\"\"", "end", "slide", "graph", "E F N", "say N"]);
    let keys = select(&[KeyAction::Back, KeyAction::Start, KeyAction::Finish, KeyAction::Dismiss]);
    prop_oneof![
        6 => typed.prop_map(Act::Type),
        2 => keys.prop_map(Act::Press),
        3 => (1..9_usize, edits).prop_map(|(line, text)| Act::Edit(line, text)),
        3 => (select(&["a", "b"]), select(&["y", "n"])).prop_map(|(name, it)| Act::Save(name, it)),
        2 => Just(Act::AppendInEditor),
        1 => Just(Act::SaveDuringEdit),
        1 => Just(Act::Reload),
        2 => any::<bool>().prop_map(|recovers| Act::Restart { recovers }),
    ]
}

fn drafts_in(folder: &Path) -> StateFolder {
    StateFolder::at(Some(folder.join("drafts")))
}

fn start_in(folder: &Path) -> Lesson {
    Lesson::new(Rc::new(System::new(drafts_in(folder), true)), LessonOptions::default())
}

fn texts_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| fs::read_to_string(entry.path()).ok()).collect()
}

impl Desk {
    fn new(script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let lesson = start_in(folder.path());
        let mut desk = Self { folder, lesson, numbers: 7001.., owed: Vec::new() };
        fs::write(desk.path("a"), script).unwrap();
        desk.enter(&format!("open {}", desk.path("a").display()));
        desk.lesson.act(KeyAction::Finish);
        desk.lesson.settle();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name).with_extension("heap")
    }

    /// True if the line is accepted.
    fn enter(&mut self, line: &str) -> bool {
        let (_, is_refused) = self.lesson.enter(line.into());
        self.lesson.settle();
        !is_refused
    }

    fn write(&mut self, line: &str) {
        let number = self.numbers.next().unwrap().to_string();
        let block = |desk: &Self| desk.lesson.prompt().block().map(|it| it.closed_by("end"));
        let before = block(self).unwrap_or_default();
        if self.enter(&line.replace('N', &number)) {
            self.owed.extend(line.contains('N').then_some(number));
        } else if let Some(after) = block(self) {
            // The `end` may refuse one earlier line, which goes back into the prompt.
            assert!(after.lines().count() + 1 >= before.lines().count());
            let refused = before.lines().filter(|line| !after.lines().any(|kept| kept == *line));
            self.give_up(&refused.collect::<String>());
        }
    }

    fn reply(&self) -> String {
        self.lesson.message().map(|it| it.sentence.to_string()).unwrap_or_default()
    }

    fn append_in_editor(&mut self) {
        let (old, number) = (fs::read_to_string(self.path("a")).unwrap(), self.numbers.next());
        fs::write(self.path("a"), format!("{old}say {}\n", number.unwrap())).unwrap();
        self.owed.extend(number.map(|number| number.to_string()));
    }

    /// Does something by which the teacher gives up what this text holds.
    fn give_up(&mut self, text: &str) {
        self.owed.retain(|number| !text.contains(number));
    }

    fn save(&mut self, name: &str, answer: &str, is_edited_meanwhile: bool) {
        let path = self.path(name);
        let old = fs::read_to_string(&path).unwrap_or_default();
        let is_its_own = self.lesson.timeline().path() == Some(&path);
        self.enter(&format!("save {}", path.display()));
        // To say yes to replacing some other lesson's file is to give that up.
        let is_recovered = self.lesson.timeline().name() == Some("recovered");
        if self.reply().contains("exists") && answer == "y" && !is_its_own && !is_recovered {
            self.give_up(&old);
        }
        if is_edited_meanwhile && is_its_own {
            self.append_in_editor();
        }
        while self.lesson.prompt().is_confirming() {
            self.enter(answer);
        }
    }

    fn act(&mut self, act: &Act) {
        let block = self.lesson.prompt().block().map(|block| block.closed_by("end"));
        match *act {
            Act::Type(lines) => lines.lines().for_each(|line| self.write(line)),
            Act::Press(key) => {
                self.give_up(&block.filter(|_| key == KeyAction::Dismiss).unwrap_or_default());
                self.lesson.act(key);
            }
            Act::AppendInEditor => {
                self.append_in_editor();
                self.lesson.follow_file();
            }
            Act::Restart { recovers } => {
                self.lesson = start_in(self.folder.path());
                match drafts_in(self.folder.path()).drafts().first().filter(|_| recovers) {
                    Some(draft) => {
                        let text = fs::read_to_string(&draft.path).unwrap();
                        self.lesson.open_source(Source::new("recovered", text), None).unwrap();
                        assert!(self.lesson.take_up_draft(0));
                        fs::remove_file(&draft.path).unwrap();
                        self.lesson.stop_editing();
                    }
                    None => _ = self.enter(&format!("open {}", self.path("a").display())),
                }
            }
            // Inside a block, these would be text.
            _ if block.is_some() => {}
            Act::Edit(line, text) => {
                let before = self.lesson.timeline().to_script(|_| false);
                let replaced = super::editing::EditedLine::numbered(line, self.lesson.timeline());
                self.write(&format!("edit {line} {text}"));
                let (old, after) =
                    (replaced.map(|it| it.text), self.lesson.timeline().to_script(|_| false));
                // An edit gives up its own line, or from a block's first line the whole block.
                let is_opener = old.as_deref().is_ok_and(crate::script::opens_block);
                let gone = before.lines().filter(|line| is_opener && !after.contains(line));
                self.give_up(&(gone.collect::<String>() + &old.unwrap_or_default()));
            }
            Act::Save(name, answer) => self.save(name, answer, false),
            Act::SaveDuringEdit => self.save("a", "y", true),
            Act::Reload => _ = self.enter("reload"),
        }
        self.lesson.settle();
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_was_accepted_can_be_found_and_what_is_saved_runs(acts in prop::collection::vec(any_act(), 1..16)) {
        let mut desk = Desk::new("insert 1 2\nslide\nText\nend\npop\ngraph\nA B 1\nend\n");
        for act in &acts {
            desk.act(act);
            let saved = texts_in(desk.folder.path());
            let all = saved.concat() + &texts_in(&desk.folder.path().join("drafts")).concat();
            for number in &desk.owed {
                prop_assert!(all.contains(number), "{number} is lost at {act:?}");
            }
            for script in saved {
                let (status, _, errors) = run_with(Detail::Output, &script);
                prop_assert!(status == Status::Success, "{script}{errors}");
            }
        }
    }
}

#[test]
fn a_file_that_an_editor_has_changed_is_kept_beside_the_saved_lesson() {
    let mut desk = Desk::new("insert 1\n");
    desk.write("insert N");
    desk.append_in_editor();
    desk.enter(&format!("save {}", desk.path("a").display()));
    assert!(desk.reply().contains("a.heap has changed outside heapstep. Keep both"));
    desk.enter("y");
    let read = |desk: &Desk, name| fs::read_to_string(desk.path(name)).unwrap();
    assert_eq!(
        [read(&desk, "a"), read(&desk, "a-2")],
        ["insert 1\nsay 7002\n", "insert 1\ninsert 7001\n"]
    );
    desk.save("a", "replace", false);
    assert_eq!(read(&desk, "a"), "insert 1\ninsert 7001\n");
}

#[test]
fn a_recovered_draft_does_not_replace_what_an_editor_has_added_since() {
    let mut desk = Desk::new("insert 1\n");
    desk.write("insert N");
    desk.append_in_editor();
    desk.act(&Act::Restart { recovers: true });
    desk.enter(&format!("save {}", desk.path("a").display()));
    assert!(desk.reply().contains("a.heap has lines that this lesson lacks. Keep both"));
}

#[test]
fn an_answer_does_not_stay_in_the_prompt_when_the_file_cannot_be_written() {
    let mut desk = Desk::new("insert 1\n");
    desk.enter(&format!("save {}", desk.path("a").display()));
    fs::remove_file(desk.path("a")).unwrap();
    fs::create_dir(desk.path("a")).unwrap();
    desk.lesson.handle(&Input::Text("y".into()));
    desk.lesson.act(KeyAction::Submit);
    assert!(desk.reply().contains("not a regular file"));
    assert_eq!(desk.lesson.prompt().text(), "");
}

#[test]
fn a_typed_answer_leaves_the_prompt_with_its_question() {
    for input in [Input::Say("y".into()), Input::Key(Modifier::Bare, KeyCode::PageDown)] {
        for question in ["save", "check"] {
            let mut desk = Desk::new("insert 1\nask\n");
            let save = format!("save {}", desk.path("a").display());
            desk.enter(if question == "save" { &save } else { question });
            desk.lesson.handle(&Input::Text("y".into()));
            assert_eq!(desk.lesson.prompt().text(), "y");
            desk.lesson.handle(&input);
            assert_eq!(desk.lesson.prompt().text(), "", "{question} {input:?}");
        }
    }
}

#[test]
fn an_edit_takes_a_block_whole_or_is_refused() {
    let script = "slide\nOne\nend\ninsert 1\ngraph\nA B 1\nB C 2\nend\n";
    for is_typed in [false, true] {
        let mut desk = Desk::new(if is_typed { "" } else { script });
        script.lines().filter(|_| is_typed).for_each(|line| desk.write(line));
        for edit in ["3 \"\"", "3 pop", "2 end", "2 slide", "4 code", "8 C D 3", "6 A B x", "6 end"]
        {
            assert!(!desk.enter(&format!("edit {edit}")), "{edit}");
            assert_eq!(desk.lesson.timeline().to_script(|_| false), script);
        }
        assert!(desk.enter("edit 6 A B 4") && desk.enter("edit 1 \"\""));
        assert_eq!(desk.reply(), "Removed the block at line 1.");
        assert_eq!(
            desk.lesson.timeline().to_script(|_| false),
            "insert 1\ngraph\nA B 4\nB C 2\nend\n"
        );
    }
}

#[test]
fn a_bad_line_of_a_block_costs_only_itself_and_escape_cancels() {
    let whole = "graph\nA B 1\nC D 3\nend\n";
    let mut desk = Desk::new("");
    let accepted = ["graph", "A B 1", "B C x", "C D 3", "end"].map(|line| desk.enter(line));
    assert_eq!(accepted, [true, true, false, true, true]);
    assert_eq!(desk.lesson.timeline().to_script(|_| false), whole);

    // Only the end shows that the first line is no vertex, and it then comes back to be corrected.
    let mut desk = Desk::new("");
    desk.enter("graph");
    desk.lesson.handle(&Input::Paste("Towns\nA B 1\nB C x\nC D 3\nend\n".into()));
    assert!(desk.reply().contains("left out `B C x`"), "{}", desk.reply());
    desk.lesson.handle(&Input::Text("end".into()));
    desk.lesson.act(KeyAction::Submit);
    assert_eq!(desk.lesson.prompt().text(), "Towns");
    assert!(desk.enter("end"));
    assert_eq!(desk.lesson.timeline().to_script(|_| false), whole);

    for opener in ["graph", "slide", "note", "code"] {
        desk.enter(opener);
        desk.enter("A B 2");
        desk.lesson.act(KeyAction::Dismiss);
        assert!(desk.lesson.prompt().block().is_none());
        assert_eq!(texts_in(&desk.folder.path().join("drafts")), [whole]);
    }
}

#[cfg(unix)]
#[test]
fn a_lesson_that_becomes_a_pipe_is_not_read() {
    let mut desk = Desk::new("insert 1\n");
    fs::remove_file(desk.path("a")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(desk.path("a")).status().unwrap().success());
    assert!(desk.lesson.follow_file() && desk.reply().contains("not a regular file"));
    for command in ["reload".into(), format!("open {}", desk.path("a").display())] {
        assert!(!desk.enter(&command) && desk.reply().contains("not a regular file"));
    }
}
