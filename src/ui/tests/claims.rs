//! What is written beside a picture is true of that picture.

use super::*;
use crate::scene::Mark;

/// The first screen of a lesson that has these words.
#[track_caller]
fn at(script: &str, words: &str) -> Classroom {
    let mut class = Classroom::at(80, 24).opening(script);
    while !class.says(words) {
        assert!(!class.app.lesson.timeline().at_end(), "no {words:?} in {script}");
        class.press(KeyCode::PageDown).app.lesson.complete_press();
        class.wait(900);
    }
    class
}

#[test]
fn no_sum_leads_to_a_child_that_is_not_there() {
    at("load 1 5\nsiftdown @1", "its only child").sees("Only child of @1: 2 × 1 = 2 ");
    at("new arity 4\nload 1 5 6 7\nsiftdown @1", "compare the children")
        .sees("4 × 1 - 2 = 2 up to 4 × 1 = 4");
}

#[test]
fn a_pop_of_one_press_names_the_key_that_comes_out() {
    at("pace sift\nhuffman 21:a 4:b 9:c", "4:b comes out. Then 9:c takes the empty root");
    at("pace sift\nnew unsorted\nload 7 9 1\npop", "9 comes out, and the last item, 1, takes");
}

#[test]
fn heaps_that_are_compared_show_no_sum_when_a_press_takes_a_sift() {
    let class = at("pace sift\nnew as a\nnew as b\nuse a b\ninsert 1 2", "(b): 2 rises");
    assert!(!class.says("2 compares"), "{}", class.screen());
}

#[test]
fn the_word_for_a_pair_leaves_the_sorted_brace_whole() {
    let stops = Classroom::at(80, 24).opening("build 31 64 17 85 42 9 73 56\nsort").stops();
    let rows = stops.iter().flat_map(|stop| stop.lines());
    let crowded = rows.filter(|row| row.contains(" compare ") && row.contains('╌')).collect_vec();
    assert!(crowded.len() > 5);
    for row in crowded {
        assert!(row.contains("╰╌") && row.contains(" sorted"), "{row}");
    }
}

#[test]
fn a_variable_is_not_cut_down_to_the_name_of_another() {
    let sample = |name| crate::script::samples::Sample::named(name).unwrap().text;
    assert!(!at(sample("clrs"), "77 stays at @5").screen().contains("i,l "));
    assert_eq!(at(sample("sedgewick"), "its parent P").screen().matches("═k═").count(), 1);
}

#[test]
fn no_listing_stands_beside_an_exam_question() {
    let script = "code clrs\nload 9 5\ninsert 7\nsay Where?\nwhere 2";
    assert!(at(script, "7 stays").says("RISE"));
    assert!(!at(script, "Where?").says("RISE") && !at(script, "Every other node").says("RISE"));
}

#[test]
fn a_caption_above_a_judges_header_comes_with_its_queue() {
    assert!(!at("say Hello.\nGET", "Hello.").sees("Message queue").says("max-heap"));
}

#[test]
fn the_lines_under_a_forest_are_of_the_trees_on_view() {
    at("new leftist\nload 1(5 2(9 7))\npop", "7 lost").sees("right path: 2 merging with: 5 and 7");
    assert!(!at("new pairing\nload 1(5 2 3)\npop", "1 comes out").says("The root has"));
    at("new binomial\nload 1(2)", "The size is 2").sees("So it is a single tree.");
}

#[test]
fn a_question_about_an_edge_lights_its_two_ends_and_no_other_vertex() {
    let class = at("graph\nS A 7\nS B 2\nend\nask\ndijkstra S", "from S to B, of weight 2");
    let scene = class.app.lesson.scene();
    let vertices = &scene.board().unwrap().diagram.as_ref().unwrap().vertices;
    let marks = vertices.iter().map(|vertex| (vertex.name.as_str(), vertex.mark)).collect_vec();
    assert_eq!(marks, [("A", Mark::Plain), ("B", Mark::Compare), ("S", Mark::Swap)]);
}
