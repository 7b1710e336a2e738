//! The sentence for a command that takes no algorithm steps, such as `print` or a change of settings.

use super::claims;
use super::narration::Narrator;
use crate::common::cells::clip;
use crate::common::sentence::{CROSS, Sentence, Span, TICK, sentence};
use crate::common::settings::Settings;
use crate::common::text::{counted, grouped};
use crate::engine::{
    Arrange, ConfigureReason, Cost, Demo, Highlight, LoadReason, NoOp, Op, Reply, Report,
    ResetReason, Setup, Spot, Task,
};
use crate::heap::array::{Library, Mistake};
use crate::heap::{Kind, Operation};
use crate::script::{Pace, Show, View};

impl Narrator<'_> {
    pub(super) fn task(&self, line: &str) -> Sentence {
        match self.moment.task {
            Task::Op(op) => self.idle(op),
            Task::Arrange(arrange) => self.arrange(arrange),
            &Task::Report(report) => {
                self.queue_report(report).unwrap_or_else(|| self.report(report))
            }
            Task::Show(show) => self.direction(show, line),
            Task::Highlight(marks) => {
                marks.as_ref().map(|marks| self.highlight(marks)).unwrap_or_default()
            }
            &Task::Look(at) => self.wording.whereabouts(self.store, at),
            Task::Expect(expectation) => {
                if let Some(refusal) = &expectation.failure {
                    sentence!("{}{}", CROSS, refusal.explain().sentence())
                } else {
                    sentence!("{}As expected: {}", TICK, clip(&expectation.wanted, 130))
                }
            }
            &Task::NoOp(remark) => self.remark(remark).into(),
            Task::Demo(Demo::Inspect(inspection, nth)) => self.inspection(inspection, *nth),
            Task::Demo(Demo::Reasoning(step)) => claims::sentence(&step.claim, self.moment.heap),
            Task::Ran(ran) => super::ran::sentence(ran, self.moment.heap, self.wording),
            Task::Event(progress) => super::application::sentence(progress, self.moment.heap),
            Task::Fail(refusal) => sentence!("{}{}", CROSS, refusal.explain().sentence()),
            // Heap comparisons and cost plots supply their own text, and `Within` only wraps another task.
            Task::Demo(Demo::Compare(_) | Demo::Cost(_) | Demo::KindCosts(_))
            | Task::Within(..) => Sentence::default(),
        }
    }

    /// The sentence for an operation that took no step, such as a pop from an empty heap.
    fn idle(&self, op: &Op) -> Sentence {
        match op {
            Op::DropSorted => {
                "The sorted items are set aside, and the heap goes on with the rest.".into()
            }
            Op::Meld(_) => "the other heap is empty, so nothing changes.".into(),
            Op::Pop(Reply::Silent) => "the queue is empty, so nothing happens.".into(),
            Op::Pop(_) => "the heap is empty, so there is nothing to take out.".into(),
            Op::PushPop(item) => sentence!(
                "the heap is empty, so {} comes straight back out.",
                self.wording.name(item)
            ),
            _ => Sentence::default(),
        }
    }

    fn arrange(&self, arrange: &Arrange) -> Sentence {
        use ResetReason::{Clear, Exercise, MakeWay, Meld, New};
        let (setup, name) = (self.moment.heap.setup(), self.moment.heap.title());
        let noun = if setup.settings().kind.is_plain_queue() { "queue" } else { "heap" };
        match arrange {
            Arrange::Reset(_, New) => sentence!("A new, empty {}. {}", noun, describe(setup)),
            Arrange::Add(..) => {
                sentence!("A new, empty {} called {}. {}", noun, name, describe(setup))
            }
            Arrange::Use(_) => sentence!("Commands now go to {}.", name),
            Arrange::Graph(graph) => {
                let vertices = if graph.len() == 1 {
                    "1 vertex".into()
                } else {
                    format!("{} vertices", graph.len())
                };
                sentence!("A graph of {} and {}.", vertices, counted(graph.edges().len(), "edge"))
            }
            Arrange::Group(group) => {
                sentence!("Commands now go to each of these {} in turn.", group.len())
            }
            Arrange::Turn { .. } => sentence!("It is the turn of {}.", name),
            Arrange::Reset(_, Clear) => "The heap is emptied.".into(),
            Arrange::Reset(_, MakeWay) => {
                sentence!("Starting again from an empty {}.", setup.title())
            }
            Arrange::Reset(_, Meld) => sentence!("{} gives up its items.", name),
            Arrange::Reset(_, Exercise | ResetReason::Settings)
            | Arrange::Configure(_, ConfigureReason::Settings) => describe(setup),
            Arrange::Configure(_, ConfigureReason::SettingsAsIs) => {
                sentence!(
                    "From here on this is taken as {}. No key moves.",
                    setup.settings().a_title()
                )
            }
            Arrange::Configure(_, ConfigureReason::Mistake) => match setup
                .mistake
                .map(Mistake::summary)
            {
                Some(how) => sentence!("From here on the algorithm is wrong on purpose: {}.", how),
                None => "The algorithms are right again.".into(),
            },
            Arrange::Load(contents) => {
                loaded(&counted(contents.items.len(), "item"), &contents.reason, setup.settings())
            }
        }
    }

    fn direction(&self, show: &Show, line: &str) -> Sentence {
        match show {
            Show::Pace(Pace::Step) => "Each press now goes to the next step.".into(),
            Show::Pace(Pace::Swap) => "Each press now goes to the next swap.".into(),
            Show::Pace(Pace::Sift) => "Each press now goes to the end of the sift.".into(),
            Show::Pace(Pace::Line) => "Each press now goes to the end of the line.".into(),
            Show::View(View::Tree) => "Only the tree is shown.".into(),
            Show::View(View::Array) => "Only the array is shown.".into(),
            Show::View(View::Both) => "The tree and the array are both shown.".into(),
            &Show::Annotate(annotation) => super::annotation::meaning(annotation).into(),
            Show::Present(true) => {
                "The prompt is locked: every arrow steps, and a colon opens it for one line.".into()
            }
            Show::Present(false) => "The prompt is open again.".into(),
            Show::Ask if self.store.forest().is_some() => {
                "Your turn: predict each move of the next command.".into()
            }
            Show::Ask => "Your turn: predict each swap of the next command.".into(),
            Show::Quiz(true) => "Quiz on: predict each swap from here on.".into(),
            Show::Quiz(false) => "Quiz off.".into(),
            Show::Practice(_) => {
                let flags = self.wording.settings.flags();
                sentence!(
                    "A problem to solve on screen: heapstep {}{}",
                    flags,
                    clip(line.trim(), 100)
                )
            }
            // The other display commands need no sentence: they show their own text, or only hide something.
            _ => Sentence::default(),
        }
    }

    fn remark(&self, remark: NoOp) -> &'static str {
        match remark {
            NoOp::NothingToSift if self.wording.settings.kind == Kind::Unsorted => {
                "An unsorted queue has no order to restore."
            }
            NoOp::NothingToSift => {
                "The heap has fewer than two items, so there is nothing to sift."
            }
            NoOp::KeepsQueue => "The queue will stay as it is when the script ends.",
            NoOp::MoreOperations => "More operations follow, on the same queue.",
            NoOp::InsertsFollow => "The keys are inserted one at a time, and each sifts up.",
        }
    }

    fn highlight(&self, highlight: &Highlight) -> Sentence {
        let (arity, len) = (self.wording.settings.arity, self.store.len());
        let is_forest = self.store.forest().is_some();
        let count = || counted(highlight.nodes(self.store).len(), "node");
        let run = |slots: std::ops::Range<usize>| match slots.len() {
            _ if is_forest => count().into(),
            0 => "there are none".into(),
            1 => sentence!("{}", self.wording.index(slots.start)),
            _ => sentence!(
                "{} to {}",
                self.wording.index(slots.start),
                self.wording.index(slots.end - 1)
            ),
        };
        let node = |at| self.wording.placed(self.store, at);
        let find = |spot: Spot| spot.find(self.store).expect("it was planned on this very heap");
        match *highlight {
            Highlight::Level(level) => sentence!(
                "Level {}: {}.",
                level,
                run(arity.subtree(0, len).nth(level).unwrap_or_default())
            ),
            Highlight::Leaves => sentence!("The leaves: {}.", run(arity.parents(len)..len)),
            Highlight::Parents => sentence!("The parents: {}.", run(0..arity.parents(len))),
            Highlight::Subtree(root) => {
                let size = || counted(arity.subtree_size(find(root), len), "node");
                let size = if is_forest { count() } else { size() };
                sentence!("The subtree of {} has {}.", node(find(root)), size)
            }
            Highlight::Path(end) => sentence!(
                "The path from {} up to the root has {}.",
                node(find(end)),
                counted(self.store.path_to_root(find(end)).count() - 1, "edge")
            ),
            Highlight::Nodes { ref spots, first } => match spots.len() {
                2..=4 if len <= 1000 => sentence!(
                    "Marked: {}.",
                    Sentence::series(highlight.nodes(self.store).into_iter().map(node), "and")
                ),
                1 => sentence!("Marked: {}.", node(first)),
                count => sentence!("Marked: {} nodes.", count),
            },
        }
    }

    fn report(&self, report: Report) -> Sentence {
        let items = counted(self.store.len(), "item");
        let Settings { kind, direction, .. } = self.wording.settings;
        match (report, self.store.best().and_then(|at| self.store.get(at))) {
            (Report::Root(_), Some(root)) if kind == Kind::Binomial => {
                sentence!(
                    "{} is the {} of the roots, which are few.",
                    self.wording.name(root),
                    direction.best()
                )
            }
            (Report::Root(_), Some(root)) if kind.is_lazy() => {
                sentence!(
                    "the heap keeps a pointer to its {}, {}.",
                    direction.extreme(),
                    self.wording.name(root)
                )
            }
            (Report::FarEnd, Some(_)) => {
                sentence!(
                    "the {} key is a child of the root, or else the root itself.",
                    direction.opposite().best()
                )
            }
            (Report::Array(_), _) if kind.is_forest() => {
                "each node, and then its children in parentheses.".into()
            }
            (Report::Check, Some(_)) if kind != Kind::Binary => {
                if let Some(flaw) = self.moment.heap.flaws(1).pop() {
                    sentence!("this is no {} heap: {}.", kind.title(), flaw.clipped(110))
                } else {
                    sentence!(
                        "the order and the shape are those of {}.",
                        self.wording.settings.a_title()
                    )
                }
            }
            (Report::Root(_), Some(root)) => sentence!(
                "{} is at the root, so reading it takes no comparison.",
                self.wording.name(root)
            ),
            (Report::Root(_) | Report::FarEnd, None) => {
                "the heap is empty, so it has no root.".into()
            }
            (Report::Array(_), _) => {
                "the array from left to right, which is the tree level by level.".into()
            }
            (Report::Size | Report::IsEmpty, _) => sentence!("the heap holds {}.", items),
            (Report::Work(work), _) => {
                sentence!("the last command that sifted took {}.", work.in_words(" and "))
            }
            (Report::Sorted, Some(_)) => {
                sentence!(
                    "it stops here, with {} in place and {} still in the heap.",
                    counted(self.store.sorted(), "item"),
                    self.store.len()
                )
            }
            (Report::Sorted, _) if self.moment.heap.setup().mistake.is_some() => {
                "the heap is empty. With the mistake, is the array sorted?".into()
            }
            (Report::Sorted, _) => {
                "the heap is empty, and the same array now holds the items in order.".into()
            }
            (Report::Check, None) => "the heap is empty, so nothing is out of order.".into(),
            (Report::Check, _) if self.moment.heap.breaks(1).is_empty() => self.wording.is_heap(),
            (Report::Check, _) => sentence!(
                "this is not a heap: on {} the child {} its parent.",
                Span::Sign { shown: "each edge marked ✗", spoken: "some edges" },
                self.wording.beats()
            ),
        }
    }
}

