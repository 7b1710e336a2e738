use serde_json::json;

use super::{PageRequest, PageVisit};

const LESSON: &str = "load 90 50 70 20 40\nask\npop\npractice build 1 2 3 4 5\n";

/// The tokens of the answers in the code that `hand-in` gives.
fn handed(visit: &mut PageVisit) -> String {
    let Some(PageRequest::Dialog { html }) = visit.enter("hand-in").requests.pop() else {
        panic!("{}", visit.reply());
    };
    html.split_once("heapstep:").unwrap().1[10..].split_once('z').unwrap().0.into()
}

fn at_the_first_question() -> PageVisit {
    let mut visit = PageVisit::opening(LESSON);
    visit.next(3);
    visit
}

#[test]
fn first_answers_outlast_a_reload_and_stay_out_of_a_link() {
    let mut visit = at_the_first_question();
    visit.enter("50\n70\ndone").next(1).enter("1 3\nretry\n2 5");
    assert_eq!(handed(&mut visit), "k0w1dk0w2bbb");
    assert_eq!(handed(visit.reloaded().enter("1 5")), "k0w1dk0w2k0w1bb");
    assert_eq!(handed(&mut PageVisit::following(&visit.link())), "bbbbbb");
}

#[test]
fn a_question_that_was_shown_is_not_answered_but_one_that_was_jumped_past_can_be() {
    let mut visit = at_the_first_question();
    visit.next(1).send(json!({"is": "back"}));
    while !visit.update.view.place.is_asked {
        visit.send(json!({"is": "back"}));
    }
    visit.enter("70\ndone").next(1).enter("hint\n2 5\nhint\nhint\n1 5").next(1).enter("done");
    assert_eq!(handed(&mut visit), "bdk1w4bbd");

    let mut visit = at_the_first_question();
    let asked = visit.update.view.place.at;
    for step in [asked + 3, asked] {
        visit.send(json!({"is": "seek", "step": step}));
    }
    assert_eq!(handed(visit.enter("70")), "k0w2bbbbb");
}

#[test]
fn typed_lines_leave_the_lesson_the_same_and_two_like_questions_stay_two() {
    let mut visit = at_the_first_question();
    assert_eq!(handed(visit.enter("70 40\ninsert 1\nask\npop")), "k0w2bbbbb");

    let mut visit = PageVisit::opening("load 1 2 3\nask\ncheck\nnew min\nload 1 2 3\nask\ncheck");
    for answer in ["no", "yes"] {
        while !visit.update.view.place.is_asked {
            visit.next(1);
        }
        visit.enter(answer);
    }
    assert_eq!(handed(&mut visit), "nj");
}
