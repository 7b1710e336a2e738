//! Correcting a line, saving the lesson, and following its file.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::Classroom;
use crate::lesson::{KeyCode, Modifier};
use crate::testing::output;

/// A class with a file of its own.
struct Desk {
    class: Classroom,
    file: PathBuf,
    folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { class: Classroom::at(100, 24), file: folder.path().join("a.heap"), folder }
    }

    fn opening(text: &str) -> Self {
        let mut desk = Self::new();
        fs::write(&desk.file, text).unwrap();
        desk.class.enter(&format!("open {}", desk.file.display()));
        desk
    }

    fn typing(lines: &[&str]) -> Self {
        let mut desk = Self::new();
        for line in lines {
            desk.class.enter(line);
        }
        desk.class.press(KeyCode::End);
        desk
    }

    fn saved(&mut self) -> String {
        let path = self.folder.path().join("saved.heap");
        _ = fs::remove_file(&path);
        self.class.enter(&format!("save {}", path.display()));
        fs::read_to_string(path).unwrap()
    }

    /// Writes the file as an editor would, and lets two polls pass.
    fn rewrite(&mut self, text: &str) -> &mut Classroom {
        fs::write(&self.file, text).unwrap();
        assert!(!self.class.app.lesson.poll_file(), "it may be half written");
        assert!(self.class.app.lesson.poll_file() && !self.class.app.lesson.poll_file());
        self.class.wait(0)
    }
}

#[test]
fn a_typed_line_is_corrected_in_the_prompt_and_what_follows_runs_again() {
    let mut desk = Desk::typing(&["insert 611 # typo", "insert 70 20", "pop"]);
    let class = desk.class.enter("edit 1").sees("> insert 611 # typo").sees("Editing line 1.");
    class.hold(Modifier::Ctrl, KeyCode::Char('u')).sees("Enter removes the line");
    class.enter("insert 61 # right").sees("Line 1 is now").sees("line 3/3").sees("output: 70");
    assert_eq!(class.array(), "61 20");
    assert_eq!(class.host.drafts.borrow()[&0], "insert 61 # right\ninsert 70 20\npop\n");

    class.enter("edit").sees("> pop").press(KeyCode::Esc).sees("line 3/3");
    class.enter("edit 2").hold(Modifier::Ctrl, KeyCode::Char('u')).press(KeyCode::Enter);
    class.sees("Removed line 2.").sees("line 2/2");
    class.enter("undo").sees("Took back the edit of line 2.").enter("undo");
    assert_eq!(desk.saved(), "insert 611 # typo\ninsert 70 20\npop\n");
    desk.class.enter("undo").sees("Took back `pop`");
}

#[test]
fn an_edit_returns_to_the_same_step_and_keeps_the_files_own_text() {
    let file = "Week 3\n# why\nbuild 9 5 4\nslide\n  Helo\nend\nrandom 2\nq.push(10); // up\npop\n";
    let mut desk = Desk::opening(file);
    let class =
        desk.class.press(KeyCode::End).hold(Modifier::Ctrl, KeyCode::Left).press(KeyCode::PageUp);
    let (place, keys) = (class.app.lesson.timeline().place(), class.array());
    class.enter("edit 5 Hello").enter("edit 2 # because").enter("edit 1 Week 4");
    assert_eq!((class.app.lesson.timeline().place(), class.array()), (place, keys));
    class.enter("edit 7 \"\"").sees("line 7/8").enter("edit 4 size").sees("line 5/6");
    assert_eq!(desk.saved(), "Week 4\n# because\nbuild 9 5 4\nsize\nq.push(10); // up\npop\n");
}

