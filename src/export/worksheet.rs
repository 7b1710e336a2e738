//! A sheet of problems and its answer key, both made from one seed.

use std::path::Path;

use strum::{IntoStaticStr, VariantArray};

use super::document::{Block, Document, Row};
use super::figure::Figure;
use super::{ExportError, Format};
use crate::engine::{ArrayStep, Heap, Moment, Task};
use crate::files::Files;
use crate::heap::Operation;
use crate::heap::array::Sink;
use crate::item::{Item, Listed};
use crate::random::Random;
use crate::scene::{HeapPanel, Story, Wording, children_of, describe, parent_of};
use crate::settings::{Named, Settings};
use crate::study::Puzzle;
use crate::text::{counted, series};
use crate::timeline::Extent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Insert,
    Pop,
    Build,
    Heapsort,
    Delete,
    IsHeap,
    Index,
}

impl Topic {
    /// What the student is to carry out, if anything.
    fn operation(self) -> Option<Operation> {
        match self {
            Self::Insert => Some(Operation::Insert),
            Self::Pop => Some(Operation::Pop),
            Self::Build => Some(Operation::Heapify),
            Self::Heapsort => Some(Operation::Sort),
            Self::Delete => Some(Operation::Delete),
            Self::IsHeap | Self::Index => None,
        }
    }
}

pub struct Worksheet {
    pub seed: u64,
    pub questions: usize,
    /// Taken in turn.
    pub topics: Vec<Topic>,
    pub settings: Settings,
}

/// What each paper says under a question's number.
struct Question {
    sheet: Vec<Block>,
    key: Vec<Block>,
}

impl Worksheet {
    pub fn files(&self, sheet_path: &Path, key_path: Option<&Path>) -> Result<Files, ExportError> {
        let [sheet, key] = self.documents();
        let papers = [(sheet_path, sheet)].into_iter().chain(key_path.map(|path| (path, key)));
        let file = |(path, document): (&Path, Document)| {
            let format = Format::of(path, |format| format.document.is_some())?;
            Ok((path.into(), format.document.map(|render| render(&document)).unwrap_or_default()))
        };
        papers.map(file).collect::<Result<_, _>>().map(Files)
    }

    fn documents(&self) -> [Document; 2] {
        let paper = |title: &str| Document {
            title: format!("{title} {}", self.seed),
            blocks: vec![Block::Text(self.conventions())],
        };
        let [mut sheet, mut key] = ["Heap worksheet", "Answers to heap worksheet"].map(paper);
        let random = &mut Random::new(self.seed);
        for (number, &topic) in (1..=self.questions).zip(self.topics.iter().cycle()) {
            let question = match topic.operation() {
                Some(operation) => solve(&Puzzle::generate(operation, self.settings, random)),
                None if topic == Topic::IsHeap => is_heap(self.settings, random),
                None => index(self.settings, random),
            };
            for (paper, blocks) in [(&mut sheet, question.sheet), (&mut key, question.key)] {
                paper.blocks.push(Block::Heading(format!("Question {number}")));
                paper.blocks.extend(blocks);
            }
        }
        [sheet, key]
    }

    fn conventions(&self) -> String {
        let library = self.settings.like;
        let sinks = |operation| match library.route(operation).sink() {
            Some(Sink::PastEquals) => {
                "stops only above worse keys, and takes the left child on a tie"
            }
            Some(Sink::DiveLeft) => {
                "goes down to a leaf, by the left child on a tie, and then back up"
            }
            Some(Sink::DiveRight) => {
                "goes down to a leaf, by the right child on a tie, and then back up"
            }
            Some(Sink::RightOnTie) => {
                "stops as soon as it fits, and takes the right child on a tie"
            }
            _ => "stops as soon as it fits, and takes the left child on a tie",
        };
        let sinking = match (sinks(Operation::Pop), sinks(Operation::Heapify)) {
            (pop, build) if pop == build => format!("A sinking key {pop}."),
            (pop, build) if library.has(Operation::Sort) && sinks(Operation::Sort) == pop => {
                format!(
                    "In a pop or a round of heapsort the sinking key {pop}; otherwise it {build}."
                )
            }
            (pop, build) => format!("In a pop the sinking key {pop}; otherwise it {build}."),
        };
        let missing = Topic::VARIANTS
            .iter()
            .filter(|&&topic| topic.operation().is_some_and(|operation| !library.has(operation)));
        let missing = series(
            missing.filter(|topic| self.topics.contains(topic)).map(|&topic| topic.name()),
            "and",
        );
        let fallback = if missing.is_empty() {
            missing
        } else {
            format!(" For {missing}, which the library lacks, a key stops as soon as it fits.")
        };
        let indices = format!(
            "Indices start at {}, and @i is the slot with index i.",
            self.settings.base.name()
        );
        format!("{indices} {} {sinking}{fallback}", describe(self.settings.into()))
    }
}

fn figure_of(heap: &Heap) -> Figure {
    Figure::new(&HeapPanel::still(heap), Extent::default())
}

