//! The built-in code listing for the algorithm on view: which blocks are shown, and which line is running.
//! It is adapted to the heap's kind, order, index base and arity, and to any library or mistake it imitates.

use itertools::Itertools;

use super::Wording;
use super::arithmetic::{child_formula, parent_formula, wrong_parent_formula};
use super::call::Call;
use super::listing;
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::named::Named;
use crate::common::settings::Base;
use crate::engine::{Heap, Moment, Step};
use crate::heap::array::{ArrayStep, Comparison, Mistake, Rise, Route, SiftEnd, Sink, SwapKind};
use crate::heap::forest::{
    CascadeOutcome, CompareReason, CutReason, ForestStep, Goal, LinkReason, Pass,
};
use crate::heap::{Kind, Operation};
use crate::script::{Cue, Language, ListedLine};

/// The lines of code for the operation that is running at this step. `None` if no heap algorithm is.
pub fn running(language: Language, moment: &Moment<'_>) -> Option<Vec<ListedLine>> {
    let call = Call::of_task(moment.task)?;
    Some(match moment.steps.first().and_then(Step::on_forest) {
        Some(ForestStep::Choose { goal: Goal::Reinsert, .. }) => {
            blocks(language, &["reinsert", "delete", "insert"], moment.heap, None)
        }
        _ => of_call(language, call, moment.heap),
    })
}

/// The lines of code for the function `call`, followed by those of the functions that it calls.
pub fn of_call(language: Language, call: Call, heap: &Heap) -> Vec<ListedLine> {
    let kind = heap.settings().kind;
    let method = heap.store.array().map(|array| array.method).filter(|_| kind == Kind::Binary);
    let route = method.map(|method| method.route(call.operation()));
    let own = match route {
        Some(route) => sift_blocks(call, heap.setup().mistake, route),
        None if kind.is_forest() => forest_blocks(call, kind).into(),
        None => Vec::new(),
    };
    blocks(language, &own, heap, route.and_then(Route::sink))
}

pub fn blocks(
    language: Language,
    own: &[&str],
    heap: &Heap,
    sink: Option<Sink>,
) -> Vec<ListedLine> {
    let settings = heap.settings();
    let files = listing::files(language, settings.kind);
    let names = own.iter().chain(settings.descriptor().helpers);
    names.flat_map(|name| listing::block(files, name, |name| value(heap, sink, name))).collect()
}

/// The tag (`Cue`) of the listing line that this step runs. `None` if the step matches no line.
pub fn cue(moment: &Moment<'_>) -> Option<Cue> {
    moment.task.operation()?;
    match moment.step()? {
        // Heapsort's loop has ended when one key is left.
        Step::Array(ArrayStep::Retire { at: 0 }) => None,
        Step::Array(step) if moment.heap.settings().kind == Kind::MinMax => {
            min_max_cue(moment, step)
        }
        Step::Array(step) => Some(match (moment.heap.settings().kind, step) {
            (Kind::Unsorted, ArrayStep::Compare { .. }) => Cue::PickChild,
            (Kind::Sorted, ArrayStep::Compare { .. } | ArrayStep::Settle { .. }) => Cue::CompareUp,
            (Kind::Sorted, ArrayStep::Swap { .. }) => Cue::SwapUp,
            _ => array_cue(step),
        }),
        &Step::Forest(step) => forest_cue(step),
    }
}

