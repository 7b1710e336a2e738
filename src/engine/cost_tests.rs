//! `cost` on each kind of heap, and with a size.

use itertools::{Itertools, iproduct};

use crate::common::random::Random;
use crate::testing::{assert_refused, output, remarks};

const HEAPS: [&str; 19] = [
    "binary",
    "arity 3",
    "like python",
    "like libc++",
    "like libc++22",
    "like dotnet",
    "minmax",
    "leftist",
    "leftist like weiss",
    "skew",
    "skew whole-path",
    "skew like weiss",
    "pairing",
    "binomial",
    "binomial like weiss",
    "fibonacci",
    "fibonacci append",
    "unsorted",
    "sorted",
];

/// The cheapest, the random and the dearest count of compares in the row for `n`, and the guide's.
fn compares(heap: &str, operation: &str, n: usize) -> [usize; 4] {
    let table = output(format!("new {heap}\ncost {operation} {n}"));
    let mut rows = table.lines().map(|line| line.split_whitespace().collect_vec());
    let row = rows.find(|cells| cells[0] == n.to_string()).unwrap();
    [1, 2, 3, 4].map(|nth| row[nth].split('/').next().unwrap().parse().unwrap())
}

#[test]
fn the_random_curve_has_what_counts_prints_for_the_same_keys() {
    // It is odd, since `cost` does not set the last of an even number aside as libc++22 does.
    let n = 75;
    let mut keys = (0..n).collect_vec();
    Random::new(1).shuffle(&mut keys);
    let keys = keys.iter().join(" ");
    let scripts = [
        ("build", format!("build {keys}")),
        ("insert", format!("insert {keys}")),
        ("pop", format!("build {keys}\npop {n}")),
    ];
    for (heap, (operation, script)) in iproduct!(HEAPS, &scripts) {
        let printed = output(format!("new max {heap}\n{script}\ncounts"));
        let counted = printed.lines().last().unwrap().split(' ').next().unwrap().parse();
        assert_eq!(Ok(compares(heap, operation, n)[1]), counted, "{heap}: {operation}");
        let said = remarks(&format!("new max {heap}\ncost {operation} 9"));
        assert!(!said.contains("t:2"), "{said}");
    }
}

#[test]
fn each_kind_costs_what_its_sentence_says() {
    let n = 256;
    for operation in ["build", "insert"] {
        for heap in ["pairing", "fibonacci", "fibonacci append"] {
            assert_eq!(compares(heap, operation, n)[..3], [n - 1; 3], "{heap}");
        }
        // Counting to a power of two carries one time fewer than that.
        assert_eq!(compares("binomial", operation, n)[..3], [n - 1; 3]);
        assert_eq!(compares("unsorted", operation, n)[..3], [0; 3]);
        let [fewest, _, most, guide] = compares("sorted", operation, n);
        assert_eq!([fewest, most, guide], [n - 1, n * (n - 1) / 2, n * n / 2]);
    }
    assert_eq!(compares("sorted", "pop", n)[..3], [0; 3]);
    assert_eq!(compares("unsorted", "pop", n)[..3], [n * (n - 1) / 2; 3]);
    for heap in HEAPS.iter().filter(|heap| !heap.ends_with("sorted")) {
        assert!(compares(heap, "build", n)[2] < 3 * n, "{heap}");
        let [_, random, most, guide] = compares(heap, "pop", n);
        assert!(guide == 8 * n && random > guide / 2 && most < 3 * guide, "{heap}");
    }
}

#[test]
fn the_levels_of_a_full_tree_sum_to_its_nodes_less_its_levels() {
    for (n, total) in
        [(1023, "total   1023             1013"), (7, "total      7                4")]
    {
        assert_eq!(output(format!("cost build {n}")).lines().last(), Some(total));
    }
}

#[test]
fn every_form_takes_a_size_within_the_limit() {
    assert_eq!(output("cost sort 1000"), output("cost sort"));
    assert!(output("cost kinds 2").starts_with("Compares an operation, on 2 random keys"));
    // The unsorted queue compares 9 + 8 + … + 1 times.
    assert!(output("cost queues 10").lines().last().unwrap().contains(" 45/"));
    assert_refused(&[
        ("cost build 4096", "from 2 to 4,095"),
        ("cost kinds 1", "from 2 to 4,095"),
        ("new leftist\ncost sort", "heapsort works in a binary heap's array"),
    ]);
}
