//! One gesture answers a question and a practice problem.

use itertools::iproduct;
use serde_json::json;

use super::PageVisit;

/// In each, 9 is about to swap with 5, and then with 7.
const SIFTS: [&str; 2] = ["load 7 5 6\nask\ninsert 9", "practice build 7 5 6 9"];

impl PageVisit {
    fn asking(script: &str, question: &str) -> Self {
        let mut visit = Self::opening(script);
        for _ in 0..30 {
            if visit.update.view.place.is_asked && visit.update.view.slide.contains(question) {
                return visit;
            }
            visit.next(1);
        }
        panic!("{script} does not ask {question}");
    }

    fn seat(&self, key: &str) -> usize {
        let store = &self.tab.lesson.heap().store;
        store.nodes().find(|&at| store.get(at).unwrap().key_text() == key).unwrap()
    }

    fn tap(&mut self, key: &str) -> &str {
        self.send(json!({"is": "pick", "seat": self.seat(key)}));
        self.reply()
    }

    fn is_marked(&self) -> bool {
        self.tab.lesson.study().marks().len() > 0
    }
}

#[test]
fn two_taps_in_either_order_make_one_swap_and_leave_nothing_over() {
    for (script, is_mover_first) in iproduct!(SIFTS, [true, false]) {
        let mut visit = PageVisit::asking(script, "");
        for partner in ["5", "7"] {
            let [first, second] = if is_mover_first { ["9", partner] } else { [partner, "9"] };
            assert_eq!(visit.tap(first), format!("Swap {first} with which node?"));
            assert_eq!(visit.update.view.picked, Some(visit.seat(first)));
            assert!(visit.tap(second).starts_with("✓ Right"), "{script}: {}", visit.reply());
            assert_eq!(visit.update.view.picked, None);
        }
        assert_eq!(visit.tab.lesson.heap().store.to_string(), "[9, 7, 6, 5]");
    }
}

#[test]
fn a_pick_is_let_go_by_a_second_tap_or_a_step_and_costs_nothing() {
    let mut visit = PageVisit::asking(SIFTS[0], "");
    visit.tap("6");
    visit.tap("6");
    assert_eq!((visit.update.view.picked, visit.is_marked()), (None, false));
    visit.tap("9");
    assert_eq!(visit.next(1).update.view.picked, None);
}

#[test]
fn the_partner_or_both_keys_can_be_typed_and_the_moving_key_waits_for_its_partner() {
    for (script, lines) in iproduct!([SIFTS[0], "practice insert 5 9"], ["5", "5 9", "9 5", "9\n5"])
    {
        let mut visit = PageVisit::asking(script, "");
        assert!(visit.enter(lines).reply().starts_with("✓ Right"), "{script}: {lines}");
    }
}

#[test]
fn two_trees_that_link_take_two_taps() {
    for [first, second] in [["1", "2"], ["2", "1"]] {
        let mut visit =
            PageVisit::asking("new binomial\ninsert 1\nask\ninsert 2", "two trees link");
        assert_eq!(visit.tap(first), format!("Link {first} with which node?"));
        assert!(visit.tap(second).starts_with("✓ Right"), "{}", visit.reply());
    }
}

#[test]
fn a_tap_is_no_wrong_answer_to_a_question_that_takes_words() {
    let mut visit = PageVisit::asking("load 1 2\nask\ncheck", "");
    assert_eq!(visit.tap("1"), "Answer yes or no.");
    assert!(!visit.is_marked());
}

#[test]
fn a_stored_click_in_a_row_of_questions_is_still_a_whole_answer() {
    let mut visit = PageVisit::asking("new binomial\npractice insert 1 2", "two trees link");
    let seat = visit.seat("1");
    let stored = visit.enter("none\n1").tab.snapshot();
    let typed = json!({"answer": {"node": seat}}).to_string();
    assert!(stored.contains(&typed), "{stored}");
    let clicked = json!({"pick": seat});
    let replayed = PageVisit::restoring(&stored.replace(&typed, &clicked.to_string()));
    assert_eq!(replayed.reply(), visit.reply());
    assert!(replayed.reply().starts_with('✓'));
}
