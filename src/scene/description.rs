//! A heap in sentences, for those who cannot see it drawn.

use itertools::Itertools;

use crate::common::cells::clip;
use crate::common::limits::DESCRIBED;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::common::text::{counted, grouped};
use crate::engine::Heap;
use crate::heap::forest::Side;

/// One sentence about the whole heap, and one for each level.
pub fn of_heap(heap: &Heap) -> Vec<Sentence> {
    let store = &heap.store;
    let name = heap.name.as_ref().map(|name| sentence!("{}: ", &**name));
    let items = if store.is_empty() { "no items".into() } else { counted(store.count(), "item") };
    let mut sentences = vec![sentence!("{}{} with {}.", name, heap.setup().title(), items)];
    let mut room = DESCRIBED;
    for (depth, level) in store.levels(store.roots().collect()).enumerate() {
        let told = &level[..level.len().min(room)];
        sentences.extend((!told.is_empty()).then(|| of_level(heap, depth, told)));
        room -= told.len();
        if told.len() < level.len() {
            let more = grouped(store.len() - DESCRIBED);
            sentences.push(sentence!("There are {} more; describe NODE reads any of them.", more));
            break;
        }
    }
    if store.sorted() > 0 {
        let sorted = (store.len()..store.slots()).take(DESCRIBED).map(|at| item(heap, at));
        let rest = if store.sorted() > DESCRIBED { " and more" } else { "" };
        sentences.push(sentence!(
            "Sorted, after the heap: {}{}.",
            Sentence::join(sorted, ", "),
            rest
        ));
    }
    sentences
}

fn of_level(heap: &Heap, depth: usize, level: &[usize]) -> Sentence {
    let store = &heap.store;
    let items = level.iter().map(|&at| item(heap, at));
    if store.array().is_some() {
        let first = heap.settings().index(level[0]);
        if heap.settings().kind.is_plain_queue() {
            return sentence!("From {}: {}.", Span::Slot(first), Sentence::join(items, ", "));
        }
        let from = if level.len() == 1 { "at" } else { "from" };
        return sentence!(
            "Level {}, {} {}: {}.",
            depth,
            from,
            Span::Slot(first),
            Sentence::join(items, ", ")
        );
    }
    if depth == 0 {
        let roots = if level.len() == 1 { "the root" } else { "the roots" };
        return sentence!("Level 0, {}: {}.", roots, Sentence::join(items, ", "));
    }
    // In a forest a node's place in its level does not tell whose child it is.
    let parents = level.iter().filter_map(|&at| store.parent(at)).dedup();
    let family = |parent| {
        let children = store.children(parent).filter(|child| level.contains(child));
        sentence!(
            "under {}, {}",
            item(heap, parent),
            Sentence::series(children.map(|at| child(heap, at)), "and")
        )
    };
    sentence!("Level {}: {}.", depth, Sentence::join(parents.map(family), "; "))
}

/// A sentence that names a node, its parent and its children.
pub fn of_node(heap: &Heap, at: usize) -> Sentence {
    let store = &heap.store;
    let placed = |at| match store.array() {
        Some(_) => sentence!("{} at {}", item(heap, at), Span::Slot(heap.settings().index(at))),
        None => item(heap, at),
    };
    if store.array().is_some() && at >= store.len() {
        return sentence!("{} is sorted, and no longer in the heap.", placed(at));
    }
    if heap.settings().kind.is_plain_queue() {
        return sentence!(
            "{} has no parent and no children, since this queue is no tree.",
            placed(at)
        );
    }
    let parent = match store.parent(at) {
        Some(parent) => sentence!("has the parent {}", placed(parent)),
        None if store.roots().nth(1).is_some() => "is a root".into(),
        None => "is the root".into(),
    };
    let named = |at| if store.array().is_some() { placed(at) } else { child(heap, at) };
    let count = store.children(at).count();
    let children = Sentence::series(store.children(at).take(DESCRIBED).map(named), "and");
    let children = match count {
        0 => "It has no children".into(),
        1 => sentence!("Its only child is {}", children),
        2..=DESCRIBED => sentence!("Its children are {}", children),
        _ => sentence!("The first of its {} children are {}", grouped(count), children),
    };
    sentence!("{} {}. {}.", placed(at), parent, children)
}

fn item(heap: &Heap, at: usize) -> Sentence {
    let is_marked = heap.store.forest().is_some_and(|forest| forest.shape().is_marked(at));
    let text = heap
        .store
        .get(at)
        .map_or(Span::Words("a hole".into()), |item| Span::Key(clip(item.text(), 80).into()));
    sentence!("{}{}", text, if is_marked { " (marked)" } else { "" })
}

/// A child's key in words, followed by "on the left" or "on the right" in a heap of linked binary trees.
fn child(heap: &Heap, at: usize) -> Sentence {
    let shape = heap.store.forest().filter(|_| heap.settings().kind.has_sides());
    let side = shape.map_or("", |forest| match forest.shape().side(at) {
        Side::Left => " on the left",
        Side::Right => " on the right",
    });
    sentence!("{}{}", item(heap, at), side)
}
