//! Questions that are answered by reasoning about a heap, rather than by performing an operation on it.

use itertools::{Itertools, chain, iproduct};

use super::question::{QuizAnswer, SheetQuestion, Slips, blank_tree, figure_of, still};
use crate::common::item::Ranking;
use crate::common::random::Random;
use crate::common::sentence::Sentence;
use crate::common::settings::Settings;
use crate::common::text::ordinal;
use crate::course::export::document::Block;
use crate::engine::{Heap, reasoning};
use crate::heap::Order;
use crate::heap::array::{Method, Mistake};
use crate::scene::{HeapPanel, Wording, children_of, claims, parent_of};
use crate::script::{ExamQuestion, Result, View};

fn listed(parts: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", parts.into_iter().map(|part| part.to_string()).join(", "))
}

fn named<const N: usize>(slips: [(String, &str); N]) -> impl Iterator<Item = QuizAnswer> {
    slips.into_iter().map(|(answer, slip)| QuizAnswer::slip(answer, slip))
}

pub fn is_heap(heap: &Heap) -> SheetQuestion {
    let (settings, wording, store) = (heap.settings(), Wording::roomy(heap.setup()), &heap.store);
    let ranking = Ranking::from(settings);
    let node = |at| format!("{} ({})", wording.name_of(store.get(at)), wording.index(at));
    let outranks =
        |a, b| store.get(a).zip(store.get(b)).is_some_and(|(a, b)| ranking.outranks(a, b));
    // The pairs that are out of order, given a right or wrong rule for finding a node's parent.
    let broken = |parent: &dyn Fn(usize) -> Option<usize>| {
        let pairs = (0..store.len()).filter_map(|at| Some((parent(at)?, at)));
        pairs.filter(|&(up, at)| outranks(at, up)).collect_vec()
    };
    let better = settings.direction.better();
    let yes = format!("Yes: no child is {better} than its parent");
    let in_words = |pairs: &[(usize, usize)]| {
        let mut named = pairs.iter().map(|&(up, at)| format!("{} above {}", node(up), node(at)));
        if pairs.is_empty() { yes.clone() } else { format!("No: {}", named.join(", ")) }
    };
    let verdict = |parent: &dyn Fn(usize) -> Option<usize>| in_words(&broken(parent));
    let truth = broken(&|at| store.parent(at));
    let answer = if truth.is_empty() { "Yes".into() } else { in_words(&truth) };
    let reason = if truth.is_empty() {
        format!("{answer}: {}", wording.is_heap())
    } else {
        format!("{answer}.")
    };
    let mistaken = Method { mistake: Some(Mistake::WrongParent), ..heap.setup().method() };
    let first_unsorted = (1..store.len()).find(|&at| outranks(at, at - 1));
    // Half of the arrays are heaps, so every quiz offers "yes" twice: for the true reason and a false one.
    let false_yeses = [
        ("Yes: it is sorted".to_owned(), "It is not sorted, and a heap need not be."),
        (
            format!("Yes: no key is {better} than the key before it"),
            "Some key is, and a heap allows that.",
        ),
        (
            format!("Yes: from left to right, no key is {better} than any key before it"),
            "Some key is, and a heap allows that.",
        ),
    ];
    let false_yes = named(false_yeses).nth(store.len() % 3).filter(|_| first_unsorted.is_some());

    let missed =
        QuizAnswer::slip(yes.clone(), "That misses a child that belongs above its parent.");
    let yeses = chain([missed], false_yes).map(|offer| QuizAnswer { is_kept: true, ..offer });
    let edges = (1..store.len()).filter_map(|at| Some((store.parent(at)?, at))).collect_vec();
    let runs = edges.iter().enumerate().filter_map(|(nth, _)| edges[nth..].get(..=nth % 3));
    let others = runs.map(|pairs| {
        QuizAnswer::other(in_words(pairs), "Hold each child against its parent again.")
    });
    let slips = [
        (
            verdict(&|at| mistaken.supposed_parent(at)),
            "That is the slip wrong-parent: it uses the other base's parent formula.",
        ),
        (
            verdict(&|at| (Some(at) == first_unsorted).then(|| at - 1)),
            "That compares neighbours in the array, but a heap need not be sorted.",
        ),
        (
            verdict(&|at| store.parent(at).filter(|&up| settings.arity.first_child(up) == at)),
            "That is the slip left-child: it looks only at the left children.",
        ),
        (
            in_words(if store.len() > 1 && truth.is_empty() { &[(0, 1)] } else { &truth }),
            "That confuses min and max.",
        ),
    ];
    let mut checked = HeapPanel::still(heap);
    checked.shows_broken = true;
    let task = format!(
        "Is this array {}? If not, name each parent and child that are out of order.",
        settings.a_title()
    );
    // As a quiz choice, the right "Yes" includes its reason, so that it looks like the wrong "Yes" choices.
    let right = QuizAnswer::slip(in_words(&truth), "");
    let data = format!("check {store}");
    SheetQuestion {
        instruction: "Draw it as a tree first.",
        given: vec![still(heap).with(View::Array)],
        blanks: vec![blank_tree(heap).with(View::Tree)],
        space: vec![Block::Lines(1)],
        solved: vec![figure_of(&checked).with(View::Tree)],
        slips: Slips::Listed(chain!([right], yeses, named(slips), others).collect()),
        ..SheetQuestion::new(settings, data, task, answer, vec![Block::Text(reason)])
    }
}

