use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::Cost;
use crate::cli::run::{Detail, Status};
use crate::common::settings::Settings;
use crate::heap::Operation;
use crate::script::parse_nodes;
use crate::testing::{
    any_script, assert_prints, assert_refused, output, remarks, run_with, seeded, timeline,
};

#[test]
fn the_textbooks_worked_examples_come_out() {
    assert_prints(&[
        // CLRS, figures 6.3 and 6.5.
        (
            "build 4 1 3 2 16 9 10 14 8 7 / print / update @9 15 / print",
            "[16, 14, 10, 8, 7, 9, 3, 2, 4, 1] / [16, 15, 10, 14, 7, 9, 3, 2, 8, 1]",
        ),
        // Weiss, exercise 6.2.
        (
            "new min / insert 10 12 1 14 6 5 8 15 3 9 7 4 11 13 2 / print",
            "[1, 3, 2, 6, 7, 5, 4, 15, 14, 12, 9, 10, 11, 13, 8]",
        ),
    ]);
}

#[test]
fn each_command_does_what_the_manual_says() {
    assert_prints(&[
        (
            "pop / peek / size / print / sort / check / pushpop 4",
            "EMPTY / EMPTY / 0 / [] / [] / valid / 4",
        ),
        ("push 1 2 / extract-max / poll 2", "2 / 1 / EMPTY"),
        (
            "load 1 2 3 / check / swim @3 / print / swap 1 2 / sink @1 / print",
            "invalid: 1 (@1) above 2 (@2), 1 (@1) above 3 (@3) / [3, 2, 1] / [3, 1, 2]",
        ),
        ("build 5 3 4 / replace 9 / pushpop 10 / pushpop 1 / print", "5 / 10 / 9 / [4, 3, 1]"),
        ("insert 1 / merge 2 3 / print", "[3, 2, 1]"),
        ("insert 1:a 2:b / increase-key a 3 / remove b / print", "2:b / [3:a]"),
        ("load 1 3 2 / sort / size / insert 7 / print", "[1, 2, 3] / 0 / [7]"),
        ("insert 1 2 3 / set min / print / set base 0 / delete @0", "[1, 3, 2] / 1"),
        ("new min arity 3 / new / insert 1 2 3 4 / print", "[4, 3, 2, 1]"),
        (
            "insert 5:a 5:b 5:c / pop 2 / new fifo / insert 5:a 5:b 5:c / pop 2",
            "5:a / 5:c / 5:a / 5:b",
        ),
        ("insert 3.80:a 3.8:b 10 9.5 / pop 3", "10 / 9.5 / 3.80:a"),
        ("insert b Z é / pop 3", "é / b / Z"),
        ("ask / quiz on / practice pop / insert 1 / pop", "1"),
        ("GET / insert 1 2 / pop", "EMPTY QUEUE! / 2"),
    ]);
}

#[test]
fn exam_questions_are_answered() {
    assert_prints(&[
        ("where 2 of 31 / set base 0 / where 2 of 31", "[2, 3] / [1, 2]"),
        ("load 20 18 19 10 13 15 1 5 9 8 11 / last-inserted", "[11, 13, 18]"),
        ("count-heaps 7 / count-heaps 0", "80 / 1"),
        (
            "new / counts / build 1 2 3 4 5 6 7 / size / counts",
            "0 compares, 0 swaps / 7 / 8 compares, 4 swaps",
        ),
        (
            "load 25 14 16 13 10 8 12 / sort 2 / insert 1 / print",
            "[14, 13, 12, 8, 10, 16, 25] / [14, 13, 12, 8, 10, 1]",
        ),
    ]);
    assert_refused(&[("count-heaps 41", "40"), ("load 1 2\nlast-inserted", "not a heap")]);
}

#[test]
fn named_heaps_keep_their_own_items_and_order() {
    let two = "new max as low / insert 1 5 / new min as high / insert 7 9";
    assert_prints(&[
        (&format!("{two} / move low high / print / use low / print"), "[5, 9, 7] / [1]"),
        ("insert 3 / new as other / move main other / print", "[3]"),
    ]);
    let two = two.replace(" / ", "\n");
    assert_refused(&[
        (&format!("{two}\nnew\nuse low"), "there is no heap called `low`"),
        (&format!("{two}\nmove low low"), "the same heap twice"),
        (&format!("{two}\nclear\nmove high low"), "nothing to move"),
        (&format!("{two}\nload a\nmove low high"), "a number among words"),
        (&(0..13).map(|nth| format!("new as h{nth}")).join("\n"), "at most 12 heaps"),
    ]);
}