fn loaded(items: &str, reason: &LoadReason, settings: Settings) -> Sentence {
    match reason {
        LoadReason::Build if settings.kind.has_sides() => {
            sentence!("The {} wait in a queue, each as a tree of one node.", items)
        }
        LoadReason::Build if settings.kind.is_forest() => {
            "The heap starts empty, and the keys are inserted from the left.".into()
        }
        LoadReason::Build if settings.kind.is_plain_queue() => {
            sentence!("The array holds {} as given.", items)
        }
        LoadReason::Build => {
            sentence!("The array holds {} as given, ready to be heapified.", items)
        }
        LoadReason::Load => {
            let place = if settings.kind.is_forest() { "heap" } else { "array" };
            sentence!("The {} now holds {}, exactly as given.", place, items)
        }
        LoadReason::Counterexample(trial) => sentence!(
            "The smallest input found that the mistake breaks has {}. Next: {}.",
            items,
            trial.spelling(settings)
        ),
    }
}

/// A sentence or two on the heap's settings: its order, its tie-breaking, and any library that it imitates.
pub fn describe(setup: Setup) -> Sentence {
    let settings = setup.settings();
    if let Some(judge) = setup.judge {
        return sentence!("{}. {}", judge.name, judge.rule);
    }
    let fifo = if settings.fifo { " Of equal keys, the earlier arrival (#) wins." } else { "" };
    let like = if settings.like == Library::Textbook {
        Sentence::default()
    } else {
        sentence!(" It follows {}.", settings.like.title())
    };
    let rule = (settings.kind.descriptor().invariant)(settings.direction);
    let root =
        (settings.kind == Kind::Binary).then(|| sentence!(", {}", Span::Slot(settings.index(0))));
    sentence!("In this {} {}{}.{}{}", settings.title(), rule, root, fifo, like)
}

/// A sentence that sums up a cost plot: the numbers of comparisons measured at the largest n.
pub fn cost(cost: &Cost) -> Sentence {
    let Some(row) = cost.rows.last() else { return Sentence::default() };
    let [best, random, worst] = row.counts.map(|counts| grouped(counts.compares));
    let Some(operation) = cost.operation else {
        return sentence!(
            "At n = {}: {} compares for the heap, {} for the sorted queue and {} for the unsorted. Only the heap is O(n log n).",
            grouped(row.n),
            best,
            random,
            worst
        );
    };
    let [build, insert, pop] = cost.kind.descriptor().costs;
    let lesson = match operation {
        Operation::Heapify => build,
        Operation::Insert => insert,
        _ => pop,
    };
    if cost.kind != Kind::Binary {
        let range = if best == worst {
            format!("{best} compares on each input")
        } else {
            format!("{random} compares on random keys, {best} to {worst} on those tried")
        };
        return sentence!("At n = {}: {}. {}", grouped(row.n), range, lesson);
    }
    sentence!(
        "At n = {}: {} compares at best, {} on random keys, {} at worst. {}",
        grouped(row.n),
        best,
        random,
        worst,
        lesson
    )
}
