//! What the picture shows of a heap, and what a room is spared.

use itertools::Itertools;

use super::{Classroom, TREE};
use crate::lesson::KeyCode;
use crate::ui::Palette;

impl Classroom {
    /// The keys that the mono theme shades in these rows.
    fn shaded(&self) -> Vec<String> {
        let rows = TREE.map(|row| self.row(row)).join(" ");
        rows.split('░')
            .map(str::trim)
            .filter(|text| text.parse::<u32>().is_ok())
            .map(Into::into)
            .sorted()
            .collect()
    }

    fn has_big_type(&self) -> bool {
        self.screen().contains(['▛', '▜', '▙', '▟'])
    }
}

#[test]
fn a_build_shades_the_subtrees_that_are_heaps() {
    let mut class =
        Classroom::at(80, 24).opening("pace sift\nbuild 11 12 13 14 15 16 17").typed("theme mono");
    assert_eq!(class.step(1).shaded(), ["14", "15", "16", "17"]);
    // 13 has sunk and is marked as settled, under 17.
    class.step(1).app.lesson.complete_press();
    assert_eq!(class.wait(700).shaded(), ["14", "15", "16", "17"]);
    class.step(1).app.lesson.complete_press();
    assert_eq!(class.wait(700).shaded(), ["13", "14", "15", "16", "17"]);
}

#[test]
fn view_shows_one_picture_at_any_step() {
    let mut class = Classroom::at(80, 24).opening("load 77 55\nview array\ninsert 66");
    let count =
        |class: &Classroom| (3..19).map(|row| class.row(row).matches("77").count()).sum::<usize>();
    assert_eq!(count(class.step(1)), 2);
    assert!(count(class.step(1)) == 1 && class.says("│ 77 │ 55 │"));
    assert!(count(class.enter("view tree")) == 1 && class.says("╭"));
    assert_eq!(count(class.enter("view both").press(KeyCode::End)), 2);
}

#[test]
fn slot_zero_is_shown_where_it_costs_nothing() {
    assert!(Classroom::at(80, 24).opening("load 9 8").step(1).says("│ — │ 9 │ 8 │"));
    assert!(!Classroom::at(80, 24).opening("new base 0\nload 9 8").step(2).says("—"));
    assert!(!Classroom::at(80, 24).opening("load 11..25").step(1).says("—"));
}

#[test]
fn keys_and_headings_are_big_only_for_a_room() {
    for script in ["load 91 82 73", "new fibonacci\nload 91 82", "slide\nHeaps\n\nof keys\nend"] {
        let mut class = Classroom::at(160, 45).opening(script);
        assert!(!class.press(KeyCode::End).has_big_type(), "{script}");
        assert!(class.enter("present on").press(KeyCode::End).has_big_type(), "{script}");
    }
}

#[test]
fn eight_linked_nodes_are_boxed_and_centred_on_a_projector() {
    for kind in ["leftist", "skew", "binomial", "fibonacci", "pairing"] {
        let mut class = Classroom::at(80, 24)
            .opening(&format!("new {kind} min\nbuild 15 12 18 11 16 13 17 14"));
        class.press(KeyCode::End);
        let rows =
            (3..17).map(|row| class.row(row)).filter(|row| row.contains(['╭', '╰'])).collect_vec();
        let left = rows.iter().map(|row| row.len() - row.trim_start().len()).min().expect(kind);
        let right = rows.iter().map(|row| 80 - row.chars().count()).min().unwrap();
        assert!(left.abs_diff(right) < 16, "{}", class.screen());
    }
}

#[test]
fn a_question_lights_the_nodes_that_it_names() {
    let mut class = Classroom::at(80, 24).opening("new leftist min\nload 4(11 6(15 -))\nask\npop");
    let mut asked = 0;
    while !class.step(1).app.lesson.timeline().at_end() {
        if class.says("Which goes on top") {
            let lit = class.lit(3..17, Palette::Dark.theme().compare);
            class.sees(&format!("Which goes on top, {}?", lit.join(" or ")));
            asked += 1;
        }
    }
    assert!(asked > 0);
}

#[test]
fn a_low_note_leaves_the_tree_boxed_and_the_array_whole() {
    let note = "note\nsift-down(i)\n\nc = the larger child\nif A[c] > A[i]:\n    swap them\nend";
    let mut class =
        Classroom::at(80, 24).opening(&format!("load 91 82 73 64 55 46 37 28 19 10\n{note}"));
    class
        .step(2)
        .sees("│ 91 │ 82 │ 73 │ 64 │ 55 │ 46 │ 37 │ 28 │ 19 │ 10 │")
        .sees("┤ 91 ├")
        .sees("swap them");
}

