//! Graphs and code trees on the screen.

use itertools::Itertools;

use super::*;
use crate::testing::{Towns, towns};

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
        let bare = picture.replace(' ', "");
        assert!(('A'..='H').all(|name| bare.contains(&format!("({name})"))), "{picture}");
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

impl Classroom {
    /// The column of the rule at the board's left.
    fn board_rule(&self) -> usize {
        self.app.screen(&self.app.lesson.scene()).panels[1].x.into()
    }

    fn board(&self) -> Vec<String> {
        let row = |row| self.cells(row).skip(self.board_rule() + 1).map(Cell::symbol).collect();
        (3..self.buffer().area.height - 5).map(row).collect()
    }

    /// The first place in the board that shows the text.
    fn spot_in_board(&self, text: &str) -> (usize, u16) {
        let spot = self.spots(text).into_iter().find(|spot| spot.0 > self.board_rule());
        spot.unwrap_or_else(|| panic!("no {text} on\n{}", self.screen()))
    }

    fn click_in_board(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.spot_in_board(text);
        self.send(&UiEvent::Click { column: column.try_into().unwrap(), row })
    }
}

#[test]
fn ten_towns_and_twelve_roads_are_drawn_with_their_distances() {
    for seed in 0..20 {
        let Towns { names, roads, script } = towns(seed);
        // Bellman and Ford's algorithm.
        let mut distances = [[0].as_slice(), &[9999; 9]].concat();
        for &(a, b, miles) in roads.iter().cycle().take(10 * roads.len()) {
            distances[a] = distances[a].min(distances[b] + miles);
            distances[b] = distances[b].min(distances[a] + miles);
        }
        let mut class = Classroom::at(80, 24).opening(&script);
        class.step(1);
        let places = names.iter().map(|name| class.spot_in_board(name)).collect_vec();
        let board = class.board().join("\n");
        assert!(roads.iter().all(|road| board.contains(&road.2.to_string())), "{board}");
        class.press(KeyCode::End).wait(5000);
        for ((name, distance), place @ (column, row)) in names.iter().zip(distances).zip(places) {
            assert_eq!(class.spot_in_board(name), place, "{}", class.screen());
            let under = class.cells(row + 1).skip(column - 1).take(name.len() + 2);
            let under = under.map(Cell::symbol).collect::<String>();
            assert!(under.contains(&format!("{distance}✓")), "{name}\n{}", class.screen());
        }
    }
}

#[test]
fn a_heap_of_towns_is_whole_beside_their_map() {
    let script = format!("pace sift\n{}", towns(1).script);
    let mut class = Classroom::at(80, 24).opening(&script);
    insta::assert_snapshot!(class.step(12).wait(5000).screen());
}

#[test]
fn a_list_says_why_it_is_no_picture() {
    let chain = (1..13).map(|at| format!("v{at} v{} 1\n", at + 1)).join("");
    let all_pairs = ('A'..='G').tuple_combinations().map(|(a, b)| format!("{a} {b} 1\n")).join("");
    for (edges, reason) in [
        (chain.as_str(), "it has more than 12 vertices"),
        (&all_pairs, "it has more than 20 edges"),
        ("A B 1\nB B 2\n", "an edge leads from B to itself"),
        ("A B 1\nA B 2\nB A 3\n", "more than two edges join"),
    ] {
        Classroom::at(80, 24).opening(&format!("graph\n{edges}end")).step(1).sees(reason);
    }
    let mut class = Classroom::at(80, 16).opening(&towns(0).script);
    class.step(1).sees("Not drawn: it needs a larger window.");
    assert!(!class.resize(80, 24).says("Not drawn"));
    let symbols = (1..=33).map(|nth| format!("{nth}:s{nth}")).join(" ");
    let mut class = Classroom::at(100, 24).opening(&format!("huffman {symbols}"));
    class.step(1).sees("there are more than 32 symbols");
}

