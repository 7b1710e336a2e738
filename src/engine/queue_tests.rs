//! The unsorted and sorted queues, and commands that go to several heaps.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::Cost;
use crate::testing::{assert_prints, assert_refused, output, seeded};

#[test]
fn one_queue_pays_on_pop_and_the_other_on_insert() {
    assert_prints(&[
        (
            "new unsorted / insert 4 2 7 1 / counts / print / pop / counts",
            "0 compares, 0 swaps / [4, 2, 7, 1] / 7 / 3 compares, 0 swaps",
        ),
        (
            "new sorted / insert 4 3 2 1 / counts / print / pop / counts",
            "6 compares, 6 swaps / [1, 2, 3, 4] / 4 / 0 compares, 0 swaps",
        ),
        ("new sorted min / insert 4 2 7 / print / peek", "[7, 4, 2] / 2"),
        ("new sorted / build 3 1 2 / set binary / check", "valid"),
    ]);
}

#[test]
fn commands_go_to_each_of_the_heaps_in_use() {
    let three = "new unsorted as u\nnew sorted as s\nnew min as h\nuse u s h\ninsert 3 9 4\n";
    assert_eq!(output(format!("{three}print")), "[3, 9, 4]\n[3, 4, 9]\n[3, 9, 4]");
    assert_eq!(output(format!("{three}pop")), "9\n9\n3");
    assert_eq!(
        output(format!("{three}counts")),
        "0 compares, 0 swaps\n3 compares, 1 swap\n2 compares, 0 swaps"
    );
    assert_eq!(output(format!("{three}use s\npop\nuse h s\nsize")), "9\n3\n2");
}

#[test]
fn what_needs_a_tree_or_would_be_too_slow_is_refused() {
    assert_refused(&[
        ("new sorted\ninsert 1 2\nsiftup @1", "has no tree"),
        ("new unsorted\ninsert 2 1\nsort", "this is an unsorted queue"),
        ("new sorted\nset arity 3", "takes no arity"),
        ("new sorted\nrandom 10001", "at most 10,000 items"),
        ("new as a\nuse a b", "no heap called `b`"),
        ("new as a\nuse a a", "the same heap twice"),
    ]);
}

#[test]
fn the_queues_costs_meet_the_known_bounds() {
    for row in Cost::of_queues(None).rows {
        let (n, [heap, sorted, unsorted]) = (row.n, row.counts.map(|counts| counts.compares));
        assert_eq!(unsorted, n * (n - 1) / 2);
        assert!((n * n / 5..n * n / 3).contains(&sorted), "{sorted} at {n}");
        assert!(heap < 2 * n * (n.ilog2() as usize + 1), "{heap} at {n}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_queues_hand_out_what_a_sorted_list_does(
        kind in select(&["unsorted", "sorted"][..]),
        is_min in any::<bool>(),
        commands in prop::collection::vec((0..6, 0..9, any::<prop::sample::Index>()), 1..40),
    ) {
        let mut script = vec![format!("new {kind} {} fifo", if is_min { "min" } else { "max" })];
        let (mut held, mut wanted) = (Vec::<(i32, usize)>::new(), Vec::new());
        for (label, (command, key, which)) in commands.into_iter().enumerate() {
            held.sort_by_key(|&(key, label)| (if is_min { key } else { -key }, label));
            if command < 3 || held.is_empty() {
                script.push(format!("insert {key}:n{label}"));
                held.push((key, label));
            } else if command == 3 {
                let (key, label) = held.remove(0);
                script.push("pop".into());
                wanted.push(format!("{key}:n{label}"));
            } else if command == 4 {
                let (key, label) = held.remove(which.index(held.len()));
                script.push(format!("delete n{label}"));
                wanted.push(format!("{key}:n{label}"));
            } else {
                let item = which.get_mut(&mut held);
                item.0 = key;
                script.push(format!("update n{} {key}", item.1));
            }
        }
        script.push("check".into());
        wanted.push("valid".into());
        prop_assert_eq!(output(script.join("\n")), wanted.iter().join("\n"));
    }
}
