//! The test inputs: the calls made on every heap. The seeds are fixed, so verdicts are reproducible.

use std::iter::repeat_n;

use itertools::Itertools;

use super::Convention;
use super::call::MethodCall;
use super::check::Check;
use super::judge::sorted;
use super::subject::Extras;
use crate::common::random::Random;

/// The most items that the heap holds at once in any test input.
pub const MOST_ITEMS: usize = 300;

/// The test inputs that have only inserts and pops, shortest first. Each ends with the heap empty.
pub fn basic() -> Vec<Vec<MethodCall>> {
    let random = &mut Random::new(1);
    let mut inputs = vec![
        vec![
            MethodCall::Insert(1),
            MethodCall::Pop,
            MethodCall::Insert(0),
            MethodCall::Pop,
            MethodCall::Insert(-1),
        ],
        inserts(1..=7),
        inserts((1..=7).rev()),
        inserts([5; 6]),
    ];
    // A narrow spread of keys produces ties, and a wide spread almost none.
    for (round, spread) in (0..21).zip([999, 2, 999].into_iter().cycle()) {
        let mut calls = inserts(keys(4 + round, spread, random));
        churn(&mut calls, 4 + round, spread, random);
        inputs.push(calls);
    }
    let mut refilled = drained(inserts(keys(20, 50, random)));
    refilled.extend(inserts(keys(40, 50, random)));
    let mut large = inserts(keys(MOST_ITEMS - 50, 999, random));
    churn(&mut large, 50, 999, random);
    inputs.extend([refilled, inserts(keys(MOST_ITEMS, 40, random)), large]);
    inputs.into_iter().map(drained).sorted_by_key(Vec::len).collect()
}

/// The test inputs for a method other than insert and pop, shortest first.
pub fn of(check: Check, extras: &Extras) -> Vec<Vec<MethodCall>> {
    let random = &mut Random::new(2);
    let mut inputs = Vec::new();
    for len in (1..=16).chain([48]) {
        let any = keys(len, if len % 4 == 0 { 3 } else { 999 }, random);
        let different = keys(2 * len, 999, random).into_iter().unique().collect_vec();
        let (held, fresh) = different.split_at(different.len().div_ceil(2));
        inputs.push(match check {
            Check::Insert | Check::Pop | Check::Grows => continue,
            Check::Peek => asking(&MethodCall::Peek, any),
            Check::Size => asking(&MethodCall::Size, any),
            Check::IsEmpty => asking(&MethodCall::IsEmpty, any),
            Check::Build if extras.builds_apart => vec![MethodCall::Build(any)],
            Check::Build => {
                drained([vec![MethodCall::Build(any)], inserts(fresh[..len % 3].to_vec())].concat())
            }
            Check::Delete => deleting(if extras.deletes_one_copy { &any } else { held }, random),
            Check::ChangePriority => {
                let allowed = |&(old, new): &(&i64, &i64)| extras.changes.contains(&new.cmp(old));
                let changes = held.iter().zip(fresh).filter(allowed);
                let changes = changes.map(|(&old, &new)| MethodCall::Update([old, new])).collect();
                drained([inserts(held.to_vec()), changes].concat())
            }
            Check::Heapsort => {
                vec![MethodCall::Sort(any, extras.sorts.expect("a heapsort has an order"))]
            }
        });
    }
    // Random inputs seldom have a delete after which the last key must sift up, so add one for each order.
    for sign in [1, -1].into_iter().filter(|_| check == Check::Delete) {
        let keys = [1, 10, 2, 11, 12, 3, 4].map(|key| sign * key);
        inputs.push(drained([inserts(keys), vec![MethodCall::Delete(sign * 11)]].concat()));
    }
    inputs.into_iter().sorted_by_key(Vec::len).collect()
}

/// Inserts and then pops all the keys, asking `question` at each size. An empty heap is never peeked at.
fn asking(question: &MethodCall, keys: Vec<i64>) -> Vec<MethodCall> {
    let changes = drained(inserts(keys)).into_iter();
    let mut calls = Itertools::intersperse(changes, question.clone()).collect_vec();
    if *question != MethodCall::Peek {
        calls.insert(0, question.clone());
        calls.push(question.clone());
    }
    calls
}