#[test]
fn one_long_label_puts_every_label_below_its_key() {
    assert!(Classroom::at(80, 24).opening("load 9:a 8:b").step(1).says("9:a"));
    assert!(!Classroom::at(80, 24).opening("load 9:a 8:bread").step(1).says("9:a"));
}

#[test]
fn a_room_sees_no_script_and_panes_ignore_a_note() {
    let script = "load 9 8\ninsert 4242";
    assert!(Classroom::at(120, 36).opening(script).step(1).says("4242"));
    assert!(!Classroom::at(120, 36).opening(script).typed("present on").step(1).says("4242"));
    let mut class =
        Classroom::at(160, 45).opening("load 9\nnote\nshort\nend\nnote off\ninsert 4242");
    assert!((0..2).all(|_| !class.step(1).says("4242")));
}

#[test]
fn output_that_described_the_heap_leaves_when_the_heap_changes() {
    let mut class = Classroom::at(80, 24).opening("pace line\nload 9 8 7\nprint\npop\npop");
    class.step(2).sees("output: [9, 8, 7]");
    assert!(!class.step(1).says("[9, 8, 7]"));
    assert_eq!(class.press(KeyCode::End).row(22).trim(), "output: 9  8");
}

#[test]
fn ask_before_check_hides_the_verdict_until_it_is_answered() {
    for pace in ["step", "line"] {
        let mut class =
            Classroom::at(80, 24).opening(&format!("pace {pace}\nload 1 2\nask\ncheck\ninsert 3"));
        assert!(!class.step(2).sees("Is this a heap?").says("✗"));
        assert!(!class.enter("yes").says("invalid"));
        class.enter("no").sees("✓ Right").sees("invalid");
        assert!(class.step(1).app.lesson.question().is_none());
    }
    let mut class = Classroom::at(80, 24).typed("load 2 1").typed("ask").typed("check");
    class.wait(5000).sees("Is this a heap?").enter("yes").sees("✓ Right");
    class
        .enter("ask")
        .enter("check 9(- 3)")
        .sees("Is 9(- 3) a heap?")
        .enter("no")
        .sees("no max-heap");
}

#[test]
fn a_tree_that_the_class_is_to_judge_is_drawn_in_place_of_the_heap() {
    let script = "load 777 555\nask\ncheck 91(- 33)\nask\ncheck 64(12 -)";
    let mut class = Classroom::at(80, 24).opening(script);
    assert!(class.step(2).sees("Is 91(- 33) a heap?").says("│ 33 │") && !class.says("│777"));
    class.enter("no").wait(5000).step(1).sees("Is 64(12 -) a heap?");
    assert!(class.says("│ 12 │") && !class.says("│ 33 │"));
}

#[test]
fn where_tells_what_is_ruled_out_from_what_is_left() {
    let mut class = Classroom::at(80, 24).opening("where 3 of 15\nwhere 9 of 1023");
    assert!(class.step(1).says("✗@15") && !class.says("{"));
    assert!(class.step(1).says("✗@15") && class.says("✗ @1"), "{}", class.screen());
    class.step(1).sees("{ @7}").sees("output: 2 to 7").press(KeyCode::End).sees("output: 2 to 511");
}

#[test]
fn a_clickers_b_is_typed_only_where_it_could_begin_an_answer() {
    for (keys, typed) in [("5 4", ""), ("bat ant", "b")] {
        let mut class =
            Classroom::at(80, 24).opening(&format!("present on\nload {keys}\nask\nsiftdown @1"));
        class.step(2).sees("Which node").write("b");
        assert_eq!(class.app.lesson.prompt().text(), typed);
    }
}

#[test]
fn the_first_screen_plays_on_space_and_takes_clicks() {
    let mut class = Classroom::at(80, 24);
    class.sees("Press Space to play insert 20 50 30 40 90").write(" ");
    (0..30).for_each(|_| _ = class.wait(900));
    assert_eq!(class.array(), "90 50 30 20 40");

    Classroom::at(80, 24).click(3..19, "practice pop").sees("Make every swap yourself");
    Classroom::at(80, 24).click(3..19, "heapsort").sees("heapsort.heap");
    let mut class = Classroom::at(80, 24);
    class.click(3..19, "samples").click(1..23, "sift-down").sees("sift-down.heap");
    class.click(23..24, "next").sees("step 1/1").click(23..24, "back").sees("to begin");
    class.click(23..24, "help").sees("Keys").click(23..24, "close").sees("to begin");
}

#[test]
fn a_samples_name_opens_it_unless_it_is_a_command() {
    Classroom::at(80, 24).typed("median").sees("median.heap");
    Classroom::at(80, 24).typed("load 1 2").typed("heapsort").sees("line 2/2");
}
