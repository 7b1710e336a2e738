//! What a course site is told, and what counts as work.

use serde_json::json;

use super::PageVisit;

/// Three questions, put at steps 3, 7 and 9, and a problem of two moves.
const LESSON: &str = "load 9 5\nask\ninsert 7\nask\ninsert 8\npractice pop 9 7 8 1";

impl PageVisit {
    fn embedded(script: &str) -> Self {
        let mut visit = Self::following(&Self::opening(script).link());
        visit.send(json!({"is": "assign"}));
        visit
    }

    fn resuming(state: &str) -> Self {
        let mut visit = Self::new(3);
        visit.send(json!({"is": "assign", "state": state}));
        visit
    }

    fn seek(&mut self, step: usize) -> &mut Self {
        self.send(json!({"is": "seek", "step": step}));
        self
    }

    fn score(&self) -> Option<f64> {
        self.update.report.as_ref().unwrap().score
    }

    fn state(&self) -> String {
        json!(self.update.report.as_ref().unwrap().state).to_string()
    }
}

#[test]
fn only_first_tries_score_and_the_sites_state_keeps_them() {
    let mut visit = PageVisit::embedded(LESSON);
    assert_eq!(visit.next(2).score(), None);
    assert_eq!(visit.enter("done").score(), Some(0.25));
    // The second question is shown, and then answered.
    let mut visit = PageVisit::resuming(&visit.next(2).seek(7).enter("5").state());
    assert!(visit.update.view.place.is_asked && visit.score() == Some(0.25));
    assert_eq!(visit.enter("done").next(1).enter("hint\nhint\n8\ndone").score(), Some(0.625));

    let mut friend = PageVisit::following(&visit.link());
    friend.send(json!({"is": "assign"}));
    assert_eq!(friend.score(), Some(0.125));
}

#[test]
fn an_answer_that_was_seen_by_any_means_does_not_score() {
    let peeks: [fn(&mut PageVisit); 4] = [
        |visit| _ = visit.seek(5),
        |visit| _ = visit.seek(2).seek(12),
        |visit| _ = visit.enter("size\nresume"),
        |visit| {
            _ = visit.send(
                json!({"is": "key", "key": "End", "shift": false, "ctrl": false, "alt": false}),
            );
        },
    ];
    for peek in peeks {
        let mut visit = PageVisit::embedded(LESSON);
        peek(visit.next(2));
        assert!(visit.seek(3).enter("done").reply().contains("Right"));
        assert_eq!(visit.score(), Some(0.0));
    }
}

#[test]
fn an_edit_neither_moves_a_mark_nor_removes_a_question() {
    let mut visit = PageVisit::embedded("load 9 5\nask\ninsert 7\nask\ninsert 1");
    assert_eq!(visit.next(2).enter("4\n5").score(), Some(0.0));
    // The question that was missed is now at another step, and is still missed.
    visit.enter("edit 1 load 9 5; size").seek(4);
    assert!(visit.enter("done").reply().contains("Right") && visit.score() == Some(0.0));
    assert_eq!(visit.next(1).enter("done").score(), Some(0.5));
    assert_eq!(PageVisit::resuming(&visit.enter("edit 2 # no more").state()).score(), Some(0.5));
}

#[test]
fn wandering_off_and_back_changes_nothing_that_the_site_has() {
    let earlier =
        PageVisit::opening("load 4 2\nask\ninsert 1").next(2).enter("done").tab.snapshot();
    let link = PageVisit::opening(LESSON).link();
    for (away, presses) in [
        (json!({"is": "link", "fragment": "sample=predict"}), 12),
        (json!({"is": "run", "line": "practice pop 9 7 8 1"}), 2),
        (json!({"is": "restore", "snapshot": earlier}), 2),
    ] {
        for back in [json!({"is": "return"}), json!({"is": "link", "fragment": link})] {
            let mut visit = PageVisit::embedded(LESSON);
            let state = visit.next(2).enter("done").next(1).state();
            visit.send(away.clone());
            visit.next(presses);
            assert!(visit.update.away, "{away}");
            assert_eq!((visit.score(), visit.state()), (Some(0.25), state.clone()), "{away}");
            visit.send(back);
            assert_eq!((visit.update.away, visit.state()), (false, state), "{away}");
            assert_eq!(visit.enter("5").score(), Some(0.5));
        }
    }
}

#[test]
fn a_late_state_keeps_both_the_earlier_marks_and_the_new_ones() {
    let state = PageVisit::embedded(LESSON).next(2).enter("9").state();
    let mut visit = PageVisit::embedded(LESSON);
    assert_eq!(visit.next(2).enter("done").next(1).enter("5").score(), Some(0.5));
    visit.send(json!({"is": "assign", "state": state}));
    assert_eq!(visit.score(), Some(0.25));
}

#[test]
fn a_released_state_keeps_its_marks() {
    let visit =
        PageVisit::resuming(include_str!("../../../../tests/released/browser/state-live.json"));
    // Its lesson has three questions, of which the first was right.
    assert_eq!(visit.score(), Some(1.0 / 3.0));
}

#[test]
fn a_half_done_problem_outlasts_the_slider_and_leaving_it() {
    let mut visit = PageVisit::opening("size\npractice pop 9 7 8 1");
    visit.next(2).enter("1 8").seek(0);
    assert!(visit.reply().contains("Finish this problem") && visit.update.view.place.is_asked);
    let mut visit = visit.enter("stop").seek(0).reloaded();
    assert!(visit.next(2).enter("done").reply().contains("2 of 2"));
}

#[test]
fn a_problem_is_work_of_its_own_from_its_first_move() {
    let mut visit = PageVisit::new(1);
    assert!(!visit.enter("practice pop 9 7 8 1").update.view.work.is_begun);
    let work = &visit.enter("1 8").update.view.work;
    assert_eq!((work.is_begun, &*work.title), (true, "practice pop 9 7 8 1 · not finished"));
    let key = work.key.clone();
    let next = &visit.enter("practice pop").update.view.work;
    assert!(!next.is_begun && next.key != key);
}

#[test]
fn yes_is_no_answer_where_nothing_links() {
    let mut visit = PageVisit::opening("new fibonacci\ninsert 1 2\nask\npop");
    while !visit.update.view.choices.contains(&"none") {
        assert!(!visit.next(1).tab.lesson.timeline().at_end());
    }
    for wrong in ["yes", "y", "cut", "marked"] {
        assert!(visit.enter(wrong).reply().contains("or type none"), "{wrong}");
    }
    assert!(visit.enter("none").reply().contains("Right"));
}

#[test]
fn marks_from_another_tab_are_added_and_nothing_moves() {
    let state = PageVisit::embedded(LESSON).next(2).enter("done").state();
    let mut visit = PageVisit::embedded(LESSON);
    visit.next(2).send(json!({"is": "merge", "state": state}));
    assert_eq!((visit.standing().1, visit.next(1).score()), (3, Some(0.25)));
}

#[test]
fn a_student_is_told_of_the_questions_that_a_command_has_gone_past() {
    let mut visit = PageVisit::embedded(LESSON);
    assert!(
        visit.next(2).enter("size").reply().contains("went past 1 question, which will not score")
    );
}

#[test]
fn a_half_typed_block_does_not_follow_into_another_lesson() {
    let mut visit = PageVisit::new(1);
    visit.enter("slide\nText").tab.receive("a.heap".into(), LESSON.into());
    assert!(visit.next(2).enter("done").reply().contains("Right"));
}
