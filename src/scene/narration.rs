//! One plain sentence for each step of a lesson: what happened, and why.

use super::{Wording, forest};
use crate::common::item::Item;
use crate::common::named::Named;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::common::text::counted;
use crate::engine::{Demo, Moment, Op, Reply, Report, Step, Store, Task};
use crate::heap::array::{ArrayStep, Comparison, Mistake, Route, SiftEnd, Sink, SwapKind};
use crate::heap::{Kind, Operation};

/// What the sentence is about: `insert 99`, `GET`, `heapify`. `typed` is the command word.
pub fn subject(moment: &Moment<'_>, typed: &str, wording: Wording) -> Sentence {
    let verb = |ours: &'static str| if moment.heap.setup().judge.is_some() { typed } else { ours };
    match moment.task {
        Task::Op(Op::Insert(item)) => sentence!("{} {}", verb("insert"), wording.name(item)),
        Task::Ran(ran) => crate::common::cells::clip(&ran.command, 30).to_string().into(),
        Task::Event(progress) => super::application::subject(progress).into(),
        Task::Op(Op::Pop(Reply::Moved)) => "move".into(),
        Task::Op(Op::Pop(_)) => verb("pop").into(),
        Task::Op(Op::Append(_)) => "merge".into(),
        Task::Op(Op::JoinFront) => "build".into(),
        Task::Op(Op::PopFarEnd) => {
            sentence!("pop-{}", wording.settings.direction.opposite().name())
        }
        Task::Op(Op::SiftUp(_)) => "sift up".into(),
        Task::Op(Op::SiftDown(_)) => "sift down".into(),
        Task::Op(Op::Heapify(_)) if wording.settings.kind.is_plain_queue() => "build".into(),
        Task::Op(Op::Heapify(_)) => "heapify".into(),
        Task::Op(Op::Swap(..)) => "swap".into(),
        Task::Report(Report::Check) => "check".into(),
        Task::Report(_) | Task::Demo(Demo::Inspect(..)) => typed.into(),
        task => task.operation().map_or("", Operation::name).into(),
    }
}

pub fn sentence(moment: &Moment<'_>, line: &str, wording: Wording) -> Sentence {
    let narrator = Narrator { moment, store: &moment.heap.store, wording };
    match moment.step() {
        Some(Step::Array(step)) => {
            let of_kind = match moment.heap.settings().kind {
                Kind::MinMax => narrator.min_max_step(step),
                kind if kind.is_plain_queue() => narrator.queue_step(step),
                _ => None,
            };
            of_kind.unwrap_or_else(|| narrator.step(step))
        }
        Some(&Step::Forest(step)) => forest::sentence(moment, step, wording),
        None => narrator.task(line),
    }
}

/// At the last step of a sift, a sentence that sums up the whole sift. `None` at any other step.
pub fn whole_sift(moment: &Moment<'_>, wording: Wording) -> Option<Sentence> {
    let slots = &moment.heap.store;
    let &ArrayStep::Settle { from, at, .. } = moment.array_step()? else { return None };
    let name = wording.name(slots.get(at)?);
    let is_pop = matches!(moment.task, Task::Op(Op::Pop(_)));
    let popped = moment.steps.iter().filter(|_| is_pop).find_map(|step| match step {
        Step::Array(ArrayStep::Take { item, .. }) => Some(wording.name(item)),
        _ => None,
    });
    if wording.settings.kind == Kind::Unsorted {
        return Some(sentence!(
            "{} comes out, and the last item, {}, takes its slot.",
            popped?,
            name
        ));
    }
    // Sum up only ordinary sifts. In a min-max heap the key that stops need not be the one that started.
    moment.route()?;
    let fills_root = from == 0 && is_pop;
    let outcome = match (at.cmp(&from), wording.index(from), wording.index(at)) {
        // In a pop the key was moved into the root first, so "stays at the root" alone would mislead.
        (std::cmp::Ordering::Equal, ..) if fills_root => {
            sentence!("{} takes the empty root and stays there", name)
        }
        (std::cmp::Ordering::Greater, _, at) if fills_root => {
            sentence!("{} takes the empty root and sinks to {}", name, at)
        }
        (std::cmp::Ordering::Less, from, at) => sentence!("{} rises from {} to {}", name, from, at),
        (std::cmp::Ordering::Equal, _, at) => sentence!("{} stays at {}", name, at),
        (std::cmp::Ordering::Greater, from, at) => {
            sentence!("{} sinks from {} to {}", name, from, at)
        }
    };
    let sorted = slots.get(slots.len()).filter(|_| matches!(moment.task, Task::Op(Op::Extract)));
    Some(match (sorted, popped) {
        (Some(sorted), _) => {
            sentence!("{} goes to the end, and {}.", wording.name(sorted), outcome)
        }
        (None, Some(popped)) => sentence!("{} comes out. Then {}.", popped, outcome),
        (None, None) => sentence!("{}.", outcome),
    })
}

