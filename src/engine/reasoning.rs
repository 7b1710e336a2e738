//! The answers to exam questions, each as a few claims that lead to it.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::refusal::{Planned, Refusal};
use super::{Heap, Setup};
use crate::common::direction::Direction;
use crate::common::item::{Item, Key, Listed, Ranking, numbered};
use crate::common::sentence::Sentence;
use crate::common::settings::Settings;
use crate::heap::array::Latest;
use crate::heap::forest::{Shape, Side};
use crate::heap::{Kind, Order};
use crate::script::{ExamQuestion, ForestLiteral, printed};

/// A larger tree is reasoned about without being drawn or marked.
const LARGEST_DRAWN: usize = 1023;

/// One step in the reasoning that answers an exam question.
#[derive(Debug)]
pub struct ReasoningStep {
    pub claim: Claim,
    /// The nodes that the claim speaks of.
    pub marked: Vec<usize>,
    /// An example tree to draw, if the claim is not about the user's heap.
    pub figure: Option<ExampleTree>,
    /// The answer to print. Only the last step has one.
    pub answer: Option<String>,
}

impl ReasoningStep {
    /// Whether the step concludes that a tree is a heap.
    pub fn finds_a_heap(&self) -> bool {
        matches!(self.claim, Claim::IsHeap(true))
    }
}

#[derive(Debug)]
pub enum Claim {
    /// The `rank`th best of `len` keys cannot have more ancestors than there are better keys.
    NotTooDeep {
        rank: usize,
        len: usize,
    },
    /// The `rank`th best of `len` keys cannot have more descendants than there are worse keys.
    NotTooHigh {
        rank: usize,
        len: usize,
    },
    PlacesLeft {
        rank: usize,
        len: usize,
        /// The possible slots, as ranges of the indices that are shown on screen.
        runs: Vec<Range<usize>>,
    },
    NoKeyCameLast,
    LastKeyIsOnPath,
    /// Whether the item in this slot can have been the last one inserted.
    Candidate(usize, Latest),
    /// The number of items that can have been the last one inserted.
    Candidates(usize),
    /// This variant and the next four are the steps of counting the heaps of a given number of keys.
    OneHeap(usize),
    AllOrders(usize),
    RootIsBest(usize),
    ParentsAreBest,
    Quotient(usize),
    /// What fails in a tree's shape, if anything does.
    Shape(Option<Sentence>),
    Order(Option<Sentence>),
    IsHeap(bool),
}

#[derive(Clone, Debug)]
pub enum ExampleTree {
    /// A complete tree with no keys in it. Each node shows its index, or the size of its subtree.
    Blank {
        settings: Settings,
        len: usize,
        shows_sizes: bool,
    },
    Given(Rc<Heap>),
}

impl ExampleTree {
    pub fn heap(&self) -> Heap {
        let (settings, len, shows_sizes) = match *self {
            Self::Blank { settings, len, shows_sizes } => (settings, len, shows_sizes),
            Self::Given(ref tree) => return Heap::clone(tree),
        };
        let text = |at| {
            if shows_sizes {
                settings.arity.subtree_size(at, len).to_string()
            } else {
                format!("@{}", settings.index(at))
            }
        };
        let items = (0..len).map(|at| Item::new(Key::Integer(0), &text(at), ""));
        Heap::new(Setup::from(Settings { fifo: false, ..settings }), items.collect())
    }
}

/// Claims, each with the nodes that it speaks of.
type Argument = Vec<(Claim, Vec<usize>)>;

fn steps_of(
    argument: Argument,
    figure: Option<&ExampleTree>,
    answer: String,
) -> Vec<ReasoningStep> {
    let (count, mut answer) = (argument.len(), Some(answer));
    let step = |(nth, (claim, marked))| ReasoningStep {
        claim,
        marked,
        figure: figure.cloned(),
        answer: answer.take_if(|_| nth == count),
    };
    (1..).zip(argument).map(step).collect()
}

pub fn answer(question: ExamQuestion, heap: &Heap) -> Planned<Vec<ReasoningStep>> {
    let settings = heap.settings();
    let blank = |len, shows_sizes| {
        Some(ExampleTree::Blank { settings, len, shows_sizes }).filter(|_| len <= LARGEST_DRAWN)
    };
    Ok(match question {
        ExamQuestion::Where { rank, len: None } if rank > heap.store.len() => {
            return Err(Refusal::NoSuchRank {
                rank,
                len: heap.store.len(),
                order: settings.direction,
            }
            .into());
        }
        ExamQuestion::Where { rank, len } => {
            let (argument, answer) = places(settings, rank, len.unwrap_or(heap.store.len()));
            steps_of(argument, len.and_then(|len| blank(len, false)).as_ref(), answer)
        }
        ExamQuestion::LastInserted => {
            if let Some(flaw) = heap.known_flaw() {
                return Err(Refusal::NotMadeByInserts(flaw).into());
            }
            let (argument, answer) = last_inserted(heap);
            steps_of(argument, None, answer)
        }
        ExamQuestion::CountHeaps(len) => {
            let parents = (0..settings.arity.parents(len)).collect_vec();
            let argument = match len {
                0 | 1 => vec![(Claim::OneHeap(len), Vec::new())],
                _ => vec![
                    (Claim::AllOrders(len), Vec::new()),
                    (Claim::RootIsBest(len), vec![0]),
                    (Claim::ParentsAreBest, parents.clone()),
                    (Claim::Quotient(len), parents),
                ],
            };
            steps_of(
                argument,
                blank(len, true).as_ref(),
                settings.arity.count_heaps(len).to_string(),
            )
        }
    })
}

