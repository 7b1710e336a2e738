//! What a lecturer with a clicker relies on.

use insta::assert_snapshot;

use super::*;
use crate::scene::Mark;

const SORT: &str = "load 4 1 3 2 16 9 10 14 8 7\nsort";

fn paced(pace: &str) -> Classroom {
    Classroom::at(80, 24).opening(&format!("pace {pace}\n{SORT}"))
}

#[test]
fn a_pace_shortens_a_sort_and_page_up_returns_to_each_stop() {
    for (pace, most) in [("swap", 36), ("sift", 18), ("line", 2)] {
        let mut class = paced(pace);
        let stops = class.stops();
        assert!(stops.len() <= most, "{pace}: {}", stops.len());
        for stop in stops.iter().rev().skip(1) {
            assert_eq!(&class.press(KeyCode::PageUp).wait(900).screen(), stop, "{pace}");
        }
    }
}

#[test]
fn the_swaps_between_two_stops_are_each_lit() {
    let mut class = paced("line");
    class.step(1).press(KeyCode::PageDown);
    let mut lit = Vec::new();
    while !class.app.lesson.timeline().at_end() {
        if class.wait(5).screen().contains('«') {
            lit.push(class.app.lesson.timeline().cursor().step_number());
        }
    }
    lit.dedup();
    class.sees(&format!("{} swaps", lit.len()));
}

#[test]
fn a_question_stops_any_pace() {
    let mut class = Classroom::at(80, 24).opening("pace line\nload 9 7 8\nask\ninsert 10\nprint");
    class.step(2).wait(900).wait(900).sees("Which node swaps with 10");
}

#[test]
fn a_caption_comes_with_its_heap_and_old_output_leaves() {
    let mut class = Classroom::at(80, 24).opening("load 777\npeek\nsay Now two.\nload 51 42");
    class.step(2).sees("output: 777").step(1).sees("Now two.").sees("51 │ 42");
    assert!(!class.says("777"));
    assert!(!class.press(KeyCode::PageUp).sees("output: 777").says("Now two."));
}

#[test]
fn a_locked_prompt_takes_arrows_answers_and_one_line_after_a_colon() {
    let mut class = Classroom::at(80, 24).opening("present on\nload 5\nload 6\nask\ninsert 9");
    class.write("b.").press(KeyCode::Down).press(KeyCode::Down).press(KeyCode::Up);
    assert_eq!((class.array().as_str(), class.app.lesson.prompt().text()), ("5", ""));
    class.step(2).sees("Which node").enter("6").sees("✓ Right").press(KeyCode::End);
    class.enter(":insert 1").press(KeyCode::End).enter("insert 2");
    assert_eq!(class.array(), "9 6 1");
}

#[test]
fn a_highlight_is_in_tree_and_array_with_or_without_colour_until_a_new_heap() {
    for (marked, keys) in [
        ("70 @3", "70 80"),
        ("level 2", "30 60 50"),
        ("leaves", "30 60 50"),
        ("parents", "90 70 80"),
        ("subtree 80", "80 50"),
        ("path 60", "90 70 60"),
    ] {
        for palette in [Palette::Dark, Palette::Mono] {
            let mut class = Classroom::at(80, 24).typed("load 90 70 80 30 60 50");
            class.app.appearance.palette = palette;
            class.enter(&format!("highlight {marked}")).enter("size");
            let lit = |class: &Classroom, rows| {
                class.lit(rows, palette.theme().marking(Mark::Highlight)).join(" ")
            };
            assert_eq!([lit(&class, TREE), lit(&class, ARRAY)], [keys; 2], "{marked}");
            assert_eq!(lit(class.enter("load 90 70 80 30 60 50"), TREE), "");
        }
    }
}

#[test]
fn a_long_slide_scrolls_before_the_lesson_goes_on() {
    let lines = (1..=40).map(|nth| format!("  # line {nth}; pop")).join("\n");
    let mut class = Classroom::at(80, 24).opening(&format!("load 1\nslide\n{lines}\nend\nload 77"));
    assert!(!class.step(2).sees("# line 1; pop").sees("more").says("line 40"));
    class.step(1).sees("# line 40; pop").step(1).sees("77");
}

#[test]
fn a_note_can_be_typed_and_stays_until_it_is_taken_off() {
    let mut class =
        Classroom::at(80, 24).typed("note").typed("a -- b").typed("end").typed("load 5");
    assert!(!class.sees("a -- b").enter("note off").says("a -- b"));
}

#[test]
fn two_heaps_of_seven_fit() {
    let script = "new max as low\nload 47 35 41 12 20 33 18\nnew min as high\n\
                  load 50 62 55 71 68 90\nmove low high";
    let mut class = Classroom::at(80, 24).opening(script);
    assert_snapshot!(class.press(KeyCode::End).press(KeyCode::PageUp).screen());
}

#[test]
fn a_lessons_first_screen_says_nothing_that_its_lines_have_yet_to_settle() {
    let class = Classroom::at(80, 24).opening("# Melding\npresent on\nnew leftist\ninsert 1");
    assert!(class.says("Melding") && !class.says("max-heap") && !class.says("commands"));
    assert!(Classroom::at(80, 24).opening("new leftist\ninsert 1").says("2 commands."));
}

#[test]
fn heaps_that_are_compared_show_their_own_work_and_no_sum() {
    let mut class = Classroom::at(80, 24).opening("new as a\nnew as b\nuse a b\ninsert 1 2");
    let screen = class.press(KeyCode::End).screen();
    assert_eq!(screen.matches("1 compare · 1 swap").count(), 2, "{screen}");
    assert!(!screen.contains("2 compares") && !screen.contains("0 compares"), "{screen}");
}

#[test]
fn the_arrow_of_a_copy_points_at_the_slot_that_is_written() {
    for (array, points_right) in [("[5,5]", true), ("[3,3]", false)] {
        let step = format!(r#"{{"line":1,"text":"copy","array":{array},"size":2}}"#);
        let script = format!("code\ncopy\nend\nload 5 3\nran pop\n{step}\nend");
        let screen = Classroom::at(80, 24).opening(&script).press(KeyCode::End).screen();
        let row = screen.lines().find(|row| row.contains('▲')).unwrap();
        assert_eq!(row.contains('╰') || row.contains('└'), points_right, "{screen}");
    }
}