fn deleting(keys: &[i64], random: &mut Random) -> Vec<MethodCall> {
    let mut doomed =
        keys[..keys.len().div_ceil(2)].iter().copied().map(MethodCall::Delete).collect_vec();
    random.shuffle(&mut doomed);
    drained([inserts(keys.to_vec()), doomed].concat())
}

fn keys(count: usize, spread: u16, random: &mut Random) -> Vec<i64> {
    let key =
        |_| (random.next_u64() % (2 * u64::from(spread) + 1)).cast_signed() - i64::from(spread);
    (0..count).map(key).collect()
}

pub fn inserts(keys: impl IntoIterator<Item = i64>) -> Vec<MethodCall> {
    keys.into_iter().map(MethodCall::Insert).collect()
}

/// Appends `more` random inserts and pops. `calls` must leave at least that many items, so no pop fails.
fn churn(calls: &mut Vec<MethodCall>, more: usize, spread: u16, random: &mut Random) {
    for key in keys(more, spread, random) {
        calls.push(if random.below(2) == 0 { MethodCall::Pop } else { MethodCall::Insert(key) });
    }
}

pub fn count(calls: &[MethodCall]) -> usize {
    calls.iter().fold(0, |count, call| call.count_after(count))
}

pub fn drained(mut calls: Vec<MethodCall>) -> Vec<MethodCall> {
    calls.extend(repeat_n(MethodCall::Pop, count(&calls)));
    calls
}

/// Small inputs of distinct keys that lead up to a call of this kind, smallest first. They rely on the fact
/// that inserting a valid heap's keys in array order reproduces that array.
pub fn smallest_like(
    call: &MethodCall,
    convention: &Convention,
) -> impl Iterator<Item = Vec<MethodCall>> {
    let best_first = |len| sorted(&(1..=len).collect_vec(), convention.settings.direction);
    let orders =
        (1..=7).map(best_first).flat_map(|keys| keys.clone().into_iter().permutations(keys.len()));
    let is_heap = |keys: &[i64]| convention.heap(keys.into()).is_valid();
    orders.flat_map(move |keys| match call {
        MethodCall::Build(_) if keys.len() <= 5 => vec![vec![MethodCall::Build(keys)]],
        MethodCall::Insert(_) if keys.len() <= 5 || is_heap(&keys[..keys.len() - 1]) => {
            vec![inserts(keys)]
        }
        &MethodCall::Sort(_, order) if keys.len() <= 5 => vec![vec![MethodCall::Sort(keys, order)]],
        MethodCall::Peek | MethodCall::Size | MethodCall::IsEmpty if keys.len() <= 3 => {
            vec![[inserts(keys), vec![call.clone()]].concat()]
        }
        &MethodCall::Update([old, new]) if is_heap(&keys) && keys.len() <= 4 => {
            let update = |&key| {
                [
                    inserts(keys.clone()),
                    vec![MethodCall::Update([key, if new < old { 0 } else { 9 }])],
                ]
                .concat()
            };
            keys.iter().map(update).collect()
        }
        MethodCall::Pop if is_heap(&keys) => vec![drained(inserts(keys))],
        MethodCall::Delete(_) if is_heap(&keys) && keys.len() <= 6 => {
            let delete = |&key| [inserts(keys.clone()), vec![MethodCall::Delete(key)]].concat();
            keys.iter().map(delete).collect()
        }
        _ => Vec::new(),
    })
}

/// Restricts an input to a heap of capacity `room`. An input of only inserts and pops drops the calls that do
/// not fit. Any other input must fit whole or is `None`, since its later calls refer to earlier keys.
pub fn within(mut calls: Vec<MethodCall>, room: usize) -> Option<Vec<MethodCall>> {
    let (length, mut held) = (calls.len(), 0);
    let is_basic = calls.iter().all(|call| call.check().is_basic());
    calls.retain(|call| {
        let after = call.count_after(held);
        let fits = after.max(call.brings()) <= room && (held > 0 || *call != MethodCall::Pop);
        held = if fits { after } else { held };
        fits
    });
    (is_basic || calls.len() == length).then_some(calls)
}