/// The names of the listing blocks for an operation on a binary heap, and for the sifts that it calls.
fn sift_blocks(call: Call, mistake: Option<Mistake>, route: Route) -> Vec<&'static str> {
    let mend = match route {
        Route::UpElseDown(..) => "up else down",
        Route::DownElseUp(..) => "down else up",
        Route::Up(_) | Route::Down(_) => "down only",
    };
    let caller: &[_] = match call {
        Call::Of(Operation::Insert) => &["insert"],
        Call::Of(Operation::Pop) if mistake == Some(Mistake::ShiftsArray) => &["pop by shifting"],
        Call::Of(Operation::Pop) => &["pop"],
        Call::Of(Operation::Delete) => &["delete", mend],
        Call::Of(Operation::Update) => &["update", mend],
        Call::Of(Operation::Replace) => &["replace"],
        Call::Of(Operation::PushPop) => &["pushpop"],
        Call::Of(Operation::Heapify | Operation::Meld) if mistake == Some(Mistake::TopDown) => {
            &["heapify top-down"]
        }
        Call::Of(Operation::Heapify | Operation::Meld) => &["heapify"],
        Call::Of(Operation::Sort) => &["sort"],
        Call::SiftUp => &["call siftUp"],
        Call::SiftDown => &["call siftDown"],
    };
    let rising: &[_] = match route.rise() {
        None => &[],
        Some(Rise::Textbook) => &["siftUp"],
        Some(Rise::Once) => &["siftUp", "stop rising"],
        Some(Rise::WrongParent) => &["siftUp by the wrong parent"],
    };
    let sinking: &[_] = match route.sink() {
        None => &[],
        Some(Sink::Textbook | Sink::RightOnTie) => &["siftDown"],
        Some(Sink::Once) => &["siftDown", "stop sinking"],
        Some(Sink::PastEquals) => &["siftDown past equals"],
        Some(Sink::DiveLeft | Sink::DiveRight) => &["siftDown to a leaf and back"],
        Some(Sink::LeftOnly) => &["siftDown by the left child"],
        Some(Sink::SkipsLast) => &["siftDown without the last slot"],
    };
    [caller, rising, sinking].concat()
}

fn forest_blocks(call: Call, kind: Kind) -> &'static [&'static str] {
    match call.operation() {
        Operation::Heapify if kind.has_sides() => &["build"],
        Operation::Insert | Operation::Heapify | Operation::PushPop => &["insert"],
        Operation::Pop | Operation::Sort | Operation::Replace => &["pop", "delete"],
        Operation::Meld => &["meld"],
        Operation::Delete => &["delete"],
        Operation::Update => &["decrease"],
    }
}

/// The text for a placeholder. Placeholders for words are named after the min-heap's word, as in `smaller`.
fn value(heap: &Heap, sink: Option<Sink>, placeholder: &str) -> String {
    let (setup, settings) = (heap.setup(), heap.settings());
    let placeholder = &placeholder.replace("[root]", &format!("[{}]", settings.index(0)));
    let (order, is_from_one) = (settings.direction, settings.base == Base::One);
    let [beats, yields, decrease] = match order {
        Direction::Min => ["<", ">=", "decrease"],
        Direction::Max => [">", "<=", "increase"],
    };
    let child = || child_formula(settings, "i", 0, "*");
    // When more than the key decides the order, `<` would be wrong, so the listing calls `first(a, b)`.
    let compare = |a: &str, sign, b, negation| {
        if settings.fifo || setup.records().is_some() {
            format!("{negation}first({a}, {b})")
        } else {
            format!("{a} {sign} {b}")
        }
    };
    match placeholder.split(' ').collect_vec()[..] {
        ["root"] => settings.index(0).to_string(),
        ["last"] => if is_from_one { "n" } else { "n - 1" }.into(),
        ["parent"] => parent_formula(settings, "i"),
        ["parent", of, sign] => parent_formula(settings, of).replace('/', sign),
        ["child", "spaced"] => child_formula(settings, "i", 0, " * "),
        ["MIN"] => order.name().to_uppercase(),
        ["wrong-parent"] => wrong_parent_formula(settings, "i"),
        ["child"] => child(),
        ["has-child"] => format!("{} {} n", child(), if is_from_one { "<=" } else { "<" }),
        ["better"] => Wording::from(setup).better().into(),
        ["side"] => sink.map_or("", Sink::side).into(),
        ["root", "yields", b] => compare(&format!("A[{}]", settings.index(0)), yields, b, "not "),
        [a, "yields", b] => compare(a, yields, b, "not "),
        [a, "beats", b] => compare(a, beats, b, ""),
        ["<"] => beats.into(),
        ["min"] => order.name().into(),
        ["smaller"] => order.better().into(),
        ["smallest"] => order.best().into(),
        ["decrease"] => decrease.into(),
        _ => unreachable!("no listing has the placeholder {placeholder}"),
    }
}