#[test]
fn a_bad_edit_changes_nothing_and_a_later_line_that_fails_is_kept() {
    for mut desk in
        [Desk::typing(&["insert 5 7", "delete 7"]), Desk::opening("insert 5 7\ndelete 7\n")]
    {
        for (line, error) in [
            ("edit 1 insert 5 2O", "2O"),
            ("edit 2 delete 8", "8"),
            ("edit 1 undo", "only at the prompt"),
            ("edit 3", "there is no line 3; the last is 2"),
            ("edit x", "expected a line number"),
        ] {
            desk.class.enter(line).sees("▼").sees(error).press(KeyCode::Esc);
        }
        assert_eq!(desk.saved(), "insert 5 7\ndelete 7\n");
        desk.class.enter("edit 1 insert 5 6").sees("Line 2 fails").sees("`edit 2` corrects it");
        assert_eq!(desk.saved(), "insert 5 6\n# delete 7\n");
        desk.class.sees("1 line that failed is kept as a comment.").enter("edit 2 delete 6");
        assert_eq!(desk.saved(), "insert 5 6\ndelete 6\n");
    }
}

#[test]
fn a_detour_keeps_its_place_when_the_file_is_edited_under_it() {
    let mut desk = Desk::opening("insert 1\ninsert 2\ninsert 3\ninsert 4\n");
    let class = desk.class.press(KeyCode::Enter).press(KeyCode::Enter).enter("insert 9");
    class.press(KeyCode::End).enter("edit 1 insert 0; insert 1").enter("edit 4 insert 5");
    assert_eq!(
        desk.saved(),
        "# insert 0; insert 1\ninsert 0\ninsert 1\ninsert 2\ninsert 9\n# insert 3\n# insert 5\n"
    );
    desk.class
        .sees("2 lines that a detour set aside")
        .enter("resume")
        .sees("line 2/4")
        .press(KeyCode::End);
    assert_eq!(desk.class.array(), "5 3 1 0 2");
}

#[test]
fn a_file_with_errors_opens_at_the_first_and_offers_it() {
    let mut desk = Desk::opening("insert 5\ninsert 2O\npop\nopo\n");
    let class =
        desk.class.sees("line 2/4").sees("> insert 2O").sees("One later line has an error too.");
    class.press(KeyCode::Backspace).enter("0").sees("Line 4 fails").enter("edit 4 pop");
    class.press(KeyCode::End).sees("output: 20 5");
}

#[test]
fn a_file_of_edges_opens_ready_to_be_searched() {
    let mut desk = Desk::opening("from,to,km\nS,A,7\n");
    desk.class.enter("dijkstra S").press(KeyCode::End).sees("A 7 via S");
}

#[test]
fn save_writes_the_whole_lesson_and_its_first_lines_are_no_titles() {
    assert_eq!(Desk::opening("insert 1\nprint").saved(), "insert 1\nprint");
    for (lines, printed) in [
        (&["Offer 3", "Offer 9", "print"][..], "[9, 3]"),
        (&["meld pear fig", "Pace swap", "print"], "[pear, fig]"),
        (&["counts"], "0 compares, 0 swaps"),
        (&["isEmpty()", "Offer 1", "getSize()"], "true\n1"),
    ] {
        let mut desk = Desk::typing(lines);
        desk.class.press(KeyCode::Home);
        assert_eq!(output(desk.saved()), printed);
    }
}

#[test]
fn the_open_file_is_followed_but_never_over_typed_work() {
    let mut desk = Desk::opening("insert 1\npop\npop\nsize\n");
    desk.class.press(KeyCode::Enter).press(KeyCode::Enter).press(KeyCode::Enter).sees("line 3/4");
    desk.rewrite("# New\ninsert 1 2\npeek\npop\nsize\n").sees("Reloaded").sees("line 4/5");
    desk.rewrite("insert 1 2\nslide\nHalf")
        .sees("Not reloaded")
        .sees("a.heap:2:1")
        .sees("line 4/5");
    desk.rewrite("").sees("has no commands").sees("line 4/5").enter("insert 8");
    desk.rewrite("insert 3\n").sees("what you typed is not saved").sees("DETOUR");
    desk.class.enter(&format!("save {}", desk.file.display())).enter("y");
    assert!(!desk.class.app.lesson.poll_file() && !desk.class.app.lesson.poll_file());
    desk.rewrite("insert 4\n").sees("Reloaded").enter("undo").sees("DETOUR");
}
