use super::Beat;
use crate::engine::Task;
use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::common::sentence::Span;
use crate::common::settings::Settings;
use crate::engine::Op;
use crate::heap::array::{Arity, ArrayStep};
use crate::testing::{any_script, seeded, timeline};

/// A timeline on the `step`th step of its last line.
fn at_step(script: &str, step: usize) -> Timeline {
    let mut timeline = timeline(script);
    timeline.end();
    timeline.back_a_line();
    (0..step).for_each(|_| assert!(timeline.forward()));
    timeline
}

fn marks(panel: &HeapPanel<'_>) -> Vec<Mark> {
    (0..panel.shown()).map(|at| panel.mark(at)).collect()
}

fn heap_of(len: usize, arity: u8) -> Heap {
    let settings = Settings { arity: Arity::new(arity).unwrap(), ..Settings::default() };
    Heap::new(settings.into(), (0..).take(len).map(Into::into).collect())
}

#[test]
fn a_swap_marks_its_two_nodes_their_edge_and_the_path_so_far() {
    use Mark::{Plain, Swap, Trail};
    let timeline = at_step("load 8 6 7 3\ninsert 9", 5);
    let scene = Scene::of(&timeline);
    let panel = scene.current().unwrap();
    assert_eq!(panel.array_text(), "[«9», «8», 7, 3, 6]");
    assert_eq!(marks(panel), [Swap, Swap, Plain, Plain, Trail]);
    let edges = (0..5).map(|at| panel.edge(at)).collect_vec();
    assert_eq!(edges, [None, Some(Swap), Some(Plain), Some(Plain), Some(Trail)]);
    assert_eq!(scene.story().unwrap().arithmetic, "Parent of @2: 2 / 2 = 1");
}

#[test]
fn a_pop_leaves_a_hole_at_the_root_and_then_at_the_end() {
    use Mark::{Active, Hole, Plain};
    for (step, expected) in [(1, [Hole, Plain, Plain]), (2, [Active, Plain, Hole])] {
        let timeline = at_step("load 8 6 7\npop", step);
        assert_eq!(marks(Scene::of(&timeline).current().unwrap()), expected);
    }
}

#[test]
fn check_marks_only_the_edges_that_break_the_order() {
    let timeline = at_step("load 5 9 1 2 10\ncheck", 1);
    let scene = Scene::of(&timeline);
    let edges = (0..5).map(|at| scene.current().unwrap().edge(at));
    assert_eq!(edges.positions(|edge| edge == Some(Mark::Broken)).collect_vec(), [1, 4]);
}

