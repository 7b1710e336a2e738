use insta::assert_snapshot;

use super::*;

const ASKED: &str = "load 90 70 80 30 60\nask\ninsert 85\nsay It stopped under 90.\nprint\nexpect [90, 70, 85, 30, 60, 80]\ninsert 1";

#[test]
fn a_question_gives_nothing_away() {
    assert_snapshot!(Classroom::at(124, 24).opening(ASKED).step(2).screen());
}

#[test]
fn a_question_is_answered_by_typing_or_clicking() {
    let mut class = Classroom::at(80, 24).opening(ASKED);
    class
        .step(2)
        .enter("70")
        .sees("85 and 70 are not parent and child")
        .sees("Which node swaps with 85");
    class.click(TREE, "80").sees("Swap 80 with which node?");
    class.click(TREE, "85").sees("✓ Right: 85 is larger than its parent 80, so they swap.");
    class
        .wait(500)
        .click(TREE, "85")
        .click(TREE, "90")
        .sees("You may have confused min and max")
        .enter("done")
        .sees("85 stays at @3");
    class.press(KeyCode::End).press(KeyCode::PageUp).press(KeyCode::PageUp);
    assert!(!class.app.lesson.takes_clicks(), "ask is for one command");
}

#[test]
fn the_clicker_reveals_and_neither_enter_nor_play_skips_a_question() {
    let mut class = Classroom::at(80, 24).opening(ASKED);
    class
        .press(KeyCode::Enter)
        .press(KeyCode::Enter)
        .sees("85 goes to the first free slot")
        .sees("Which node");
    class.press(KeyCode::F(5)).wait(9000).sees("85 goes to the first free slot");
    assert_eq!(class.app.lesson.time_until_redraw(), None);
    class.step(1).sees("so they swap").sees("1 compare · 1 swap");
}

#[test]
fn a_question_on_a_folded_heap_shows_the_children_to_choose_from() {
    let mut class = Classroom::at(80, 24).typed("random 600 seed 1").typed("ask").typed("pop");
    let mut asked = 0;
    while let Some([mover, child]) =
        class.step(1).app.lesson.question().and_then(|question| question.focus())
    {
        let (tree, array) = (TREE.skip(1).map(|row| class.row(row)).join(" "), class.array());
        let mut children = array.split(' ').skip(child).take(if child > mover { 2 } else { 0 });
        assert!(children.all(|key| tree.contains(key)), "{}", class.screen());
        asked += 1;
    }
    assert!(asked > 6);
}

#[test]
fn practice_is_left_only_on_purpose() {
    let mut class = Classroom::at(80, 24).typed("practice pop seed 1").typed("pop");
    class
        .sees("type stop to leave")
        .press(KeyCode::Esc)
        .press(KeyCode::Esc)
        .press(KeyCode::End)
        .sees("practice pop seed 1");
    assert!(!class.enter("stop").app.lesson.takes_clicks());
}

#[test]
fn practice_takes_clicks_and_leaves_the_heap_alone() {
    let mut class = Classroom::at(80, 24).typed("load 1").typed("practice build 11 22 33");
    class
        .click(TREE, "11")
        .click(TREE, "22")
        .sees("You swapped with the wrong child")
        .sees("✗")
        .press(KeyCode::Enter)
        .wait(700);
    let array = (3..19).rfind(|&row| class.row(row).contains("11 │ 22")).unwrap();
    class.click(array..array + 1, "11").click(array..array + 1, "33").sees("✓ Right");
    class.enter("done").sees("Score: 1 of 2 moves right first time").press(KeyCode::Enter);
    assert_eq!((class.app.lesson.takes_clicks(), class.array().as_str()), (false, "1"));
}

#[test]
fn every_sample_can_be_clicked_through_in_under_100_presses_if_it_is_a_lecture() {
    for sample in crate::script::samples::all() {
        let presses = Classroom::at(80, 24).opening(sample.text).stops().len();
        let most = if ["clrs", "sedgewick"].contains(&sample.name) { 99 } else { 250 };
        assert!(presses <= most, "{} takes {presses}", sample.name);
    }
}

#[test]
fn a_mistake_has_a_banner_and_its_counterexample_waits() {
    let mut class = Classroom::at(80, 24).typed("mistake one-swap").typed("counterexample");
    class.wait(9000).sees("Next: insert 4.").press(KeyCode::End);
    assert_snapshot!(class.screen());
    assert!(!class.enter("mistake none").says("MISTAKE"));
}

#[test]
fn two_builds_race_side_by_side() {
    assert_snapshot!(
        Classroom::at(80, 24)
            .typed("compare build 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15")
            .step(40)
            .screen()
    );
}

#[test]
fn costs_are_plotted() {
    assert_snapshot!(Classroom::at(80, 24).typed("cost build").screen());
}

#[test]
fn an_answer_is_one_though_it_spells_a_command_or_comes_early() {
    let mut class = Classroom::at(80, 24).typed("load top exit").typed("ask").typed("insert zoo");
    class.enter("top").sees("✓ Right");
    let mut class = Classroom::at(80, 24).typed("load 9 7 8 1").typed("ask").typed("pop");
    class.sees("9 comes out").enter("8").sees("✓ Right: 1 is smaller than its larger child 8");
    let mut class = Classroom::at(80, 24).typed("practice pop zoo exit done");
    assert_eq!(class.enter("exit").sees("✓ Right").request, None);
}

#[test]
fn a_marker_does_not_take_the_place_of_an_index_in_a_crowded_tree() {
    let script = "code clrs\nload 91 12 68 74 47 33 60 18 52 40\nsiftdown 12";
    let screen = Classroom::at(80, 24).opening(script).press(KeyCode::End).screen();
    assert!(screen.contains("@8   @9  @10"), "{screen}");
    assert_eq!(screen.matches("i,largest").count(), 1, "{screen}");
}

#[test]
fn the_header_names_no_heap_over_a_slide() {
    let mut class = Classroom::at(80, 24).opening("slide\nSmallest first\nend\nnew min\nload 1 2");
    assert!(!class.step(1).sees("Smallest first").says("max-heap"));
    class.step(1).sees("min-heap");
}

#[test]
fn markers_on_one_slot_and_on_its_neighbours_all_show() {
    for view in ["both", "array", "tree"] {
        let script = format!("view {view}\n{}", crate::testing::CROWDED_MARKERS);
        let screen = Classroom::at(80, 24).opening(&script).press(KeyCode::End).screen();
        let picture: String = screen.lines().take(19).collect();
        let is_shown = |name: &str| picture.contains(name);
        assert!(["index", "left,largest", "rightmost"].into_iter().all(is_shown), "{screen}");
    }
}
