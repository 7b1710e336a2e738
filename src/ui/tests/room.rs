//! Who gets the room on a small screen, and what stays still.

use std::collections::HashMap;

use super::*;
use crate::script::samples;

const TWO_LEFTIST: &str = "new leftist as a\nload 3(10(21 14(23 -)) 8(17(26 -) -))\n\
                           new leftist as b\nload 6(12(18 24(33 -)) 7(37 19))\nuse a\n";

impl Classroom {
    /// Calls `check` at each step from here to the end.
    fn at_every_step(&mut self, mut check: impl FnMut(&Self)) {
        while self.app.lesson.timeline_mut().forward() {
            check(self.wait(0));
        }
    }

    /// The rows of the stage at 80×24.
    fn picture(&self) -> String {
        (3..19).map(|row| self.row(row)).join("\n")
    }

    fn hides_nodes(&self) -> bool {
        let is_count =
            |word: &str| word.strip_prefix('+').is_some_and(|it| it.parse::<u32>().is_ok());
        self.picture().split([' ', '\n', '╌']).any(is_count)
            || self.says("path: ") && !self.says("right path: ")
    }
}

#[test]
fn a_meld_of_sixteen_nodes_hides_none_beside_the_heap_that_it_empties() {
    let filled =
        |kind| format!("new {kind} as a\nbuild 1..8\nnew {kind} as b\nbuild 11..18\nuse a\n");
    let kinds = ["skew", "pairing", "binomial", "fibonacci", "binary"].map(filled);
    for script in kinds.iter().map(String::as_str).chain([TWO_LEFTIST]) {
        let mut class = Classroom::at(80, 24).opening(&format!("{script}meld b\npop"));
        class.at_every_step(|class| {
            assert!(!class.hides_nodes(), "{}", class.screen());
            let is_melded = class.app.lesson.heap().store.len() > 8;
            assert!(!is_melded || class.row(3).ends_with("b: empty"), "{}", class.screen());
        });
    }
}

#[test]
fn an_idle_heap_folds_only_while_the_one_at_work_needs_its_room() {
    let script = "new as small\nload 7 5\nnew as large\nload 1..31\nuse small\nmove large small";
    let mut class = Classroom::at(80, 24).opening(script);
    let mut tops = Vec::new();
    class
        .at_every_step(|class| tops.push((class.app.lesson.timeline().place().line, class.row(3))));
    let top = |line| &tops.iter().rfind(|top| top.0 == line).unwrap().1;
    assert!(top(4).ends_with("small: 2 items, 7 on top"), "{tops:?}");
    for (line, top) in tops.iter().filter(|top| top.0 >= 5) {
        assert!(
            top.contains("small  max-heap") && top.contains("large  max-heap"),
            "{line}: {top}"
        );
    }
}

#[test]
fn folded_heaps_that_would_touch_the_title_get_a_row_of_their_own() {
    let idle =
        ["first", "second", "third"].map(|name| format!("new as {name}\nload 77\n")).concat();
    let mut class = Classroom::at(80, 24).opening(&format!("{idle}new as last\nload 1..15"));
    class.press(KeyCode::End);
    assert_eq!(class.row(3).matches(": 1 item, 77 on top").count(), 3, "{}", class.screen());
    assert!(class.row(4).contains("▸ last") && !class.hides_nodes(), "{}", class.screen());
}

#[test]
fn heaps_that_a_lesson_compares_stay_in_view() {
    for sample in samples::all().filter(|sample| ["median", "why-heaps"].contains(&sample.name)) {
        Classroom::at(80, 24).opening(sample.text).at_every_step(|class| {
            let is_folded =
                class.picture().contains(": empty") || class.picture().contains(" item");
            assert!(
                !is_folded || class.app.lesson.timeline().caption().is_none(),
                "{}",
                class.screen()
            );
        });
    }
}

#[test]
fn a_fibonacci_heap_of_thirty_is_whole_through_its_first_pop() {
    for last in [18, 25, 30] {
        let script = format!("new fibonacci\ninsert 1..{last}\npop\ndecrease-key 17 0\npop");
        let mut class = Classroom::at(80, 24).opening(&script);
        class.at_every_step(|class| assert!(!class.hides_nodes(), "{}", class.screen()));
    }
}

