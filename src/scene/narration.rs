//! One plain sentence for each moment: what happened, and why.

use super::Voice;
use crate::engine::{Case, Cause, Cost, Moment, Purpose, Reply, Report, Setup, Slots, Task};
use crate::heap::{Contest, Library, Mistake, Motive, Operation, Shape, Step, Stop};
use crate::item::Item;
use crate::script::Scanner;
use crate::settings::Named;
use crate::text::{clip, counted, grouped};

/// What the sentence is about: `insert 99`, `GET`, `heapify`.
pub fn subject(moment: &Moment<'_>) -> String {
    let voice = Voice::from(moment.setup);
    let typed = Scanner::after_head(moment.line).head.text;
    let verb = |ours: &'static str| if moment.setup.exercise.is_some() { typed } else { ours };
    match moment.task {
        Task::Insert(item) => format!("{} {}", verb("insert"), voice.name(item)),
        Task::Pop(_) => verb("pop").into(),
        Task::Append(_) => "merge".into(),
        Task::SiftUp(_) => "sift up".into(),
        Task::SiftDown(_) => "sift down".into(),
        Task::Heapify(_) => "heapify".into(),
        Task::Swap(..) => "swap".into(),
        Task::Report(Report::Check) => "check".into(),
        Task::Report(_) => typed.into(),
        task => task.operation().map_or("", Operation::name).into(),
    }
}

pub fn sentence(moment: &Moment<'_>, slots: &Slots<'_>) -> String {
    let narrator = Narrator { moment, slots, voice: moment.setup.into() };
    match moment.step() {
        Some(step) => narrator.step(step).unwrap_or_default(),
        None => narrator.task(),
    }
}

struct Narrator<'a> {
    moment: &'a Moment<'a>,
    slots: &'a Slots<'a>,
    voice: Voice,
}

