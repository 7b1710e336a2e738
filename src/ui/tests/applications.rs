//! Graphs and code trees on the screen.

use itertools::Itertools;

use super::*;

const EIGHT: &str = "graph\nA B 4\nA H 8\nB C 8\nB H 11\nC D 7\nC F 4\nD E 9\nD F 14\nE F 10\nF G 2\nG H 1\nC G 6\nend\n";

#[test]
fn eight_vertices_and_twelve_edges_fit_a_projector() {
    let mut screen = Classroom::at(80, 24).opening(&format!("pace sift\n{EIGHT}dijkstra A"));
    insta::assert_snapshot!(screen.step(22).wait(5000).screen());
}

#[test]
fn code_trees_grow_beside_the_heap() {
    let mut screen =
        Classroom::at(80, 24).opening("pace sift\nhuffman 45:a 13:b 12:c 16:d 9:e 5:f");
    insta::assert_snapshot!(screen.step(18).wait(5000).screen());
}

/// Each is twelve of the edges of a grid with diagonals, so it can be drawn without a crossing.
#[test]
fn flat_graphs_are_drawn_with_no_crossing() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10 {
        let mut names = ('A'..='H').collect_vec();
        random.shuffle(&mut names);
        let rungs = (0..4).map(|at| (at, at + 4));
        let squares = (0..3).flat_map(|at| {
            [
                (at, at + 1),
                (at + 4, at + 5),
                if random.bool() { (at, at + 5) } else { (at + 1, at + 4) },
            ]
        });
        let mut edges = rungs.chain(squares).collect_vec();
        edges.remove(random.usize(..edges.len()));
        let lines = edges
            .iter()
            .zip(10..)
            .map(|(&(a, b), weight)| format!("{} {} {weight}\n", names[a], names[b]))
            .join("");
        let picture = Classroom::at(80, 24).opening(&format!("graph\n{lines}end")).step(1).screen();
        assert!(('A'..='H').all(|name| picture.contains(&format!("( {name} )"))), "{picture}");
        assert!((10..22).all(|weight| picture.contains(&weight.to_string())), "{picture}");
        assert!(!picture.contains("─│─") && !picture.contains('┼'), "{picture}");
    }
}

#[test]
fn a_graph_too_large_to_draw_is_a_list_that_follows_the_search() {
    let lines = (1..100).map(|at| format!("{at} {} 2\n", at + 1)).join("");
    let mut screen =
        Classroom::at(80, 24).opening(&format!("pace sift\ngraph\n{lines}end\ndijkstra 70"));
    screen.step(4).wait(5000).sees("vertex dist via edges").sees("69(2) 71(2)");
}

#[test]
fn a_pop_says_that_another_key_takes_the_root() {
    let mut class = Classroom::at(80, 24).opening("pace sift\nload 9 7 5\npop\npop");
    let screens = class.stops().join("\n");
    assert!(screens.contains("pop: 5 takes the empty root and sinks to @2."), "{screens}");
    assert!(screens.contains("pop: 5 takes the empty root and stays there."), "{screens}");
}

#[test]
fn the_class_predicts_the_search_and_not_the_sifts() {
    let mut screen = Classroom::at(80, 24)
        .opening("pace line\ngraph\nS A 7\nS B 2\nB A 3\nend\nask\ndijkstra S");
    screen.step(2).wait(5000).sees("Does the edge from S to A, of weight 7, improve A's key?");
    screen.enter("no").sees("Not quite").enter("yes").sees("Right").step(1).wait(5000);
    screen.enter("y").step(1).wait(5000).sees("Which vertex leaves the heap next?");
    screen.enter("A").sees("the smallest key leaves first").enter("B").sees("B is the nearest");
}

#[test]
fn a_listing_that_a_graph_hides_says_so() {
    Classroom::at(80, 24)
        .opening(EIGHT)
        .step(1)
        .enter("code java")
        .sees("once nothing else stands");
}

#[test]
fn three_queues_stand_side_by_side_with_their_counts() {
    let script = "new unsorted as u\nnew sorted as s\nnew as h\nuse u s h\ninsert 5 3 8 1\npop";
    insta::assert_snapshot!(
        Classroom::at(80, 24).opening(script).press(KeyCode::End).wait(5000).screen()
    );
}

#[test]
fn show_puts_a_figure_on_each_node() {
    let shown = |line| Classroom::at(80, 24).typed("load 9:a 8:b 6:c 7:d").typed(line).screen();
    for (line, wanted) in [
        ("show height", ["h=2", "h=1", "h=0", "h=0"]),
        ("show depth", ["d=0", "d=1", "d=1", "d=2"]),
        ("show size", ["n=4", "n=2", "n=1", "n=1"]),
    ] {
        let screen = shown(line);
        let figures = screen.match_indices(&wanted[0][..2]).map(|(at, _)| &screen[at..at + 3]);
        assert_eq!(figures.take(4).collect_vec(), wanted, "{screen}");
    }
}

#[test]
fn the_positions_follow_the_swaps() {
    let mut class = Classroom::at(80, 24).typed("load 9:a 8:b 6:c 7:d").typed("show positions");
    class.sees("a→1 b→2 c→3 d→4");
    class.typed("update d 10").press(KeyCode::End).wait(5000).sees("a→2 b→4 c→3 d→1");
}

#[test]
fn the_lessons_on_what_heaps_are_for_are_short() {
    for name in ["dijkstra", "prim", "huffman", "why-heaps"] {
        let text = crate::script::samples::Sample::named(name).unwrap().text;
        let presses = Classroom::at(80, 24).opening(text).stops().len();
        assert!(text.lines().count() <= 25 && presses <= 40, "{name}: {presses}");
    }
}