fn array_cue(step: &ArrayStep<Item>) -> Cue {
    match step {
        ArrayStep::Begin { .. } => Cue::Begin,
        ArrayStep::Place { .. } => Cue::Place,
        ArrayStep::Take { .. } => Cue::Take,
        ArrayStep::Move { .. } | ArrayStep::Shift => Cue::Move,
        ArrayStep::Rekey { .. } => Cue::Rekey,
        ArrayStep::Offer { .. } => Cue::Offer,
        ArrayStep::Retire { .. } => Cue::Retire,
        ArrayStep::Swap { kind, .. } => match kind {
            SwapKind::Extract | SwapKind::Asked => Cue::Extract,
            SwapKind::Rise => Cue::SwapUp,
            SwapKind::Rebound => Cue::Rebound,
            SwapKind::Sink | SwapKind::Dive => Cue::SwapDown,
        },
        ArrayStep::Compare { kind, .. } => match kind {
            Comparison::OfSiblings | Comparison::OfDescendants(_) => Cue::PickChild,
            Comparison::WithParent => Cue::CompareUp,
            Comparison::WithNewParent => Cue::Rebound,
            Comparison::WithChild => Cue::CompareDown,
        },
        ArrayStep::Settle { stop, .. } => match stop {
            SiftEnd::UnderParent => Cue::CompareUp,
            SiftEnd::OverChild(_) => Cue::CompareDown,
            SiftEnd::Top => Cue::AtTop,
            SiftEnd::Leaf => Cue::AtLeaf,
            SiftEnd::Between => Cue::Stay,
            SiftEnd::GaveUpRising => Cue::GiveUpRising,
            SiftEnd::GaveUpSinking => Cue::GiveUpSinking,
        },
    }
}

/// The tag of the listing line for a min-max heap's step. Steps to a grandparent have tags of their own.
fn min_max_cue(moment: &Moment<'_>, step: &ArrayStep<Item>) -> Option<Cue> {
    let skips_a_level = |lower, upper| moment.heap.store.parent(lower) != Some(upper);
    Some(match *step {
        ArrayStep::Compare { challenger, holder, kind: Comparison::WithParent, .. }
            if skips_a_level(challenger, holder) =>
        {
            Cue::CompareUpTwo
        }
        ArrayStep::Swap { from, to, kind: SwapKind::Rise } if skips_a_level(from, to) => {
            Cue::SwapUpTwo
        }
        // Highlight nothing: no line picks the child for `pop-max`, and a sift can end at several lines.
        ArrayStep::Compare { kind: Comparison::OfSiblings, .. } | ArrayStep::Settle { .. } => {
            return None;
        }
        _ => array_cue(step),
    })
}

fn forest_cue(step: ForestStep) -> Option<Cue> {
    Some(match step {
        ForestStep::Add { .. } | ForestStep::Arrive { .. } => Cue::Begin,
        ForestStep::Choose { .. } => Cue::Choose,
        ForestStep::Remove { .. } => Cue::Take,
        ForestStep::Rekey { .. } => Cue::Rekey,
        ForestStep::Compare { reason: CompareReason::Link(_), .. } => Cue::CompareRoots,
        ForestStep::Compare { reason: CompareReason::Parent, .. } => Cue::CompareUp,
        ForestStep::Compare { reason: CompareReason::Minimum, .. } => Cue::CompareBest,
        ForestStep::Link { reason: LinkReason::FillsGap, .. } => Cue::FillGap,
        ForestStep::Link { .. } => Cue::Link,
        ForestStep::Cut { reason: CutReason::LostInJoin, .. } => Cue::SetAside,
        ForestStep::Cut { .. } => Cue::Cut,
        ForestStep::Shift { .. } => Cue::Shift,
        ForestStep::TestChildren { .. } => Cue::TestChildren,
        ForestStep::Flip { .. } => Cue::SwapChildren,
        ForestStep::Swap { .. } => Cue::SwapUp,
        ForestStep::Cascade { outcome: CascadeOutcome::Spared, .. } => Cue::Spare,
        ForestStep::Cascade { outcome: CascadeOutcome::Marked, .. } => Cue::Mark,
        ForestStep::Cascade { outcome: CascadeOutcome::Cut, .. } => Cue::Cascade,
        ForestStep::Pass(Pass::First) => Cue::FirstPass,
        ForestStep::Pass(Pass::Second) => Cue::SecondPass,
        ForestStep::Sum { .. } => Cue::Sum,
        ForestStep::Column { .. } => Cue::Column,
        ForestStep::Lookup { found: None, .. } => Cue::DegreeFree,
        ForestStep::Lookup { found: Some(_), .. } => Cue::DegreeTaken,
        ForestStep::Done => return None,
    })
}
