use std::collections::BinaryHeap;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::testing::seeded;

/// A key, and a serial number that tells equal keys apart without ordering them.
#[derive(Clone, Copy, Debug)]
struct Tagged(u8, usize);

impl Ord for Tagged {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Tagged {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Tagged {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Tagged {}

fn serials(items: &[Tagged]) -> Vec<usize> {
    items.iter().map(|item| item.1).collect()
}

fn methods() -> impl Strategy<Value = Method> {
    let wide = Arity::RANGE
        .prop_map(|arity| Method { arity: Arity::new(arity).unwrap(), ..Method::default() });
    prop_oneof![
        wide,
        select(&Library::ALL[..]).prop_map(|library| Method { library, ..Method::default() })
    ]
}

fn keys() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(0..12_u8, 0..40)
}

fn built(keys: &[u8], method: Method) -> Heap<u8, Largest> {
    let mut heap = Heap::new(keys.to_vec(), Largest, method);
    heap.heapify(&mut Unobserved);
    heap
}

/// Heap order by the definition, sharing no arithmetic with the code under test.
fn is_heap(keys: &[u8], arity: usize) -> bool {
    keys.iter()
        .enumerate()
        .all(|(at, key)| keys.iter().skip(arity * at + 1).take(arity).all(|child| child <= key))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_operation_keeps_heap_order_and_the_right_keys(
        method in methods(),
        start in keys(),
        operations in prop::collection::vec((0..6, 0..12_u8, any::<Index>()), 0..40),
    ) {
        let (mut heap, mut model) = (built(&start, method), start);
        for (operation, key, index) in operations {
            let (at, largest) = (index.index(heap.len().max(1)), model.iter().max().copied());
            let (old, observer) = (heap.items().get(at).copied(), &mut Unobserved);
            let (added, taken) = match if heap.is_empty() { 0 } else { operation } {
                0 => (Some(key), { heap.insert(key, observer); None }),
                1 => (None, heap.pop(observer).filter(|&popped| Some(popped) == largest)),
                2 => (None, Some(heap.delete(at, observer)).filter(|&deleted| Some(deleted) == old)),
                3 => (Some(key), { heap.update(at, key, observer); old }),
                4 => (Some(key), Some(heap.replace(key, observer)).filter(|&root| Some(root) == largest)),
                _ => (Some(key), Some(heap.push_pop(key, observer)).filter(|&out| Some(out) == largest.max(Some(key)))),
            };
            model.extend(added);
            if let Some(taken) = taken {
                model.remove(model.iter().position(|&key| key == taken).unwrap());
            }
            model.sort_unstable();
            let mut held = heap.items().to_vec();
            prop_assert!(is_heap(&held, method.arity.get()));
            held.sort_unstable();
            prop_assert_eq!(&held, &model);
        }
    }

    #[test]
    fn popping_and_heapsort_agree_with_a_sort(method in methods(), mut keys in keys()) {
        let (mut popping, mut sorting) = (built(&keys, method), built(&keys, method));
        keys.sort_unstable();
        let mut popped: Vec<u8> = std::iter::from_fn(|| popping.pop(&mut Unobserved)).collect();
        popped.reverse();
        prop_assert_eq!(&popped, &keys);
        (0..keys.len()).for_each(|_| sorting.extract(&mut Unobserved));
        prop_assert!(sorting.is_empty());
        prop_assert_eq!(sorting.array(), &keys);
    }

    #[test]
    fn like_rust_is_binary_heap_ties_included(start in keys(), operations in prop::collection::vec((0..3, 0..12_u8), 0..30)) {
        let start: Vec<Tagged> = start.into_iter().zip(0..).map(|(key, serial)| Tagged(key, serial)).collect();
        let mut real = BinaryHeap::from(start.clone());
        let mut ours = Heap::new(start, Largest, Method { library: Library::Rust, ..Method::default() });
        ours.heapify(&mut Unobserved);
        for ((operation, key), serial) in operations.into_iter().zip(100..) {
            prop_assert_eq!(serials(ours.items()), serials(real.as_slice()));
            let item = Tagged(key, serial);
            match operation {
                0 if !real.is_empty() => {
                    *real.peek_mut().unwrap() = item;
                    ours.replace(item, &mut Unobserved);
                }
                1 => _ = (real.pop(), ours.pop(&mut Unobserved)),
                _ => _ = (real.push(item), ours.insert(item, &mut Unobserved)),
            }
        }
        (0..real.len()).for_each(|_| ours.extract(&mut Unobserved));
        prop_assert_eq!(serials(ours.array()), serials(&real.into_sorted_vec()));
    }
}

#[test]
fn an_insert_reports_each_step_in_order() {
    let (mut heap, mut steps) = (built(&[50, 40, 30], Method::default()), Vec::new());
    heap.insert(45, &mut steps);
    let rising = |challenger, holder, wins| Step::Compare {
        challenger,
        holder,
        contest: Contest::Rising,
        wins,
    };
    let expected = [
        Step::Place { at: 3, item: 45 },
        rising(3, 1, true),
        Step::Swap { from: 3, to: 1, motive: Motive::Rise },
        rising(1, 0, false),
        Step::Settle { from: 3, at: 1, stop: Stop::UnderParent },
    ];
    assert_eq!(steps, expected);
}

#[test]
fn equal_keys_never_swap_and_the_left_child_wins_a_tie() {
    let mut counts = Counts::default();
    Heap::new(vec![7; 9], Largest, Method::default()).heapify(&mut counts);
    assert_eq!(counts, Counts { compares: 8, swaps: 0 });
    assert_eq!(built(&[1, 5, 5], Method::default()).items(), [5, 1, 5]);
}