pub(super) struct Narrator<'a> {
    pub moment: &'a Moment<'a>,
    pub store: &'a Store,
    pub wording: Wording,
}

impl Narrator<'_> {
    pub fn item(&self, at: usize) -> &Item {
        self.store.get(at).expect("a step or a task names only nodes that hold items")
    }

    pub fn name(&self, at: usize) -> Span {
        self.wording.name(self.item(at))
    }

    fn step(&self, step: &ArrayStep<Item>) -> Sentence {
        let wording = self.wording;
        match *step {
            ArrayStep::Begin { at } => self.begin(at),
            ArrayStep::Compare { challenger, holder, kind, wins } => {
                self.comparison(challenger, holder, kind, wins)
            }
            ArrayStep::Swap { from, to, kind } => self.swap(from, to, kind),
            ArrayStep::Settle { at, stop, .. } => self.stop(at, stop),
            ArrayStep::Place { at } => match (self.moment.task, self.name(at)) {
                (Task::Op(Op::Replace(_) | Op::PushPop(_)), name) => {
                    sentence!("{} takes the empty root.", name)
                }
                (Task::Op(Op::Append(_)), name) => {
                    sentence!("{} is appended at {}, with no sifting yet.", name, wording.index(at))
                }
                (_, name) if at == 0 => {
                    sentence!(
                        "{} is the first item, so it goes to the root, {}.",
                        name,
                        wording.index(0)
                    )
                }
                (_, name) => sentence!(
                    "{} goes to the first free slot, {}, which keeps the tree complete.",
                    name,
                    wording.index(at)
                ),
            },
            ArrayStep::Take { at, ref item } => {
                let name = wording.name(item);
                match self.moment.task {
                    _ if self.store.is_empty() => {
                        sentence!("{} comes out, and nothing is left.", name)
                    }
                    Task::Op(Op::SetAside) => sentence!(
                        "{} is set aside until the end, so that every parent has two children.",
                        name
                    ),
                    Task::Op(Op::Delete(_)) if at == self.store.len() => {
                        sentence!("{} is the last item, so it comes out and leaves no hole.", name)
                    }
                    Task::Op(Op::Delete(_)) => {
                        sentence!("{} comes out of {} and leaves a hole.", name, wording.index(at))
                    }
                    _ => sentence!(
                        "{} comes out of the root, the place of {}, and leaves a hole.",
                        name,
                        wording.best_item()
                    ),
                }
            }
            ArrayStep::Move { to, .. } => sentence!(
                "the last item, {}, fills the hole, which keeps the tree complete.",
                self.name(to)
            ),
            ArrayStep::Shift => {
                "every item moves one slot left, and so to another place in the tree. That is the \
                 mistake."
                    .into()
            }
            ArrayStep::Rekey { at, ref old } => {
                sentence!(
                    "{} at {} becomes {}, and may now be out of place.",
                    wording.name(old),
                    wording.index(at),
                    self.name(at)
                )
            }
            ArrayStep::Offer { ref item, enters } => {
                let relation = wording.relation(item, "the root ", self.item(0));
                let outcome = if enters {
                    "the root comes out instead"
                } else {
                    "it comes straight back out"
                };
                sentence!("{}, so {}.", relation, outcome)
            }
            ArrayStep::Retire { at: 0 } => {
                sentence!("{} is the only item left, so it is in its final place.", self.name(0))
            }
            ArrayStep::Retire { at } => sentence!(
                "{} is in its final place, and the heap shrinks to {}.",
                self.name(at),
                counted(at, "item")
            ),
        }
    }

    fn begin(&self, at: usize) -> Sentence {
        let node = sentence!("{} at {}", self.name(at), self.wording.index(at));
        let is_last_parent = at + 1 == self.wording.settings.arity.parents(self.store.len());
        match (self.moment.task, self.wording.setup.method().mistake) {
            (Task::Op(Op::Heapify(_)), _) if self.wording.setup.method().heapifies_top_down() => {
                sentence!("sift down {}, though what is below it may not be in order yet.", node)
            }
            (Task::Op(Op::Heapify(_)), _) if is_last_parent => {
                sentence!("leaves are heaps already, so start with the last parent, {}.", node)
            }
            (Task::Op(Op::Heapify(_)), None) => {
                sentence!("the subtrees below {} are heaps by now, so it sifts down next.", node)
            }
            (Task::Op(Op::Heapify(_)), _) => sentence!("{} sifts down next.", node),
            _ => sentence!("start from {}.", node),
        }
    }

    fn comparison(
        &self,
        challenger: usize,
        holder: usize,
        kind: Comparison,
        wins: bool,
    ) -> Sentence {
        let wording = self.wording;
        let (a, b) = (self.item(challenger), self.item(holder));
        let (ours, theirs) = (wording.name(a), wording.name(b));
        // When two plain keys differ, the sentence need not explain why one of them wins the comparison.
        let is_obvious = wording.setup.records().is_none() && a.key() != b.key();
        if kind == Comparison::OfSiblings {
            let (chosen, other) = if wins { (a, b) } else { (b, a) };
            return match (wording.ties(a, b), wins) {
                (true, false) => {
                    sentence!(
                        "the children {} and {} tie, so the left one is chosen.",
                        theirs,
                        ours
                    )
                }
                (true, true) => sentence!(
                    "the children {} and {} tie, and {} chooses the right one.",
                    theirs,
                    ours,
                    wording.settings.like.title()
                ),
                _ => sentence!("compare the children: {}.", wording.relation(chosen, "", other)),
            };
        }
        let direction = wording.settings.direction;
        let child = || sentence!("its {} child {}", self.child_role(holder), ours);
        let parent = self.parent_role(challenger, holder);
        let question = match (kind == Comparison::WithParent, wording.setup.records()) {
            (true, Some(_)) => sentence!("does {} go before {}{}?", ours, parent, theirs),
            (true, None) => {
                sentence!("is {} {} than {}{}?", ours, direction.better(), parent, theirs)
            }
            (false, Some(_)) => sentence!("does {} go after {}?", theirs, child()),
            (false, None) => {
                sentence!("is {} {} than {}?", theirs, direction.opposite().better(), child())
            }
        };
        let answer = if wins { "Yes" } else { "No" };
        match wording.setup.records() {
            _ if wins && wording.ties(a, b) => sentence!(
                "{} They tie, which is enough for {}.",
                question,
                wording.settings.like.title()
            ),
            _ if is_obvious => sentence!("{} {}.", question, answer),
            Some(_) => sentence!("{} {}: {}.", question, answer, wording.relation(a, "", b)),
            None if wording.settings.fifo => {
                let first = if wins { "the child" } else { "the parent" };
                sentence!(
                    "{} They tie, and {} arrived first, so {}.",
                    question,
                    first,
                    answer.to_lowercase()
                )
            }
            None => sentence!("{} No, they tie.", question),
        }
    }

    /// The words "its parent", or "its supposed parent" if a deliberately wrong formula found another node.
    fn parent_role(&self, child: usize, taken: usize) -> &'static str {
        let is_wrong_parent = self.wording.setup.mistake == Some(Mistake::WrongParent)
            && self.store.parent(child) != Some(taken);
        if is_wrong_parent { "its supposed parent " } else { "its parent " }
    }

    /// The adjective that explains why this child of `parent` was chosen: `only`, `left`, `larger`.
    fn child_role(&self, parent: usize) -> &'static str {
        let has_last = self.store.parent(self.store.len() - 1) == Some(parent);
        match (self.store.children(parent).count(), self.moment.route().and_then(Route::sink)) {
            (1, _) => "only",
            (_, Some(Sink::LeftOnly)) => "left",
            (2, Some(Sink::SkipsLast)) if has_last => "left",
            _ => self.wording.better(),
        }
    }

    /// The sentence for a swap. The swap has already been made, so the moving item is at `to`.
    fn swap(&self, from: usize, to: usize, kind: SwapKind) -> Sentence {
        let wording = self.wording;
        let (mover, other) = (self.item(to), self.item(from));
        let (ours, theirs) = (wording.name(mover), wording.name(other));
        let role = || self.child_role(from);
        match kind {
            SwapKind::Rise | SwapKind::Rebound => {
                wording.because(mover, self.parent_role(from, to), other, "they swap")
            }
            SwapKind::Sink if wording.ties(mover, other) => {
                sentence!(
                    "{} ties with its child {}, and {} swaps them all the same.",
                    ours,
                    theirs,
                    wording.settings.like.title()
                )
            }
            SwapKind::Sink => {
                wording.because(mover, &format!("its {} child ", role()), other, "they swap")
            }
            SwapKind::Dive => {
                let library = wording.settings.like.title();
                sentence!(
                    "the {} child, {}, moves up unchecked: {} takes {} down to a \
                     leaf first.",
                    role(),
                    theirs,
                    library,
                    ours
                )
            }
            SwapKind::Extract => sentence!(
                "the root, {}, is {} left, so it swaps with the last, {}.",
                ours,
                wording.best_item(),
                theirs
            ),
            SwapKind::Asked => sentence!("{} and {} change places.", ours, theirs),
        }
    }

    fn stop(&self, at: usize, stop: SiftEnd) -> Sentence {
        let wording = self.wording;
        let (item, name) = (self.item(at), self.name(at));
        let stays = sentence!("{} stays at {}", name, wording.index(at));
        match stop {
            SiftEnd::Top if at == 0 => {
                sentence!("{} is at the root and has no parent, so the sift stops.", name)
            }
            SiftEnd::Top => sentence!("{} is back where its sift began, so the sift stops.", name),
            SiftEnd::Leaf => sentence!("{} has no children, so the sift stops.", name),
            SiftEnd::UnderParent => {
                let parent = wording.setup.method().supposed_parent(at).expect("it is under one");
                wording.because(item, self.parent_role(at, parent), self.item(parent), &stays)
            }
            SiftEnd::OverChild(child) => wording.because(
                item,
                &format!("its {} child ", self.child_role(at)),
                self.item(child),
                &stays,
            ),
            SiftEnd::Between => sentence!(
                "{} is in order both upwards and downwards, so it stays at {}.",
                name,
                wording.index(at)
            ),
            SiftEnd::GaveUpRising | SiftEnd::GaveUpSinking => {
                let why = match wording.setup.mistake {
                    Some(Mistake::WrongParent) => {
                        "stops, since the formula gives the unused slot 0"
                    }
                    Some(Mistake::SkipsLast) => "stops, and never sees its child in the last slot",
                    _ => "stops after one swap and looks no further",
                };
                sentence!("{} {}. That is the mistake.", name, why)
            }
        }
    }
}