#[test]
fn no_column_of_a_table_or_a_list_moves_during_a_search() {
    let drawn = "Start Longer 1000\nStart B 2\nB Longer 900\nB C 1\nC Longer 1\n";
    for (edges, heading) in [(drawn.into(), "dist "), (format!("{drawn}C C 1\n"), "vertex ")] {
        let script = format!("pace sift\ngraph\n{edges}end\ndijkstra Start");
        let mut class = Classroom::at(100, 24).opening(&script);
        let mut layouts = Vec::new();
        class.step(2);
        while !class.step(1).wait(5000).app.lesson.timeline().at_end() {
            let board = class.board();
            let row = board.iter().find(|row| row.contains(heading)).unwrap();
            let starts = row.chars().tuple_windows().positions(|(a, b)| a == ' ' && b != ' ');
            layouts.push(starts.collect_vec());
        }
        assert!(layouts.len() > 10 && layouts.iter().all_equal(), "{layouts:?}");
    }
}

#[test]
fn a_tick_in_a_search_is_only_for_a_settled_vertex() {
    let mut class = Classroom::at(80, 24).opening("pace sift\ngraph\nS A 7\nend\ndijkstra S");
    let screens = class.stops();
    let inserted = screens.iter().find(|screen| screen.contains("insert 7:A")).unwrap();
    assert!(inserted.contains("S✓") && !inserted.contains("A✓"), "{inserted}");
}

#[test]
fn a_click_on_a_vertex_answers_for_its_entry_in_the_heap() {
    for queueing in ["", "lazy"] {
        let edges = "Sale Avon 7\nSale Bath 2\nBath Avon 3\nBath Deal 4\n";
        let script = format!("pace line\ngraph\n{edges}end\nask\ndijkstra Sale {queueing}");
        let mut class = Classroom::at(80, 30).opening(&script);
        class.step(2).wait(5000).click_in_board("Avon");
        class.sees("Answer yes or no.");
        for (wrong, right) in [("Avon", "Bath"), ("Deal", "Avon")] {
            for _ in 0..2 {
                class.enter("yes").step(1).wait(5000);
            }
            class.sees("Which vertex leaves the heap next?").click_in_board("Sale");
            class.sees("That vertex is not in the heap.").click_in_board(wrong);
            class.sees("the smallest key leaves first").click_in_board(right);
            class.sees(&format!("Right: {right} is the nearest")).step(1).wait(5000);
        }
    }
}

#[test]
fn a_click_on_a_code_tree_answers_too() {
    let mut class = Classroom::at(80, 24).opening("pace line\nask\nhuffman 61:a 47:b 59:c");
    class.step(1).wait(5000).sees("Which item leaves the heap next?");
    class.click_in_board("59").sees("the lightest leaves first");
    class.click_in_board("47").sees("Right");
}

#[test]
fn leaves_start_in_the_order_given_and_travel_to_their_join() {
    let script = "pace sift\nhuffman 77:a 12:b 66:c 88:d 11:e";
    let mut class = Classroom::at(80, 24).opening(script).before("becomes 0");
    let weights = ["77", "12", "66", "88", "11"];
    let start = weights.map(|weight| class.spot_in_board(weight));
    assert!(start.is_sorted() && start.iter().map(|spot| spot.1).all_equal(), "{start:?}");

    // The trees that are joined have left the heap, so they are on the screen only once.
    let look = |class: &Classroom| ["11", "12", "«23»"].map(|text| class.spots(text).pop());
    let frames = class.film(KeyCode::PageDown, look);
    let [Some(left), Some(right), Some(join)] = frames[frames.len() - 1] else {
        panic!("{frames:?}")
    };
    assert!(left.0 < right.0 && left.1 == right.1 && join.1 < left.1, "{frames:?}");
    assert_eq!(frames[0], [Some(start[4]), Some(start[1]), None]);
    assert!(frames.iter().all(|frame| frame[..2].iter().all(Option::is_some)), "{frames:?}");
    let way = frames.iter().filter_map(|frame| frame[1]).dedup().collect_vec();
    assert!(way.len() > 8 && way.is_sorted(), "{way:?}");

    let back = class.film(KeyCode::PageUp, look);
    assert_eq!(back[back.len() - 1], frames[0]);
    assert!(back.iter().filter_map(|frame| frame[1]).dedup().count() > 8, "{back:?}");
}

#[test]
fn a_pop_says_that_another_key_takes_the_root() {
    let mut class = Classroom::at(80, 24).opening("pace sift\nload 9 7 5\npop\npop");
    let screens = class.stops().join("\n");
    assert!(
        screens.contains("pop: 9 comes out. Then 5 takes the empty root and sinks to @2."),
        "{screens}"
    );
    assert!(
        screens.contains("pop: 7 comes out. Then 5 takes the empty root and stays there."),
        "{screens}"
    );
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