fn places(settings: Settings, rank: usize, len: usize) -> (Argument, String) {
    let (arity, places) = (settings.arity, settings.arity.places_of(rank, len).collect_vec());
    let mark = |test: &dyn Fn(usize) -> bool| {
        (0..len).filter(|&at| len <= LARGEST_DRAWN && test(at)).collect_vec()
    };
    let runs = places.chunk_by(|a, b| a + 1 == *b);
    let runs = runs.map(|run| settings.index(run[0])..settings.index(run[0]) + run.len()).collect();
    let argument = vec![
        (Claim::NotTooDeep { rank, len }, mark(&|at| arity.is_too_deep(at, rank))),
        (Claim::NotTooHigh { rank, len }, mark(&|at| arity.is_too_high(at, rank, len))),
        (Claim::PlacesLeft { rank, len, runs }, mark(&|at| places.binary_search(&at).is_ok())),
    ];
    (argument, format!("[{}]", places.iter().map(|&at| settings.index(at)).format(", ")))
}

fn last_inserted(heap: &Heap) -> (Argument, String) {
    let by_key = Ranking::from(Settings { fifo: false, ..heap.settings() });
    let verdicts = heap
        .store
        .array()
        .map(|array| array.latest(|a, b| by_key.outranks(a, b)))
        .unwrap_or_default();
    let Some(&(last, _)) = verdicts.first() else {
        return (vec![(Claim::NoKeyCameLast, Vec::new())], Listed(&[]).to_string());
    };
    let path = || heap.store.path_to_root(last);
    let mut argument = vec![(Claim::LastKeyIsOnPath, path().collect())];
    let mut possible = Vec::new();
    for (at, verdict) in verdicts {
        let marked = match verdict {
            Latest::Possible => path().take_while(|&below| below >= at).collect(),
            Latest::Tied { child } => vec![at, child],
            Latest::Impossible { child, sibling } => vec![at, child, sibling],
        };
        argument.push((Claim::Candidate(at, verdict), marked));
        possible.extend((verdict == Latest::Possible).then_some(at));
    }
    let items = possible.iter().filter_map(|&at| heap.store.get(at).cloned()).collect_vec();
    argument.push((Claim::Candidates(possible.len()), possible));
    (argument, Listed(&items).to_string())
}

/// Whether a binary tree is a binary heap of this order.
pub fn about_tree(tree: &ForestLiteral, direction: Direction) -> Vec<ReasoningStep> {
    let tree = Rc::new(written_tree(tree, direction));
    let store = &tree.store;
    let gap = store.forest().and_then(|forest| Some((forest, first_gap(forest.shape())?)));
    let shape =
        gap.map(|(forest, (parent, side, later))| printed::gap(forest, parent, side, later));
    let order =
        Some(Sentence::join(tree.flaws(usize::MAX), ", ")).filter(|flaws| !flaws.is_empty());
    let (answer, is_heap) =
        (printed::tree_verdict(shape.as_ref(), order.as_ref()), shape.is_none() && order.is_none());
    let broken = store.nodes().filter(|&node| store.breaks_order(node));
    let argument = vec![
        (
            Claim::Shape(shape),
            gap.iter().flat_map(|&(_, (parent, _, later))| [parent, later]).collect(),
        ),
        (Claim::Order(order), broken.flat_map(|node| store.path_to_root(node).take(2)).collect()),
        (Claim::IsHeap(is_heap), Vec::new()),
    ];
    steps_of(
        argument,
        (store.len() <= LARGEST_DRAWN).then(|| ExampleTree::Given(tree.clone())).as_ref(),
        answer,
    )
}

/// A binary tree exactly as it is written, whether or not it is a heap.
pub fn written_tree(tree: &ForestLiteral, direction: Direction) -> Heap {
    let setup = Setup::from(Settings { kind: Kind::BinaryTree, direction, ..Settings::default() });
    Heap::shaped(setup, numbered(&tree.items), &tree.links)
}

/// In level order, the first place that is empty although a node comes after it, and that node.
fn first_gap(shape: &Shape) -> Option<(usize, Side, usize)> {
    let (mut queue, mut gap) = (shape.roots().collect::<VecDeque<_>>(), None);
    while let Some(node) = queue.pop_front() {
        for side in [Side::Left, Side::Right] {
            match (shape.child(node, side), gap) {
                (Some(child), Some((parent, side))) => return Some((parent, side, child)),
                (Some(child), None) => queue.push_back(child),
                (None, _) => gap = gap.or(Some((node, side))),
            }
        }
    }
    None
}
