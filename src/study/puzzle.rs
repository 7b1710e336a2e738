//! Problems for `practice` and for worksheets, chosen for what they teach.

use itertools::Itertools;

use crate::engine::{Engine, Plan, Setup, Shot};
use crate::heap::{Library, Motive, Operation, Shape, Step, Stop, Unobserved};
use crate::item::Item;
use crate::random::Random;
use crate::scene::Voice;
use crate::script::{Command, Node, Target};
use crate::settings::Settings;
use crate::text::series;

/// Random problems tried before the most instructive so far is taken.
const CANDIDATES: usize = 3000;

pub struct Puzzle {
    pub operation: Operation,
    pub setup: Setup,
    /// The array before.
    pub start: Vec<Item>,
    command: Command,
}

/// What a solution shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    LeftMove,
    RightMove,
    TwoLevels,
    EarlyStop,
    RisingDelete,
}

impl Puzzle {
    /// The keys do not depend on the library, so one seed can be solved by several and compared.
    pub fn generate(operation: Operation, settings: Settings, random: &mut Random) -> Self {
        use Lesson::{EarlyStop, LeftMove, RightMove, RisingDelete, TwoLevels};
        let wanted: &[Lesson] = match operation {
            // A filler that sinks two levels of a small heap ends in a leaf.
            Operation::Delete if random.below(3) == 0 => &[LeftMove, RightMove, TwoLevels],
            Operation::Delete => &[RisingDelete, LeftMove, RightMove, TwoLevels, EarlyStop],
            _ => &[LeftMove, RightMove, TwoLevels, EarlyStop],
        };
        let textbook = Setup::from(Settings { like: Library::Textbook, ..settings });
        let missing = |puzzle: &Self| {
            let lessons = puzzle.lessons();
            wanted.iter().filter(|lesson| !lessons.contains(lesson)).count()
        };
        let mut best = Self::candidate(operation, textbook, random);
        let mut least = missing(&best);
        for _ in 0..CANDIDATES {
            if least == 0 {
                break;
            }
            let candidate = Self::candidate(operation, textbook, random);
            if missing(&candidate) < least {
                (least, best) = (missing(&candidate), candidate);
            }
        }
        Self { setup: settings.into(), ..best }
    }

    fn candidate(operation: Operation, setup: Setup, random: &mut Random) -> Self {
        let len = match operation {
            Operation::Sort => 7,
            Operation::Heapify => 9 + random.below(3),
            _ => 11 + random.below(4),
        };
        let mut items: Vec<Item> = random.keys(len).into_iter().map(Item::from).collect();
        if operation == Operation::Insert {
            let newcomer = items.split_off(len - 1);
            return Self {
                operation,
                setup,
                start: heapified(items, setup),
                command: Command::Insert(newcomer),
            };
        }
        let start = if operation == Operation::Sort { heapified(items, setup) } else { items };
        Self::from_items(operation, &start, setup, random)
    }

    /// Inserts the items into an empty heap, builds or sorts them, or takes one out of their heap.
    fn from_items(operation: Operation, items: &[Item], setup: Setup, random: &mut Random) -> Self {
        let items: Vec<Item> =
            items.iter().zip(1..).map(|(item, arrival)| item.arriving(arrival)).collect();
        let puzzle = |start, command| Self { operation, setup, start, command };
        match operation {
            Operation::Insert => puzzle(Vec::new(), Command::Insert(items)),
            Operation::Heapify => puzzle(items, Command::Heapify),
            Operation::Sort => puzzle(items, Command::Sort),
            Operation::Delete => {
                // Not the root, which would be a pop, nor the last, which would leave nothing to
                // do.
                let at = if items.len() < 3 { 0 } else { 1 + random.below(items.len() - 2) };
                let node = Node { target: Target::Index(setup.settings().index(at)), span: 0..0 };
                puzzle(heapified(items, setup), Command::Delete(node.into()))
            }
            _ => puzzle(heapified(items, setup), Command::Pop { count: 1, end: None }),
        }
    }

    /// Of a few deletes from the heap of these items, the one that teaches most.
    pub fn best_from_items(
        operation: Operation,
        items: &[Item],
        setup: Setup,
        random: &mut Random,
    ) -> Self {
        let mut candidate = || Self::from_items(operation, items, setup, random);
        let others = if operation == Operation::Delete { 4 * items.len() } else { 0 };
        (0..others).fold(candidate(), |best, _| {
            std::cmp::max_by_key(candidate(), best, |puzzle| puzzle.lessons().len())
        })
    }

    /// The problem, solved by the same engine as everything else.
    pub fn solution(&self) -> Vec<Shot> {
        let mut engine = Engine::with(self.setup, self.start.clone());
        let mut plan = Plan::default();
        // A puzzle's command fits its own array, so the plan cannot be refused.
        let _ = engine.plan(&self.command, &mut plan);
        Shot::film(&mut engine, plan.tasks)
    }

    pub fn lessons(&self) -> Vec<Lesson> {
        let arity = self.setup.settings().arity;
        let mut lessons = Vec::new();
        for step in self.solution().iter().flat_map(|shot| &shot.steps) {
            match *step {
                Step::Swap { from, to, motive: motive @ (Motive::Rise | Motive::Sink) } => {
                    let is_left = arity.first_child(from.min(to)) == from.max(to);
                    lessons.push(if is_left { Lesson::LeftMove } else { Lesson::RightMove });
                    lessons.extend(
                        (motive == Motive::Rise && self.operation == Operation::Delete)
                            .then_some(Lesson::RisingDelete),
                    );
                }
                Step::Settle { from, at, stop } => {
                    lessons.extend(
                        (arity.depth(from).abs_diff(arity.depth(at)) > 1)
                            .then_some(Lesson::TwoLevels),
                    );
                    lessons.extend(
                        (from != at && matches!(stop, Stop::UnderParent | Stop::OverChildren))
                            .then_some(Lesson::EarlyStop),
                    );
                }
                _ => {}
            }
        }
        lessons.into_iter().unique_by(|&lesson| lesson as u8).collect()
    }

    /// `Insert 42 into this max-heap.`
    pub fn task(&self) -> String {
        let voice = Voice::from(self.setup);
        let heap = voice.settings.title();
        match &self.command {
            Command::Insert(items) if items.len() > 8 => {
                format!("Insert {} keys into an empty {heap}.", items.len())
            }
            Command::Insert(items) => {
                let which = if self.start.is_empty() { "an empty" } else { "this" };
                format!(
                    "Insert {} into {which} {heap}.",
                    series(items.iter().map(|item| voice.name(item)), "and")
                )
            }
            Command::Delete(node) => {
                let at = node.find(self.start.iter().map(Some), voice.settings).unwrap_or(0);
                format!(
                    "Delete {}, at {}, from this {heap}.",
                    voice.name(&self.start[at]),
                    voice.index(at)
                )
            }
            Command::Heapify => format!("Make this array {}, bottom-up.", voice.settings.a_title()),
            Command::Sort => {
                format!("Heapsort this array in place, with {}.", voice.settings.a_title())
            }
            _ => format!("Pop the root of this {heap}."),
        }
    }
}

fn heapified(items: Vec<Item>, setup: Setup) -> Vec<Item> {
    let mut heap = setup.heap(items);
    heap.heapify(&mut Unobserved);
    heap.items().to_vec()
}
