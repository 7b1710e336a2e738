//! The heaps of linked nodes, on screen.

use insta::assert_snapshot;
use proptest::prelude::*;

use super::*;
use crate::scene::{Fold, Mark};
use crate::testing::{any_forest_script, seeded};

const CLRS: &str = "new fibonacci\nload 23 7 21 3(18*(39*) 52 38(41)) 17(30) 24(26*(35) 46)\npop";
const WEISS: &str =
    "new leftist\nload 3(10(21 14(23 -)) 8(17(26 -) -))\nmeld 6(12(18 24(33 -)) 7(37 18))";

impl Classroom {
    /// Where each node of the current heap is drawn, if it is, having checked that its key is there.
    fn places(&self) -> Vec<(usize, Option<(usize, usize)>)> {
        let scene = self.app.lesson.scene();
        let areas = self.app.screen(&scene).panels;
        let (heap, area, stage) =
            self.app.stages(&scene, &areas).find(|(heap, ..)| heap.is_current).unwrap();
        let tree = stage.tree.unwrap();
        let place = |node| {
            let drawn = tree.layout.node(node).filter(|placed| placed.fold != Fold::Count)?;
            let (x, y) = tree.place(drawn);
            let row = self.row(area.y + u16::try_from(y).unwrap());
            let inside: String = row
                .chars()
                .skip(usize::from(area.x) + x - tree.inner / 2)
                .take(tree.inner)
                .collect();
            assert!(inside.contains(&heap.face(node).main), "{}", self.screen());
            Some((x, y))
        };
        heap.heap.store.nodes().map(|node| (node, place(node))).collect()
    }
}

#[test]
fn the_textbooks_figures_fit_at_every_step() {
    for script in [CLRS, WEISS] {
        let mut class = Classroom::at(80, 24).opening(script);
        while !class.app.lesson.timeline().at_end() {
            assert!(class.step(1).places().iter().all(|(_, place)| place.is_some()));
            assert!(!class.screen().contains('…'), "{}", class.screen());
        }
    }
}

#[test]
fn consolidating() {
    assert_snapshot!(Classroom::at(80, 24).opening(CLRS).step(12).screen());
}

#[test]
fn joining() {
    assert_snapshot!(Classroom::at(80, 24).opening(WEISS).step(6).screen());
}

#[test]
fn adding_in_binary() {
    assert_snapshot!(
        Classroom::at(80, 24).opening("new binomial\nload 9 4(7)\nmeld 8 2(5)").step(7).screen()
    );
}

#[test]
fn a_subtree_is_lit_before_and_after_it_moves_and_the_rest_stays() {
    let mut class = Classroom::at(240, 45).opening(CLRS);
    let marked = |class: &Classroom, mark| {
        let scene = class.app.lesson.scene();
        let heap = scene.current().unwrap();
        heap.heap
            .store
            .nodes()
            .filter(|&node| heap.mark(node) == mark)
            .map(|node| heap.face(node).main)
            .join(" ")
    };
    let before = class.step(14).places();
    assert_eq!(
        [marked(&class, Mark::Compare), marked(&class, Mark::Active)],
        ["7 24", "26* 35 46"]
    );
    let after = class.step(1).places();
    assert_eq!(marked(&class, Mark::Swap), "24 26* 35 46");
    assert_eq!(after.iter().filter(|place| !before.contains(place)).count(), 4);
}

#[test]
fn a_large_forest_folds_around_the_step_and_counts_the_rest() {
    for kind in ["skew", "pairing", "fibonacci"] {
        let mut class =
            Classroom::at(80, 24).opening(&format!("new {kind}\nrandom 200 seed 1\npop\npop"));
        class.press(KeyCode::End).hold(Modifier::Ctrl, KeyCode::Left);
        for _ in 0..15 {
            let places = class.step(1).places();
            let scene = class.app.lesson.scene();
            let focus = scene.current().unwrap().centre_of_interest();
            assert!(places.iter().all(|(node, place)| place.is_some() || !focus.contains(node)));
            let rows = (3..17).map(|row| class.row(row)).join(" ");
            let counts =
                rows.split(' ').filter_map(|word| word.strip_prefix('+')?.parse::<usize>().ok());
            assert_eq!(
                counts.sum::<usize>(),
                places.iter().filter(|(_, place)| place.is_none()).count()
            );
        }
    }
}

#[test]
fn questions_take_words_nodes_and_clicks_and_name_the_slip() {
    let mut class = Classroom::at(80, 24).opening("new leftist\nload 1\nask\nmeld 2");
    class.step(2).sees("Which goes on top, 1 or 2?").enter("2").sees("confused min and max");
    class.click(3..12, "1").sees("✓ Right").step(1).sees("Do the children of 1 swap?");
    class.enter("no").sees("You forgot a child swap").click(23..24, "yes").sees("✓ Right");

    let mut class =
        Classroom::at(80, 24).opening("new fibonacci\nload 1(2*(9)) 5\nquiz on\nupdate 9 0\npop");
    class.step(3).enter("y").step(1).sees("Is 2 cut, marked or neither?");
    class.enter("mark").sees("You missed a cascade").enter("cut").sees("✓ Right");

    let mut class = Classroom::at(80, 24).opening("new binomial\nload 9 4(7)\nask\nmeld 8");
    class.step(3).enter("9 4").sees("You linked unequal degrees").enter("8 9").sees("✓ Right");
}

#[test]
fn practice_in_every_kind_can_be_finished_and_fits() {
    let kinds = ["leftist", "skew whole-path", "pairing max", "binomial", "fibonacci", "minmax"];
    for (kind, topic) in
        kinds.into_iter().cartesian_product(["meld", "pop"]).chain([("binary", "meld")])
    {
        let mut class = Classroom::at(80, 24)
            .typed(&format!("new {kind}"))
            .typed(&format!("practice {topic} seed 3"));
        let mut cascades = false;
        for presses in 0.. {
            if class.says("Finished") {
                break;
            }
            assert!(presses < 200, "{topic} on a {kind} heap never ends");
            assert!(
                class.app.lesson.question().is_some() && !class.screen().contains('…'),
                "{}",
                class.screen()
            );
            cascades |= class.step(1).says("must be cut too");
        }
        assert!(kind != "fibonacci" || cascades, "{topic} has no cascade");
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_step_has_a_sentence_and_a_line_and_no_key_covers_another(script in any_forest_script()) {
        let mut class = Classroom::at(150, 40).opening(&script);
        class.press(KeyCode::End).hold(Modifier::Ctrl, KeyCode::Left).hold(Modifier::Ctrl, KeyCode::Left);
        while class.app.lesson.timeline_mut().forward() {
            class.wait(0).places();
            let (lesson, moment) = (&class.app.lesson, class.app.lesson.timeline().moment().unwrap());
            let story = lesson.scene().story().cloned().unwrap();
            prop_assert!(class.says(&story.narration().to_string()));
            prop_assert_eq!(story.sentence.is_empty(), lesson.timeline().is_silent());
            prop_assert!(moment.steps_after().is_empty() || !story.arithmetic.is_empty(), "{}", story.sentence);
        }
    }
}
