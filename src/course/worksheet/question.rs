//! One question, with everything needed to put it on a worksheet, in an answer key or in a quiz.

use super::Topic;
use super::worked::Worked;
use crate::common::item::Item;
use crate::common::settings::Settings;
use crate::course::export::document::Block;
use crate::course::export::figure::{Figure, PAGE_WIDTH};
use crate::engine::Heap;
use crate::engine::timeline::Extent;
use crate::scene::HeapPanel;
use crate::script::View;

/// The width of a figure in CSS pixels, such that two stand side by side on a page.
pub const WIDTH: usize = 372;
/// The fewest nodes in an empty tree to fill in. Larger ones get spare nodes too, to hide the answer's shape.
const BLANK_NODES: usize = 15;

pub struct SheetQuestion {
    pub topic: Option<Topic>,
    pub settings: Settings,
    /// Identifies the question regardless of its wording. The id printed on a sheet is a hash of these strings.
    pub data: String,
    pub task: String,
    /// A paper sheet appends `instruction` to the task, and a quiz appends `choice`.
    pub instruction: &'static str,
    pub choice: &'static str,
    pub given: Vec<Figure>,
    pub blanks: Vec<Figure>,
    /// Blank room for the student's working.
    pub space: Vec<Block>,
    pub solved: Vec<Figure>,
    pub solution: Vec<Block>,
    /// The answer, in one line.
    pub answer: String,
    /// The working that the sheet asks for besides the answer, in one line.
    pub working: String,
    pub slips: Slips,
    /// The script file and line that the question comes from, such as `lesson.heap:4`.
    pub place: String,
}

/// An answer that a quiz may offer.
#[derive(Clone)]
pub struct QuizAnswer {
    pub text: String,
    pub feedback: String,
    /// The number of trees in the answer, or its value if numeric. `GuessOdds` keeps it from being a clue.
    pub count: usize,
    /// Whether the answer results from a specific mistake, which its feedback names.
    pub is_telling: bool,
    /// Whether this wrong answer is always offered. A choice that appeared only when right would be a giveaway.
    pub is_kept: bool,
}

impl QuizAnswer {
    pub fn slip(text: String, feedback: &str) -> Self {
        Self { text, feedback: feedback.into(), count: 0, is_telling: true, is_kept: false }
    }

    pub fn other(text: String, feedback: &str) -> Self {
        Self { is_telling: false, ..Self::slip(text, feedback) }
    }
}

/// Where a quiz gets a question's choices. `Listed` has the right answer and then the wrong ones.
pub enum Slips {
    Listed(Vec<QuizAnswer>),
    /// Wrong answers come from solving this problem with mistakes. They are computed only for a quiz.
    Of(Box<Worked>),
    /// A question on a graph or a Huffman code, which has no wrong answers yet. They come from runs on similar
    /// random data, which can be generated for a topic but not for a script's own data.
    OfOtherRuns,
}

impl SheetQuestion {
    /// A question with no figures, and two ruled lines for the answer.
    pub fn new(
        settings: Settings,
        data: String,
        task: String,
        answer: String,
        solution: Vec<Block>,
    ) -> Self {
        Self {
            topic: None,
            settings,
            data,
            task,
            instruction: "",
            choice: "",
            given: Vec::new(),
            blanks: Vec::new(),
            space: vec![Block::Lines(2)],
            solved: Vec::new(),
            solution,
            slips: Slips::Listed(vec![QuizAnswer::slip(answer.clone(), "")]),
            answer,
            working: String::new(),
            place: String::new(),
        }
    }

    /// Sets the wrong answers that a quiz may offer for this question.
    pub fn offering(self, wrong: impl Iterator<Item = QuizAnswer>) -> Self {
        let all = [QuizAnswer::slip(self.answer.clone(), "")].into_iter().chain(wrong);
        Self { slips: Slips::Listed(all.collect()), ..self }
    }

    pub fn on_sheet(&self) -> Vec<Block> {
        let task = format!("{} {}", self.task, self.instruction);
        self.blocks(task.trim_end(), &self.blanks, &self.space)
    }

    pub fn in_key(&self) -> Vec<Block> {
        self.blocks(&self.task, &self.solved, &self.solution)
    }

    fn blocks(&self, task: &str, beside: &[Figure], under: &[Block]) -> Vec<Block> {
        let figures = [&self.given[..], beside].concat();
        let figures = (!figures.is_empty()).then(|| Block::Figures(figures, String::new()));
        [Block::Text(task.into())].into_iter().chain(figures).chain(under.iter().cloned()).collect()
    }
}

/// A figure of the heap with no operation in progress.
pub fn still(heap: &Heap) -> Figure {
    figure_of(&HeapPanel::still(heap))
}

pub fn figure_of(panel: &HeapPanel<'_>) -> Figure {
    let figure = Figure::new(panel, Extent::default()).named("");
    // A linked heap is drawn without the text that goes under it, which would give away part of the working.
    let figure = if figure.is_array { figure } else { figure.with(View::Tree) };
    let tight = figure.clone().tightened(WIDTH);
    if tight.draw().size.0 <= PAGE_WIDTH { tight } else { figure.within(panel, PAGE_WIDTH) }
        .at_rest()
}

/// A figure of `len` empty nodes for a student to fill in, each wide enough for the keys of the heap `like`.
pub fn blank(like: &Heap, len: usize) -> Figure {
    let heap = Heap::new(like.setup().chosen.into(), vec![Item::from(0); len]);
    let Extent { main, note, .. } = Extent::of(like.store.items(), like.setup());
    let within = |cells: usize| {
        let room = Extent { len, main: main.min(cells), note: note.min(cells) };
        Figure::new(&HeapPanel::still(&heap), room).blank().tightened(WIDTH).at_rest()
    };
    // Narrow the empty nodes until the tree fits the page, since handwriting can be smaller than printed keys.
    let mut narrowing = (1..=main.max(note)).rev().map(within);
    let fitting = narrowing.find(|figure| figure.draw().size.0 <= PAGE_WIDTH);
    fitting.unwrap_or_else(|| within(main.max(note)).with(View::Array))
}

pub fn blank_tree(like: &Heap) -> Figure {
    let len = like.store.slots();
    if len <= BLANK_NODES {
        return blank(like, BLANK_NODES);
    }
    blank(like, HeapPanel::still(like).rounded_up(len).min(2 * len))
}