#[test]
fn a_block_needs_its_end_unless_it_is_a_title() {
    assert_prints(&[
        ("Slide / insert 1 / pop", "1"),
        ("Note / End / insert 1 / pop", "1"),
        ("Counts / Present / insert 1 / pop", "1"),
        ("Slide 3 / insert end / pop", "end"),
        ("Use of heaps / insert 1 / pop", "1"),
        ("insert 1 / slide / pop / end / size", "1"),
    ]);
    assert_refused(&[("insert 1\nslide\npop", "t:2:1"), ("insert 1\nnote\nx", "end")]);
}

/// Stored scripts rely on these, so they may never change.
#[test]
fn a_seed_always_gives_the_same_keys() {
    assert_prints(&[("random 5 seed 1 / print", "[96, 64, 93, 14, 21]")]);
}

#[test]
fn a_command_that_does_not_fit_the_heap_is_refused() {
    assert_refused(&[
        ("insert 1\ndelete @2", "t:2:8: there is no node @2"),
        ("insert 7 7 1\ndelete 7", "say which: @1 or @2"),
        ("insert 1\nupdate 2 3", "no item has the key or label `2`"),
        ("insert 1\ninsert a", "`a` is a word among numbers"),
        ("insert (1, a)\ninsert (1, 2)", "a (number, number) tuple among (number, word) tuples"),
        ("extract-min", "a max-heap cannot give its smallest item"),
        ("replace 1", "the heap is empty"),
        ("insert 1\nGET", "`clear` first"),
        ("PUT a 1 1\nSERVED", "`clear` first"),
        ("PUT a 1 1\ninsert 1", "`clear` first"),
        ("PUT a 1 1\nset max", "`clear` first"),
        ("new arity 3 like python", "cannot have arity 3"),
        ("counterexample", "choose a `mistake` first"),
        ("mistake top-down\ncounterexample pop", "top-down does not break pop"),
    ]);
}

#[test]
fn doubtful_commands_run_with_a_warning() {
    assert!(
        remarks("load 1 2\npop").starts_with("warning: t:2:1: not a heap: 1 (@1) above 2 (@2)")
    );
    assert!(
        remarks("new min base 0 like python\ninsert 1\ndelete 1")
            .contains("Python's heapq has no delete, so this is the textbook's")
    );
    assert_refused(&[("insert 5\nincrease-key 5 1", "this would decrease the key")]);
    assert!(
        remarks("mistake top-down\ncost build")
            .contains("this runs the right algorithms, not top-down")
    );
    assert_eq!(remarks("load 2 1\npop\nload 1 2\nheapify\npop"), "");
}

#[test]
fn a_failed_expect_is_reported_and_the_script_goes_on() {
    let (status, out, err) =
        run_with(Detail::Output, "insert 1 2\nprint\nexpect [2,1] # fine\nexpect [1, 2]\nsize");
    assert_eq!((status, out.as_str()), (Status::Failed, "[2, 1]\n2\n"));
    assert!(
        err.starts_with("error: t:4:1: expected `[1, 2]`, but the last line printed is `[2, 1]`"),
        "{err}"
    );
}

#[test]
fn each_mistake_goes_wrong_in_its_own_way() {
    assert_prints(&[
        ("mistake one-swap / load 8 6 7 3 / insert 9 / print", "[8, 9, 7, 3, 6]"),
        ("mistake left-child / load 9 5 8 1 / pop / print", "9 / [5, 1, 8]"),
        ("mistake top-down / build 1 2 3 4 5 6 7 / print", "[3, 5, 7, 4, 2, 6, 1]"),
        (
            "mistake no-sift-up / load 2 1 / update 1 3 / print / mistake none / update 3 4 / print",
            "[2, 3] / [4, 2]",
        ),
    ]);
}

#[test]
fn a_counterexample_is_smallest_and_only_the_mistake_fails_on_it() {
    let cases = [
        ("one-swap", "", 3),
        ("one-swap", "pop", 5),
        ("left-child", "", 3),
        ("top-down", "", 4),
        ("no-sift-up", "", 2),
        ("no-sift-up", "delete", 6),
    ];
    for ((mistake, operation, size), new) in
        cases.into_iter().cartesian_product(["new max", "new min base 0"])
    {
        let printed = output(format!("{new}\nmistake {mistake}\ncounterexample {operation}"));
        let (load, command) = printed
            .lines()
            .next()
            .unwrap()
            .trim_start_matches("counterexample: ")
            .split_once(", then ")
            .unwrap();
        assert_eq!(load.split(' ').count() - 1, size, "{printed}");
        assert!(printed.lines().last().unwrap().starts_with("invalid"), "{printed}");
        assert_eq!(
            output(format!("{new}\n{load}\n{command}\ncheck")).lines().last(),
            Some("valid")
        );
    }
}