impl Narrator<'_> {
    fn name(&self, at: usize) -> Option<String> {
        Some(self.voice.name(self.slots.get(at)?))
    }

    /// `None` only if the step names an empty slot, which none does.
    fn step(&self, step: &Step<Item>) -> Option<String> {
        let voice = self.voice;
        Some(match *step {
            Step::Begin { at } => self.begin(at)?,
            Step::Compare { challenger, holder, contest, wins } => {
                self.comparison(challenger, holder, contest, wins)?
            }
            Step::Swap { from, to, motive } => self.swap(from, to, motive)?,
            Step::Settle { at, stop, .. } => self.stop(at, stop)?,
            Step::Place { at, ref item } => match (self.moment.task, voice.name(item)) {
                (Task::Replace(_) | Task::PushPop(_), name) => {
                    format!("{name} takes the empty root.")
                }
                (Task::Append(_), name) => {
                    format!("{name} is appended at {}, with no sifting yet.", voice.index(at))
                }
                (_, name) if at == 0 => {
                    format!("{name} is the first item, so it goes to the root, {}.", voice.index(0))
                }
                (_, name) => format!(
                    "{name} goes to the first free slot, {}, which keeps the tree complete.",
                    voice.index(at)
                ),
            },
            Step::Take { at, ref item } => {
                let name = voice.name(item);
                match self.moment.task {
                    _ if self.slots.live == 0 => format!("{name} comes out, and nothing is left."),
                    Task::Delete(_) if at == self.slots.live => {
                        format!("{name} is the last item, so it comes out and leaves no hole.")
                    }
                    Task::Delete(_) => {
                        format!("{name} comes out of {} and leaves a hole.", voice.index(at))
                    }
                    _ => format!(
                        "{name} comes out of the root, the place of {}, and leaves a hole.",
                        voice.best_item()
                    ),
                }
            }
            Step::Move { to, .. } => format!(
                "the last item, {}, fills the hole, which keeps the tree complete.",
                self.name(to)?
            ),
            Step::Rekey { at, ref old, ref new } => {
                format!(
                    "{} at {} becomes {}, and may now be out of place.",
                    voice.name(old),
                    voice.index(at),
                    voice.name(new)
                )
            }
            Step::Offer { ref item, enters } => {
                let relation = voice.relation(item, "the root ", self.slots.get(0)?);
                let outcome = if enters {
                    "the root comes out instead"
                } else {
                    "it comes straight back out"
                };
                format!("{relation}, so {outcome}.")
            }
            Step::Retire { at: 0 } => {
                format!("{} is the only item left, so it is in its final place.", self.name(0)?)
            }
            Step::Retire { at } => format!(
                "{} is in its final place, and the heap shrinks to {}.",
                self.name(at)?,
                counted(at, "item")
            ),
        })
    }

    fn begin(&self, at: usize) -> Option<String> {
        let node = format!("{} at {}", self.name(at)?, self.voice.index(at));
        let is_last_parent = at + 1 == self.voice.settings.arity.parents(self.slots.live);
        Some(match (self.moment.task, self.moment.setup.mistake) {
            (Task::Heapify(_), Some(Mistake::TopDown)) => {
                format!("sift down {node}, though what is below it may not be in order yet.")
            }
            (Task::Heapify(_), _) if is_last_parent => {
                format!("leaves are heaps already, so start with the last parent, {node}.")
            }
            (Task::Heapify(_), None) => {
                format!("the subtrees below {node} are heaps by now, so it sifts down next.")
            }
            (Task::Heapify(_), _) => format!("{node} sifts down next."),
            _ => format!("start from {node}."),
        })
    }

    fn comparison(
        &self,
        challenger: usize,
        holder: usize,
        contest: Contest,
        wins: bool,
    ) -> Option<String> {
        let voice = self.voice;
        let (a, b) = (self.slots.get(challenger)?, self.slots.get(holder)?);
        let (ours, theirs) = (voice.name(a), voice.name(b));
        // Between two different plain keys the answer needs no reason.
        let is_obvious = voice.setup.records().is_none() && a.key() != b.key();
        if contest == Contest::Siblings {
            let (chosen, other) = if wins { (a, b) } else { (b, a) };
            return Some(match (voice.ties(a, b), wins) {
                (true, false) => {
                    format!("the children {theirs} and {ours} tie, so the left one is chosen.")
                }
                (true, true) => format!(
                    "the children {theirs} and {ours} tie, and {} chooses the right one.",
                    voice.settings.like.title()
                ),
                _ if is_obvious => format!(
                    "which child is {}, {theirs} or {ours}? {}.",
                    voice.settings.direction.better(),
                    voice.name(chosen)
                ),
                _ => format!("which child leads? Compare: {}.", voice.relation(chosen, "", other)),
            });
        }
        let (who, whom) = match contest {
            Contest::Rising => (ours, format!("its parent {theirs}")),
            _ => (format!("the {} child, {ours},", self.child_role(holder)), theirs),
        };
        let question = match voice.setup.records() {
            Some(_) => format!("does {who} go before {whom}?"),
            None => format!("is {who} {} than {whom}?", voice.settings.direction.better()),
        };
        let answer = if wins { "Yes" } else { "No" };
        Some(match voice.setup.records() {
            _ if is_obvious => format!("{question} {answer}."),
            Some(_) => format!("{question} {answer}: {}.", voice.relation(a, "", b)),
            None if voice.settings.fifo => {
                let first = if wins { "the child" } else { "the parent" };
                format!(
                    "{question} They tie, and {first} arrived first, so {}.",
                    answer.to_lowercase()
                )
            }
            None => format!("{question} No, they tie."),
        })
    }

    /// What makes the chosen child of `parent` the chosen one.
    fn child_role(&self, parent: usize) -> &'static str {
        match self.voice.settings.arity.children(parent, self.slots.live).len() {
            1 => "only",
            _ if self.moment.setup.mistake == Some(Mistake::LeftChild) => "left",
            _ => self.voice.better(),
        }
    }

    /// The swap has been made: the moving item is at `to`.
    fn swap(&self, from: usize, to: usize, motive: Motive) -> Option<String> {
        let voice = self.voice;
        let (mover, other) = (self.slots.get(to)?, self.slots.get(from)?);
        let (ours, theirs) = (voice.name(mover), voice.name(other));
        let role = || self.child_role(from);
        Some(match motive {
            Motive::Rise => voice.because(mover, "its parent ", other, "they swap"),
            Motive::Sink => {
                voice.because(mover, &format!("its {} child ", role()), other, "they swap")
            }
            Motive::Dive => {
                let library = voice.settings.like.title();
                format!(
                    "the {} child, {theirs}, moves up unchecked: {library} takes {ours} down to a \
                     leaf first.",
                    role()
                )
            }
            Motive::Extract => format!(
                "the root, {ours}, is {} left, so it swaps with the last, {theirs}.",
                voice.best_item()
            ),
            Motive::Asked => format!("{ours} and {theirs} change places."),
        })
    }

    fn stop(&self, at: usize, stop: Stop) -> Option<String> {
        let voice = self.voice;
        let (item, name) = (self.slots.get(at)?, self.name(at)?);
        let stays = format!("{name} stays at {}", voice.index(at));
        Some(match stop {
            Stop::Top if at == 0 => {
                format!("{name} is at the root and has no parent, so the sift stops.")
            }
            Stop::Top => format!("{name} is back where its sift began, so the sift stops."),
            Stop::Leaf => format!("{name} has no children, so the sift stops."),
            Stop::UnderParent => voice.because(
                item,
                "its parent ",
                self.slots.get(voice.settings.arity.parent(at)?)?,
                &stays,
            ),
            Stop::OverChildren => {
                let Some(&Step::Compare { challenger, .. }) = self.moment.steps_before().last()
                else {
                    return None;
                };
                voice.because(
                    item,
                    &format!("its {} child ", self.child_role(at)),
                    self.slots.get(challenger)?,
                    &stays,
                )
            }
            Stop::Between => format!(
                "{name} is in order both upwards and downwards, so it stays at {}.",
                voice.index(at)
            ),
            Stop::GaveUp => {
                format!("{name} stops after one swap and looks no further. That is the mistake.")
            }
        })
    }

    /// A task without steps.
    fn task(&self) -> String {
        let setup = self.moment.setup;
        match self.moment.task {
            Task::Reset(_, Cause::New) => format!("A new, empty heap. {}", describe(setup)),
            Task::Reset(_, Cause::Clear) => "The heap is emptied.".into(),
            Task::Reset(_, Cause::MakeWay) => {
                format!("Starting again from an empty {}.", setup.title())
            }
            Task::Reset(_, Cause::Exercise) => describe(setup),
            Task::Configure(_) => match (
                Scanner::after_head(self.moment.line).head.text.eq_ignore_ascii_case("set"),
                setup.mistake,
            ) {
                (true, _) => describe(setup),
                (false, Some(mistake)) => format!(
                    "From here on the algorithm is wrong on purpose: {}.",
                    mistake.summary()
                ),
                (false, None) => "The algorithms are right again.".into(),
            },
            Task::Load(contents) => {
                let items = counted(contents.items.len(), "item");
                match &contents.purpose {
                    Purpose::Load => format!("The array now holds {items}, exactly as given."),
                    Purpose::Build => {
                        format!("The array holds {items} as given, ready to be heapified.")
                    }
                    Purpose::Counterexample(command) => format!(
                        "The smallest input found that the mistake breaks has {items}. Next: \
                         {command}."
                    ),
                }
            }
            Task::Pop(Reply::Silent) => "the queue is empty, so nothing happens.".into(),
            Task::Pop(_) => "the heap is empty, so there is nothing to take out.".into(),
            Task::PushPop(item) => {
                format!("the heap is empty, so {} comes straight back out.", self.voice.name(item))
            }
            &Task::Report(report) => self.report(report),
            Task::Expect(expectation) => match &expectation.failure {
                Some(problem) => format!("✗ {problem}"),
                None => format!("✓ As expected: {}", clip(&expectation.wanted, 130)),
            },
            Task::Fail(problem) => format!("✗ {problem}"),
            Task::Remark(text) => (*text).into(),
            Task::Practice(_) => format!(
                "A problem to solve on screen: heapstep {}",
                clip(self.moment.line.trim(), 100)
            ),
            _ => String::new(),
        }
    }

    fn report(&self, report: Report) -> String {
        let items = counted(self.slots.live, "item");
        match (report, self.slots.get(0).filter(|_| self.slots.live > 0)) {
            (Report::Root(_), Some(root)) => format!(
                "{} is at the root, so reading it takes no comparison.",
                self.voice.name(root)
            ),
            (Report::Root(_), None) => "the heap is empty, so it has no root.".into(),
            (Report::Array(_), _) => {
                "the array from left to right, which is the tree level by level.".into()
            }
            (Report::Size | Report::IsEmpty, _) => format!("the heap holds {items}."),
            (Report::Sorted, _) if self.moment.setup.mistake.is_some() => {
                "the heap is empty. With the mistake, is the array sorted?".into()
            }
            (Report::Sorted, _) => {
                "the heap is empty, and the same array now holds the items in order.".into()
            }
            (Report::Check, None) => "the heap is empty, so nothing is out of order.".into(),
            (Report::Check, _) if self.moment.heap.is_valid() => {
                format!("no child {} its parent, so this is a heap.", self.voice.beats())
            }
            (Report::Check, _) => format!(
                "this is not a heap: on each edge marked ✗ the child {} its parent.",
                self.voice.beats()
            ),
        }
    }
}

