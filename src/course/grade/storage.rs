//! Checking that a heap stores its own items rather than using a library's queue, and that its array can grow.

use super::call::{Container, MethodCall, StoreKind, Value};
use super::failure::Defect;
use super::inputs::inserts;
use super::subject::{Graded, TestBench};
use crate::common::direction::Direction;

/// A heap that accepts this many items is assumed to grow.
const MANY: usize = 12_000;

/// The name of the library or map that does the work of the heap's inserts and pops, if there is one.
pub fn library(bench: &mut TestBench<'_>) -> Graded<Option<String>> {
    let keys = bench.keys.unordered();
    let stores = bench.subject.stores(&inserts(keys.clone()))?;
    let is_own = |store: &Container| match store.kind {
        StoreKind::Array => store.len >= keys.len(),
        StoreKind::Nodes => true,
        StoreKind::Map | StoreKind::Queue => false,
    };
    // Many correct heaps keep a map from key to index, so a map counts only if there is no array or tree.
    let has_own = stores.iter().any(is_own);
    let holds_keys = |store: &&Container| {
        let held = store.keys.as_deref().unwrap_or_default();
        !has_own
            && store.kind == StoreKind::Map
            && keys.iter().all(|&key| held.contains(&Some(key)))
    };
    let map = stores.iter().find(holds_keys).map(|store| store.name.clone());
    let pop = (!bench.has_hung).then_some(MethodCall::Pop);
    Ok(queue_used(bench, &[inserts(keys), pop.into_iter().collect()].concat())?.or(map))
}

/// The library's priority queue that these calls use, if they use one.
pub fn queue_used(bench: &mut TestBench<'_>, calls: &[MethodCall]) -> Graded<Option<String>> {
    let mut stores = bench.subject.stores(calls)?.into_iter();
    Ok(stores.find(|store| store.kind == StoreKind::Queue).map(|store| store.name))
}

/// Checks that the heap grows, by inserting `MANY` keys with the best one last. A full heap may drop keys
/// silently, so if its pop is correct (`can_pop`), a final pop must return that best key.
pub fn growth(
    bench: &mut TestBench<'_>,
    order: Direction,
    can_pop: bool,
) -> Graded<Option<Defect>> {
    let [low, high] = [120, 160].map(|key| bench.keys.probe(key));
    let (best, other) = if order == Direction::Min { (low, high) } else { (high, low) };
    let mut calls = inserts(std::iter::repeat_n(other, MANY - 1).chain([best]));
    calls.extend(can_pop.then_some(MethodCall::Pop));
    let transcript = bench.subject.run_cramped(&calls)?;
    let held = transcript.replies.len();
    if held < calls.len() {
        return Ok(Some(Defect::Full(held.min(MANY), transcript.stop)));
    }
    if can_pop && transcript.replies[MANY].value != Some(Value::Key(best)) {
        return Ok(Some(Defect::Full(MANY, None)));
    }
    let stores = bench.subject.stores(&calls[..1])?.into_iter();
    let slots = stores.filter(|store| store.kind == StoreKind::Array).map(|store| store.len).max();
    Ok(slots.filter(|&slots| slots >= MANY).map(Defect::Oversized))
}