#[test]
fn compared_heaps_stay_on_view_through_a_caption_and_no_longer() {
    let arrays = |script| {
        let timeline = at_step(script, 1);
        Scene::of(&timeline).heaps().map(HeapPanel::array_text).collect_vec()
    };
    assert_eq!(arrays("load 9\ncompare build 1 2 3"), ["[1, 2, 3]", "[]"]);
    assert_eq!(arrays("load 9\ncompare build 1 2 3\nsay so"), ["[3, 2, 1]", "[3, 1, 2]"]);
    assert_eq!(arrays("load 9\ncompare build 1 2 3\nsize"), ["[9]"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn nodes_of_a_level_stand_in_order_and_apart_under_their_parents(len in 1..70_usize, arity in 2..6_u8, is_packed: bool) {
        let heap = heap_of(len, arity);
        let layout = HeapPanel::still(&heap).layout(len, if is_packed { Spacing::Packed } else { Spacing::Even });
        let x = |node: &Placed| node.across.of(100 * layout.columns);
        prop_assert_eq!(layout.nodes.iter().map(|node| node.id).collect_vec(), (0..len).collect_vec());
        for (left, right) in layout.nodes.iter().tuple_windows().filter(|(a, b)| a.level == b.level) {
            prop_assert!(x(left) + 99 <= x(right), "{left:?} {right:?}");
        }
        for node in &layout.nodes {
            let children = layout.children(node.id).collect_vec();
            let first = usize::from(arity) * node.id + 1;
            let expected = (first..len).take(arity.into()).collect_vec();
            prop_assert_eq!(children.iter().map(|child| child.id).collect_vec(), expected);
            prop_assert!(children.first().is_none_or(|child| x(child) < x(node) && child.level == node.level + 1));
        }
    }

    #[test]
    fn a_folded_tree_shows_the_focus_and_counts_all_below_its_top(len in 40..900_usize, arity in 2..5_u8, at: prop::sample::Index) {
        let (heap, child) = (heap_of(len, arity), 1 + at.index(len - 1));
        let parent = (child - 1) / usize::from(arity);
        let layout = HeapPanel::still(&heap).folded(len, [child, parent], (16, 4)).unwrap();
        prop_assert!(layout.node(child).is_some() && layout.node(parent).is_some());
        prop_assert!(layout.columns <= 16 && layout.levels <= 4);
        let top = layout.nodes[0].id;
        let is_under_top = |at: &usize| heap.settings().arity.path_to_root(*at).contains(&top);
        let told = layout.nodes.iter().map(|node| 1 + node.hidden).sum::<usize>();
        prop_assert_eq!(told, (0..len).filter(is_under_top).count());
    }

    #[test]
    fn a_sentence_names_the_keys_that_meet_and_every_sift_has_a_line_of_pseudocode(script in any_script()) {
        let mut timeline = timeline(&script);
        while timeline.forward() {
            for moment in timeline.activity().filter(|moment| moment.array_step().is_some()) {
                let story = Beat::from(moment).story();
                let Some(&(ArrayStep::Compare { challenger: a, holder: b, .. } | ArrayStep::Swap { from: a, to: b, .. })) = moment.array_step() else {
                    prop_assert!(!story.sentence.is_empty());
                    continue;
                };
                for item in [a, b].map(|at| moment.heap.store.get(at).unwrap()) {
                    let names = |span: &Span| matches!(span, Span::Key(name) if name.starts_with(item.text()));
                    prop_assert!(story.sentence.spans().iter().any(names), "{item}: {}", story.sentence);
                }
                let runs_no_algorithm = matches!(moment.task, Task::Op(Op::Swap(..) | Op::Append(_)));
                let has_line = story.code.is_some_and(|code| code.current.is_some());
                prop_assert!(has_line != runs_no_algorithm, "{}", story.sentence);
            }
        }
    }
}

/// The book's `MAX-HEAPIFY` from slot `i`: how each line that can be lit starts, with `i` and
/// `largest` as they are when it runs.
fn max_heapify(a: &mut [u8], i: usize) -> Vec<(&'static str, usize, usize)> {
    let (left, right, mut largest) = (2 * i + 1, 2 * i + 2, i);
    let mut run = vec![("if l ", i, largest)];
    if left < a.len() && a[left] > a[i] {
        largest = left;
    }
    run.push(("if r ", i, largest));
    if right < a.len() && a[right] > a[largest] {
        largest = right;
    }
    run.push(("if largest", i, largest));
    if largest != i {
        run.push(("exchange", i, largest));
        a.swap(i, largest);
        run.extend(max_heapify(a, largest));
    }
    run
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_markers_of_max_heapify_agree_with_a_run_of_it(mut keys in prop::collection::vec(0..9_u8, 2..12)) {
        let mut timeline = at_step(&format!("code clrs\nload {}\nsiftdown @1", keys.iter().join(" ")), 1);
        let run = max_heapify(&mut keys, 0);
        let mut reached = 0;
        while timeline.forward() {
            let code = Scene::of(&timeline).code().unwrap().clone();
            let marker = |name| code.markers.iter().find(|(it, _)| it == name).unwrap().1;
            let line = code.lines[code.current.unwrap()].trim();
            let is_it = |&(start, i, largest): &(&str, _, _)| {
                line.starts_with(start) && (i, largest) == (marker("i"), marker("largest"))
            };
            let ahead = run[reached..].iter().position(is_it);
            prop_assert!(ahead.is_some(), "{line} with {:?}", code.markers);
            reached += ahead.unwrap();
        }
        prop_assert!(reached > 0);
    }
}

#[test]
fn a_guide_that_leaves_a_plot_is_named_where_it_leaves() {
    let plot = Plot::of(&Cost::measure(crate::heap::Operation::Heapify, Settings::default(), None));
    let (guide, n) = plot.runaway().unwrap();
    // 250 log 250 is 1,991, and the plot ends at 2,000.
    assert!(guide.name == "n log n" && (245..=255).contains(&n), "{n}");
    let labelled = plot.labels(10, 1).map(|(curve, _)| curve.name).collect_vec();
    assert_eq!(labelled, ["best", "n", "random", "worst"]);
}