/// The conventions in force, as a sentence or two.
pub fn describe(setup: Setup) -> String {
    let settings = setup.settings();
    if let Some(exercise) = setup.exercise {
        return format!("{}. {}", exercise.name, exercise.rule);
    }
    let fifo = if settings.fifo { " Of equal keys, the earlier arrival (#) wins." } else { "" };
    let like = if settings.like == Library::Textbook {
        String::new()
    } else {
        format!(" It follows {}.", settings.like.title())
    };
    let (title, best, root) = (settings.title(), settings.direction.best(), settings.base.name());
    format!("In this {title} the {best} key is at the root, @{root}.{fifo}{like}")
}

/// What the measurements show at the largest size.
pub fn cost(cost: &Cost) -> String {
    let Some(row) = cost.rows.last() else { return String::new() };
    let [best, random, worst] = Case::ALL.map(|case| grouped(row.counts(case).compares));
    let lesson = match cost.operation {
        Operation::Heapify => "Most nodes are too low to sink far, so it is O(n).",
        Operation::Insert => "A random key rises little, but at worst each one goes to the root.",
        _ => "The last item usually sinks back to the bottom: O(n log n).",
    };
    format!(
        "At n = {}: {best} compares at best, {random} on random keys, {worst} at worst. {lesson}",
        grouped(row.n)
    )
}
