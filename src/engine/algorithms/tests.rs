//! The algorithms against plain ones that use no heap.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;

use crate::common::named::Named;
use crate::heap::Kind;
use crate::testing::{assert_prints, assert_refused, output, seeded, timeline};

type Edges = Vec<(usize, usize, i64, bool)>;

/// Scans for the nearest vertex, of 1 to `count`.
fn by_scanning(count: usize, edges: &Edges, is_prim: bool) -> Vec<String> {
    let (mut best, mut open) = (vec![None::<(i64, usize)>; count + 1], (1..=count).collect_vec());
    let (mut lines, mut total) = (Vec::new(), 0);
    best[1] = Some((0, 0));
    while let Some((key, here, via)) =
        open.iter().filter_map(|&at| best[at].map(|(key, via)| (key, at, via))).min()
    {
        open.retain(|&at| at != here);
        total += key;
        lines.extend(match (is_prim, via) {
            (true, 0) => None,
            (true, _) => Some(format!("{via} {here} {key}")),
            (false, 0) => Some(format!("{here} 0")),
            (false, _) => Some(format!("{here} {key} via {via}")),
        });
        for &(a, b, weight, is_directed) in edges {
            let Some(to) = (a == here).then_some(b).or((b == here && !is_directed).then_some(a))
            else {
                continue;
            };
            let offer = if is_prim { weight } else { key + weight };
            if open.contains(&to) && best[to].is_none_or(|(old, _)| offer < old) {
                best[to] = Some((offer, here));
            }
        }
    }
    lines.extend(open.iter().map(|at| format!("{at} unreachable")));
    lines.extend(is_prim.then(|| format!("total {total}")));
    lines
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_kind_of_heap_searches_as_a_scan_does(
        kind in select(Kind::VARIANTS),
        command in select(&["dijkstra 1", "dijkstra 1 lazy", "dijkstra 1 all", "prim 1"][..]),
        mut edges in prop::collection::vec((1..13_usize, 1..13_usize, 0..5_i64, any::<bool>()), 1..40),
    ) {
        let is_prim = command.starts_with("prim");
        for edge in &mut edges {
            edge.3 &= !is_prim;
            edge.2 -= 2 * i64::from(is_prim);
        }
        let lines = edges.iter().map(|(a, b, weight, is_directed)| format!("{a} {}{b} {weight}", if *is_directed { "-> " } else { "" }));
        let script = format!("new {} max\ninsert 5\ngraph\n12 {}\n{}\nend\n{command}\nsize", kind.name(), edges.len(), lines.format("\n"));
        let printed = crate::testing::run_with(crate::cli::run::Detail::Output, &script).1;
        prop_assert_eq!(printed, by_scanning(12, &edges, is_prim).join("\n") + "\n0\n");
    }

    #[test]
    fn every_kind_of_heap_makes_the_code_that_sorting_does(
        kind in select(Kind::VARIANTS),
        weights in prop::collection::vec(0..6_usize, 2..12),
    ) {
        let mut trees = weights.iter().enumerate().map(|(nth, &weight)| (weight, vec![nth])).collect_vec();
        let (mut codes, mut total) = (vec![String::new(); weights.len()], 0);
        while trees.len() > 1 {
            trees.sort_by_key(|tree| tree.0);
            let (left, right) = (trees.remove(0), trees.remove(0));
            left.1.iter().for_each(|&leaf| codes[leaf].insert(0, '0'));
            right.1.iter().for_each(|&leaf| codes[leaf].insert(0, '1'));
            total += left.0 + right.0;
            trees.push((left.0 + right.0, [left.1, right.1].concat()));
        }
        let symbols = weights.iter().enumerate().map(|(nth, weight)| format!("{weight}:s{nth}")).join(" ");
        let lines = codes.iter().enumerate().map(|(nth, code)| format!("s{nth} {code}\n")).join("");
        prop_assert_eq!(output(format!("new {}\nhuffman {symbols}", kind.name())), format!("{lines}total {total}"));
    }
}

#[test]
fn codes_are_those_of_the_books() {
    assert_prints(&[
        (
            "huffman 45:a 13:b 12:c 16:d 9:e 5:f",
            "a 0 / b 101 / c 100 / d 111 / e 1101 / f 1100 / total 224",
        ),
        ("huffman \"abracadabra\"", "a 0 / b 110 / r 111 / c 100 / d 101 / total 23"),
        ("huffman \"a a a\"", "a 1 / ␣ 0 / total 5"),
        ("huffman 1/2:a 1/4:b 1/8:c 0.125:d", "a 0 / b 10 / c 110 / d 111 / total 7/4"),
        ("huffman 0.1:a 0.2:b 0.3:c", "a 10 / b 11 / c 0 / total 0.9"),
        ("huffman 3:a", "a 0 / total 3"),
    ]);
}

#[test]
fn bad_graphs_and_weights_are_refused_at_their_place() {
    assert_refused(&[
        ("graph\nS A -1\nend\ndijkstra S", "`S A -1` has a negative weight"),
        ("graph\nS -> A 1\nend\nprim S", "is directed"),
        ("graph\nS A 1\nend\ndijkstra s", "did you mean `S`?"),
        ("new\ndijkstra S", "there is no graph yet"),
        ("new\nhuffman 1:a 2:a", "has a weight already"),
        ("new\nhuffman 1/0:a", "a weight of 0 or more"),
        ("new\nhuffman 5 3", "has no symbol"),
        ("new\nhuffman 9000000000000000000:a 1/3:b", "too large"),
    ]);
    assert_eq!(
        output("graph\nA B 1\nC D 1\nend\nprim A"),
        "A B 1\nC unreachable\nD unreachable\ntotal 1"
    );
}

#[test]
fn the_table_never_contradicts_the_heap() {
    let mut timeline = timeline(crate::script::samples::Sample::named("dijkstra").unwrap().text);
    let mut checked = 0;
    while timeline.forward() {
        let scene = crate::scene::Scene::of(&timeline);
        for item in timeline.heap().store.items() {
            let row = scene
                .board()
                .unwrap()
                .table
                .iter()
                .find(|row| row[0].text.starts_with(item.label()))
                .unwrap();
            assert_eq!(row[1].text, item.key_text());
            checked += 1;
        }
    }
    assert!(checked > 20);
}