fn solve(puzzle: &Puzzle) -> Question {
    let (mut rows, mut rounds) = (Vec::new(), Vec::new());
    let solved = puzzle.solve(|moment| {
        if is_in_the_working(&moment) {
            let (what, array) =
                (Story::of(&moment, None).narration(), HeapPanel::at(moment).array_text());
            rows.push(Row { step: rows.len() + 1, what, array });
        }
        if matches!(moment.task, Task::Extract) && moment.steps_after().is_empty() {
            rounds
                .push(Listed(&moment.heap.store.items().cloned().collect::<Vec<_>>()).to_string());
        }
    });
    let result: &[Item] = &solved.store.items().cloned().collect::<Vec<_>>();
    let (before, after) =
        (figure_of(&puzzle.heap()), figure_of(&Heap::new(puzzle.setup, result.into())));
    let swaps = counted(solved.work().swaps, "swap");
    let (task, working) = (puzzle.task(), Block::Trace(rows));
    if puzzle.operation != Operation::Sort {
        let pair = |after: Figure, words| {
            Block::Figures(vec![before.clone().named("before"), after.named("after")], words)
        };
        return Question {
            sheet: vec![
                pair(
                    after.clone().blank(),
                    format!("{task} Fill in the result, and list the swaps in order."),
                ),
                Block::Lines(1),
            ],
            key: vec![
                pair(after, task),
                working,
                Block::Text(format!("After {swaps}: {}", Listed(result))),
            ],
        };
    }
    let task = format!(
        "{task} A round swaps the root to the end and sifts down. Write the whole array after \
         each round."
    );
    let mut question = Question {
        sheet: vec![Block::Figures(vec![before.clone()], task.clone())],
        key: vec![Block::Figures(vec![before], task), working],
    };
    for (round, array) in (1..result.len()).zip(rounds) {
        question.sheet.push(Block::Figures(
            vec![after.clone().blank().without_tree()],
            format!("After round {round}:"),
        ));
        question.key.push(Block::Text(format!("After round {round}: {array}")));
    }
    question.key.push(Block::Text(format!("That takes {swaps}.")));
    question
}

/// Every change to the array is. Why a sift stops is told too, unless the sifts are many.
fn is_in_the_working(moment: &Moment<'_>) -> bool {
    moment.array_step().is_some_and(|step| match step {
        ArrayStep::Swap { .. }
        | ArrayStep::Place { .. }
        | ArrayStep::Move { .. }
        | ArrayStep::Take { .. } => true,
        ArrayStep::Settle { .. } => !matches!(moment.task, Task::Heapify(_) | Task::Extract),
        ArrayStep::Begin { .. }
        | ArrayStep::Compare { .. }
        | ArrayStep::Rekey { .. }
        | ArrayStep::Offer { .. }
        | ArrayStep::Shift
        | ArrayStep::Retire { .. } => false,
    })
}

/// Half are heaps. In the others a leaf has changed places with its parent, where it hides best.
fn is_heap(settings: Settings, random: &mut Random) -> Question {
    let Puzzle { mut start, setup, .. } = Puzzle::generate(Operation::Pop, settings, random);
    let leaves = settings.arity.parents(start.len())..start.len();
    let leaf = leaves.start + random.below(leaves.len());
    if let Some(parent) = settings.arity.parent(leaf).filter(|_| random.below(2) == 0) {
        start.swap(leaf, parent);
    }
    let heap = Heap::new(setup, start);
    let given = figure_of(&heap);
    let mut checked = HeapPanel::still(&heap);
    checked.shows_broken = true;
    let verdict = match &heap.flaws(usize::MAX)[..] {
        pairs @ [_, ..] => format!("No: {}.", pairs.join(", ")),
        [] => format!("Yes: {}", Wording::from(setup).is_heap()),
    };
    let task = format!(
        "Is this array {}? If not, name each parent and child that are out of order.",
        settings.a_title()
    );
    let array = || Block::Figures(vec![given.clone().without_tree()], task.clone());
    Question {
        sheet: vec![
            array(),
            Block::Figures(vec![given.clone().blank()], "Draw it as a tree first.".into()),
            Block::Lines(1),
        ],
        key: vec![array(), Block::Figures(vec![Figure::new(&checked, Extent::default())], verdict)],
    }
}

fn index(settings: Settings, random: &mut Random) -> Question {
    let (arity, len) = (settings.arity, 60 + random.below(140));
    // A node that has a parent and all of its children.
    let at = 1 + random.below(arity.parents(len) - 2);
    let task = format!(
        "This {} holds {len} items. At which indices are (a) the parent of @{1}, (b) the children \
         of @{1} and (c) the last parent? (d) How many levels has the tree?",
        settings.title(),
        settings.index(at)
    );
    let levels = arity.levels(len);
    let answers = [
        format!("(a) {}", parent_of(settings, at)),
        format!("(b) {}", children_of(settings, at)),
        format!(
            "(c) The last item is at @{}. {}",
            settings.index(len - 1),
            parent_of(settings, len - 1)
        ),
        format!(
            "(d) {levels}: {} levels hold only {} items, and {levels} hold up to {}.",
            levels - 1,
            arity.capacity(levels - 1),
            arity.capacity(levels)
        ),
    ];
    Question {
        sheet: vec![Block::Text(task.clone()), Block::Lines(2)],
        key: [task].into_iter().chain(answers).map(Block::Text).collect(),
    }
}