#[test]
fn a_subtree_is_shown_under_its_root_though_other_roots_have_no_room() {
    let roots = (100..250).join(" ");
    let script = format!("new fibonacci\nload 1 2 3 4 5 6 7 8 9 10(20(30(40(50)))) {roots}");
    let picture = Classroom::at(80, 24).opening(&script).step(2).picture();
    assert!(picture.contains(" 50") && picture.contains(" +"), "{picture}");
}

#[test]
fn a_note_leaves_every_index_and_slot_0() {
    for (len, columns, rows) in itertools::iproduct!([3, 7, 10, 13], [12, 20, 30, 40], [2, 15]) {
        let note = vec!["n".repeat(columns); rows].join("\n");
        let keys = (0..len).map(|nth| 99 - nth).join(" ");
        let mut class = Classroom::at(80, 24).opening(&format!("load {keys}\nnote\n{note}\nend"));
        let picture = class.press(KeyCode::End).wait(900).sees("nnn").picture();
        let numbers = picture.split(|c: char| !c.is_ascii_digit()).counts();
        for index in 0..=len {
            let times = numbers.get(&*index.to_string());
            assert_eq!(times, Some(&if index == 0 { 1 } else { 2 }), "{index} in\n{picture}");
        }
    }
}

#[test]
fn a_listing_keeps_its_pane_and_a_function_keeps_its_rows() {
    let body = (1..=12).map(|nth| format!("  step{nth}()\n")).join("");
    let lit = [2, 13, 7, 16, 27, 3].map(|line| format!("code line {line}\n")).concat();
    let own = format!("load 1..9\ncode\nf():\n{body}g():\n{body}  done()\nend\n{lit}");
    let work = "insert 99\npop\ndelete 4\nupdate 5 77\nreplace 0\nheapify\nsort";
    let built_in =
        itertools::iproduct!(["python", "java", "c++", "clrs", "pseudo"], ["max", "min base 0"])
            .map(|(language, order)| format!("new {order}\nbuild 1..9\ncode {language}\n{work}"));
    let forests = ["leftist", "pairing", "binomial", "fibonacci"]
        .map(|kind| format!("new {kind}\ninsert 1..5\ncode pseudo\ninsert 9\npop\nupdate 5 0"));
    for script in built_in.chain(forests).chain([own]) {
        let (mut panes, mut tops) = (Vec::new(), HashMap::new());
        Classroom::at(80, 24).opening(&script).at_every_step(|class| {
            let scene = class.app.lesson.scene();
            let Some(code) = scene.code() else { return };
            let pane = class.app.screen(&scene).panels[1];
            panes.push(pane);
            let top: String = class.row(pane.y).chars().skip(usize::from(pane.x) + 2).collect();
            let first = tops.entry((code.lines.clone(), code.function)).or_insert(top.clone());
            assert_eq!(*first, top, "{script}\n{}", class.screen());
        });
        panes.dedup();
        assert_eq!(panes.len(), 1, "{script}\n{panes:?}");
    }
}

#[test]
fn the_last_row_has_all_that_matters_in_64_columns() {
    for (lines, row) in [
        ("insert 1", "> Space next ← back Enter line = play ? help"),
        ("insert 1;present on", "presenting arrows step : prompt ? help Ctrl-C quit"),
        ("practice pop seed 1", "> NODE NODE done hint stop PageDown show me"),
    ] {
        let mut class = Classroom::at(64, 24);
        lines.split(';').for_each(|line| _ = class.enter(line).wait(2000));
        assert_eq!(class.row(23).split_whitespace().join(" "), row);
    }
    for sample in samples::all() {
        let mut class = Classroom::at(64, 24).opening(sample.text);
        for _ in 0..12 {
            let row = class.step(1).row(23);
            let hints = crate::lesson::hints(&class.app.lesson);
            assert!(hints.iter().all(|hint| hint.is_extra || row.contains(hint.input)), "{row}");
        }
    }
}
