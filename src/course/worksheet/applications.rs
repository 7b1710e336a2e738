//! Questions on Dijkstra's and Prim's algorithms and Huffman codes. No answer depends on the kind of heap.

use std::rc::Rc;

use itertools::Itertools;

use super::question::{QuizAnswer, SheetQuestion, Slips, WIDTH};
use crate::common::direction::Direction;
use crate::common::graph::{Edge, Graph};
use crate::common::random::Random;
use crate::common::settings::Settings;
use crate::common::symbols::Symbols;
use crate::course::export::document::Block;
use crate::course::export::figure::Figure;
use crate::engine::algorithms;
use crate::engine::application::{Problem, Progress, Run};
use crate::engine::{Companion, Setup};
use crate::scene;
use crate::script::{Queueing, Search};

/// A run of Dijkstra's, Prim's or Huffman's algorithm with more events than this is too long to work by hand.
pub const MOST_EVENTS: usize = 60;
/// How many extra runs of the algorithm, on similar random data, supply a quiz question's wrong answers.
const RIVALS: usize = 11;

const VERTICES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];
/// The edges of a grid of two rows of three vertices. A random diagonal of each square is added to them.
const LADDER: [[usize; 2]; 7] = [[0, 1], [0, 3], [1, 2], [1, 4], [2, 5], [3, 4], [4, 5]];
const DIAGONALS: [[[usize; 2]; 2]; 2] = [[[0, 4], [1, 3]], [[1, 5], [2, 4]]];

fn setup() -> Setup {
    Settings { direction: Direction::Min, ..Settings::default() }.into()
}

/// A Dijkstra question, on a random graph in which the search decreases a key at least once.
pub fn dijkstra(settings: Settings, random: &mut Random) -> SheetQuestion {
    let ends =
        LADDER.into_iter().chain(DIAGONALS.map(|pair| random.pick(&pair))).sorted().collect_vec();
    let runs = std::iter::repeat_with(|| {
        let edge = |&[from, to]: &[usize; 2]| Edge {
            from,
            to,
            weight: (1 + random.below(9)).into(),
            is_directed: false,
        };
        let graph = Graph::new(&VERTICES, ends.iter().map(edge).collect());
        algorithms::search(&graph.into(), Search::Dijkstra(Queueing::Decrease), 0, setup()).0
    });
    let decreases = |run: &Run| run.improvements() >= VERTICES.len();
    among(
        runs.filter(decreases),
        settings,
        "Add each edge to the distance of its settled end, and keep only a way that is strictly shorter.",
    )
}

pub fn huffman(settings: Settings, random: &mut Random) -> SheetQuestion {
    let mut weights = (2..40).map(|weight| (weight, 1)).collect_vec();
    random.shuffle(&mut weights);
    weights.truncate(6);
    let runs = std::iter::repeat_with(|| {
        random.shuffle(&mut weights);
        let symbols = Symbols::new(VERTICES.map(str::to_lowercase).into(), &weights, false);
        algorithms::code(&symbols.expect("small weights cannot overflow").into(), setup()).0
    });
    let advice = "Join the two lightest trees each time, with the lighter on the left as 0.";
    among(runs, settings, advice)
}

/// Makes a question from the algorithm's first run, with the results of the later runs as wrong answers. All
/// the runs have similar random data, so the right answer does not stand out.
fn among(runs: impl Iterator<Item = Run>, settings: Settings, advice: &str) -> SheetQuestion {
    let runs = runs.take(1 + RIVALS).map(Rc::new).collect_vec();
    let wrong = runs[1..].iter().map(|run| QuizAnswer::other(answer(run), advice));
    question(&runs[0], settings).offering(wrong)
}

/// The output of a run of the algorithm, joined into one line.
fn answer(run: &Rc<Run>) -> String {
    let printed = |now| Progress { run: run.clone(), now }.printed();
    let printed = (0..run.events.len()).filter_map(printed).collect_vec();
    printed.iter().flat_map(|text| text.lines()).join("; ")
}

pub fn question(run: &Rc<Run>, settings: Settings) -> SheetQuestion {
    let figure = |companion| {
        Figure::of_board(&scene::application::board(&companion, false, None))
            .named("")
            .tightened(WIDTH)
    };
    let (data, task, given, space) = match &run.problem {
        Problem::Search { graph, search, start, .. } => {
            let start = graph.name(*start);
            let task = match search {
                Search::Dijkstra(_) => format!(
                    "Run Dijkstra's algorithm from {start}. List the vertices as they are settled, each with its distance and the vertex that it is reached from."
                ),
                Search::Prim => format!(
                    "Run Prim's algorithm from {start}. List the edges as they are added, and then their total."
                ),
            };
            let edges = graph.edges().iter().map(|edge| graph.spelling(edge)).join(", ");
            let ties =
                "Equal keys leave in order of name, and only a strictly better way replaces one.";
            (
                format!("{start}: {edges}"),
                format!("{task} {ties}"),
                vec![figure(Companion::Graph(graph.clone()))],
                vec![Block::Lines(3)],
            )
        }
        Problem::Code(code) => {
            let symbols = &code.symbols;
            let weights = symbols
                .names
                .iter()
                .zip(&symbols.weights)
                .map(|(name, &weight)| format!("{name} {}", symbols.spelling(weight)))
                .join(", ");
            let task = format!(
                "Build a Huffman code for the weights {weights}. The first tree popped is the left child and 0, and of equal weights the earlier goes first. Give each code, and the total of weight times bits."
            );
            (weights, task, Vec::new(), vec![Block::Room(150), Block::Lines(1)])
        }
    };
    let end = Progress { run: run.clone(), now: run.events.len() - 1 };
    SheetQuestion {
        given,
        space,
        slips: Slips::OfOtherRuns,
        solved: vec![figure(Companion::Run(end))],
        ..SheetQuestion::new(settings, data, task, answer(run), vec![Block::Text(answer(run))])
    }
}