pub fn index(settings: Settings, random: &mut Random) -> SheetQuestion {
    let (arity, len) = (settings.arity, 60 + random.below(140));
    // Pick a node that has a parent and a full set of children.
    let at = 1 + random.below(arity.parents(len) - 2);
    let (index, levels) = (settings.index(at), arity.levels(len));
    let task = format!(
        "This {} holds {len} items. At which indices are (a) the parent of @{index}, (b) the children \
         of @{index} and (c) the last parent? (d) How many levels has the tree?",
        settings.title(),
    );
    let solution = [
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
    // The answer given by the index formulas for `base` (0 or 1), with the last parent off by `late` slots.
    let answer = |base, late: isize, levels: usize| {
        let by = Settings { base, ..settings };
        let at = by.position(index).expect("only the root can have index 0");
        let parent = by.index(arity.parent(at).unwrap_or(0));
        let last = settings.index(arity.parents(len) - 1).saturating_add_signed(late);
        let children = arity.children(at, usize::MAX).map(|child| by.index(child)).join(", ");
        format!("(a) {parent} (b) {children} (c) {last} (d) {levels}")
    };
    // Every combination of right and wrong parts is offered, so a majority vote on each part gives no hint.
    let bases = [
        (settings.base, ""),
        (
            settings.base.other(),
            "That is the slip wrong-parent: it uses the other base's formulas.",
        ),
    ];
    let lasts = [
        (0, ""),
        (1, "That takes the first leaf for the last parent."),
        (-1, "That stops one short of the last parent."),
    ];
    let depths = [
        (levels, ""),
        (levels - 1, "That counts the edges from the root down, and not the levels."),
    ];
    let slips = iproduct!(bases, lasts, depths).map(|(base, late, levels)| {
        let slips =
            [base.1, late.1, levels.1].into_iter().filter(|slip| !slip.is_empty()).join(" ");
        QuizAnswer::slip(answer(base.0, late.0, levels.0), &slips)
    });
    let (data, right) = (format!("index {at} {len}"), answer(settings.base, 0, levels));
    SheetQuestion::new(settings, data, task, right, solution.map(Block::Text).into())
        .offering(slips)
}

/// A question whose answer and explanation are computed by the engine's `reasoning` module.
fn reasoned(
    heap: &Heap,
    question: ExamQuestion,
    data: String,
    task: String,
) -> Result<SheetQuestion> {
    let mut steps = reasoning::answer(question, heap)?;
    let reasons = Sentence::join(steps.iter().map(|step| claims::sentence(&step.claim, heap)), " ");
    let answer = steps.pop().and_then(|last| last.answer).unwrap_or_default();
    let solution = vec![Block::Text(format!("{reasons} The answer: {answer}"))];
    Ok(SheetQuestion::new(heap.settings(), data, task, answer, solution))
}

pub fn place_of_rank(settings: Settings, rank: usize, len: usize) -> Result<SheetQuestion> {
    let key = if rank == 1 { String::new() } else { ordinal(rank) + " " };
    let task = format!(
        "{len} different keys form {}. At which indices can the {key}{} key stand?",
        settings.a_title(),
        settings.direction.best()
    );
    let indices = |keep: &dyn Fn(usize) -> bool| {
        listed((0..len).filter(|&at| keep(at)).map(|at| settings.index(at)))
    };
    let depth = |at| settings.arity.depth(at);
    let slips = [
        (indices(&|at| at + 1 == rank), "That takes the array to be sorted."),
        (
            indices(&|at| depth(at) == depth(rank - 1)),
            "That takes every key of a level to beat those of the next.",
        ),
        (
            indices(&|at| depth(at) < rank),
            "That forgets that a node's descendants must all be worse than it.",
        ),
        (indices(&|at| at > 0), "That forgets that a node's ancestors must all be better than it."),
    ];
    let places = settings.arity.places_of(rank, len).collect_vec();
    let [first, last] = [places.first(), places.last()].map(|at| at.copied().unwrap_or(0));
    let ends = [
        last,
        len - 1,
        settings.arity.capacity(depth(last)).saturating_sub(1),
        last.saturating_sub(1),
        last + 1,
    ];
    let starts = [first, first.saturating_sub(1), settings.arity.capacity(depth(first) + 1)];
    let others = iproduct!(starts, ends).filter(|(start, end)| start <= end).map(|(start, end)| {
        QuizAnswer::other(
            indices(&|at| (start..=end).contains(&at)),
            "Count the ancestors and the descendants of the first and the last of those.",
        )
    });
    let (empty, question) =
        (Heap::new(settings.into(), Vec::new()), ExamQuestion::Where { rank, len: Some(len) });
    let question = reasoned(&empty, question, format!("where {rank} {len}"), task)?;
    Ok(question.offering(named(slips).chain(others)))
}

pub fn last_inserted(heap: &Heap) -> Result<SheetQuestion> {
    let (store, last) = (&heap.store, heap.store.len().saturating_sub(1));
    let task = format!(
        "This {} was made by inserts alone. Which keys can have come last?",
        heap.settings().title()
    );
    let keys = |slots: &mut dyn Iterator<Item = usize>| {
        listed(slots.filter_map(|at| store.get(at)).unique_by(|item| item.text()))
    };
    let slips = [
        (keys(&mut [last].into_iter()), "That forgets that a new key can rise."),
        (
            keys(&mut store.path_to_root(last)),
            "That takes the whole path, without checking that it was a heap before.",
        ),
        (
            keys(&mut (heap.settings().arity.parents(store.len())..store.len())),
            "That takes any leaf, but a new key starts in the last slot.",
        ),
        (keys(&mut [0].into_iter()), "That takes a new key to enter at the root."),
    ];
    let parts = store.path_to_root(last).powerset().skip(1);
    let others = parts.map(|part| {
        QuizAnswer::other(
            keys(&mut part.into_iter()),
            "Take each key of the path out, and see whether what is left was a heap.",
        )
    });
    let question = reasoned(heap, ExamQuestion::LastInserted, format!("last {store}"), task)?;
    Ok(SheetQuestion { given: vec![still(heap)], ..question }.offering(named(slips).chain(others)))
}