#[test]
fn compare_prints_both_builds_and_leaves_the_heap_alone() {
    let lines = "bottom-up: [7, 5, 6, 4, 2, 1, 3], 8 compares, 4 swaps / insertion: [7, 4, 6, 1, 3, 2, 5], 10 compares, 10 swaps / [9]";
    assert_prints(&[("insert 9 / compare build 1 2 3 4 5 6 7 / print", lines)]);
}

#[test]
fn measured_costs_meet_the_known_bounds() {
    let [build, insert, pop] = [Operation::Heapify, Operation::Insert, Operation::Pop]
        .map(|operation| Cost::measure(operation, Settings::default(), None));
    for ((build, insert), pop) in build.rows.iter().zip(&insert.rows).zip(&pop.rows) {
        let n = build.n;
        let (best, worst) = (0, 2);
        let depths = |nodes: usize| (1..=nodes).map(|index| index.ilog2() as usize).sum::<usize>();
        assert_eq!(build.counts[best].compares, n - 1);
        assert_eq!(build.counts[worst].swaps, n - n.count_ones() as usize);
        assert_eq!(insert.counts[worst].swaps, depths(n));
        // Two comparisons a level, but for a last level with an only child.
        assert!((2 * depths(n - 1) - n..=2 * depths(n)).contains(&pop.counts[worst].compares));
    }
    assert_eq!(build.totals(), (1000, 994));
}

#[test]
fn libraries_give_the_arrays_recorded_from_the_real_ones() {
    let recorded = include_str!("../../tests/libraries/recorded.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let cases: Vec<(&str, &str, &str)> =
        recorded.map(|line| line.split('|').collect_tuple().unwrap()).collect();
    assert_eq!(
        cases.iter().map(|case| case.0).dedup().collect_vec(),
        ["python", "cpp", "libc++", "libc++22", "java", "go", "dotnet"]
    );
    for (library, commands, arrays) in cases {
        let script =
            format!("new min base 0 like {library}\n{}\nprint", commands.replace(',', "\nprint\n"));
        let printed = output(&script);
        let ours = printed
            .lines()
            .filter(|line| line.starts_with('[') && *line != "[]")
            .map(|line| line.replace(['[', ']', ','], ""));
        assert_eq!(ours.collect_vec().join(","), arrays, "{script}");
        assert_eq!(remarks(&script), "", "the library has all of these");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Small integers, large ones and decimals are compared by different code.
    #[test]
    fn fifo_pops_are_a_stable_sort_in_every_setting(
        keys in prop::collection::vec(select(&["-3e9", "-2147483648", "-1", "0", "0.0", "0.5", "2", "2.00", "2147483647", "2147483648"][..]), 1..30),
        is_min: bool,
        shape in select(&["base 0", "arity 3", "arity 8", "like python", "like rust"][..]),
    ) {
        let mut items: Vec<(f64, String)> = keys.iter().zip(0..).map(|(key, nth)| (key.parse().unwrap(), format!("{key}:{nth}"))).collect();
        let inserted = items.iter().map(|item| &item.1).join(" ");
        let script = format!("new {} fifo {shape}\ninsert {inserted}\npop {}", if is_min { "min" } else { "max" }, items.len());
        items.sort_by(|a, b| if is_min { a.0.total_cmp(&b.0) } else { b.0.total_cmp(&a.0) });
        prop_assert_eq!(output(script), items.iter().map(|item| &item.1).join("\n"));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// After a few searches the index answers them, and it must follow every edit, undone ones too.
    #[test]
    fn the_index_finds_what_a_search_would(script in any_script(), moves in prop::collection::vec((0..4, 0..12_usize), 30)) {
        let mut timeline = timeline(&format!("build 3 1:x 4.0 1 5 9 2 6:x\n{script}"));
        for (way, name) in moves {
            if way == 0 { timeline.back_a_line() } else { timeline.forward(); timeline.finish_line(); }
            let heap = timeline.heap();
            let nodes = parse_nodes(["x", "1:x"].get(name.wrapping_sub(10)).map_or(name.to_string(), |name| (*name).into()).as_str()).unwrap();
            for _ in 0..4 {
                if heap.store.sorted() == 0 {
                    prop_assert_eq!(format!("{:?}", heap.find_live(&nodes[0])), format!("{:?}", heap.find(&nodes[0])));
                }
            }
            let broken = (0..heap.store.len()).filter(|&at| heap.store.array().is_some() && heap.store.breaks_order(at));
            prop_assert_eq!(heap.breaks(usize::MAX), broken.collect_vec());
        }
    }
}
