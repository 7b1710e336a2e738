use proptest::prelude::*;
use proptest::sample::select;

use super::sift_problems::{Feature, best_of_items, features, instructive};
use super::*;
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::named::Named;
use crate::common::random::Random;
use crate::common::settings::Settings;
use crate::engine::Setup;
use crate::heap::Operation;
use crate::heap::array::{Arity, ArrayStep, Mistake};
use crate::script::{Assignment, Command, Mutation, PRACTICE_TOPICS, Show, parse_line};
use crate::testing::{seeded, timeline};

fn practice(line: &str) -> Box<dyn Practice> {
    let Ok(Command::Show(Show::Practice(assignment))) = parse_line(&format!("practice {line}"))
    else {
        panic!("{line}")
    };
    pose(&assignment, Settings::default()).unwrap()
}

/// Types the comma-separated moves, and returns the reply to the last.
fn work(practice: &mut Box<dyn Practice>, moves: &str) -> String {
    for line in moves.split(", ") {
        let answer = Answer::parse(line, practice.heap()).unwrap();
        practice.answer(answer);
    }
    practice.progress().feedback.in_full().to_string()
}

/// The moves of a solution, with `done` where a student would say it.
fn moves(problem: &HeapProblem) -> Vec<Answer> {
    let inserts = matches!(problem.commands[..], [Mutation::Insert(_)]);
    let mut moves = Vec::new();
    problem
        .solve(|moment| {
            moves.extend(
                moment
                    .array_step()
                    .and_then(ArrayStep::swap)
                    .map(|(from, to, _)| Answer::Swap(to, from)),
            );
            let has_inserted = inserts && moment.steps_after().is_empty();
            moves.extend((has_inserted && moment.heap.store.len() > 1).then_some(Answer::DONE));
        })
        .unwrap();
    moves.extend((!inserts).then_some(Answer::DONE));
    moves
}

fn first_complaint(practice: &mut Box<dyn Practice>, moves: Vec<Answer>) -> Option<String> {
    moves.into_iter().find_map(|answer| {
        practice.answer(answer);
        (practice.progress().feedback.kind.tone() == Tone::Wrong)
            .then(|| practice.progress().feedback.in_full().to_string())
    })
}

#[test]
fn each_misconception_is_named_from_its_moves() {
    for (problem, moves, name) in [
        ("pop 9 8 7 6 5 4 3 1", "1 8, done", "stopped after one swap"),
        ("insert 5 4 3 9", "done, done, 9 4, done", "stopped after one swap"),
        ("sort 9 8 7 6 5 4 3 1", "9 1, 1 8, 8 3", "stopped after one swap"),
        ("pop 9 7 8 1", "1 7", "swapped with the wrong child"),
        ("pop 9 7 8 1", "1 7, 7 8", "swapped with each child in turn"),
        ("build 1 5 5", "@1 @3", "took the right child on a tie"),
        ("build 1 2 3 4 5 6 7", "1 3", "went top-down"),
        ("build 9 1 2 8 3 7 6 5 4 0 0 0 0", "2 7, 1 8, 7 9", "confused min and max"),
        ("build 0 1 2 8 3 7 6 5 4", "2 7, 1 8, 0 8", "put off the deeper swaps"),
        ("insert 1 2", "done", "confused min and max"),
        ("insert 2 1", "1 2", "confused min and max"),
        ("delete 9 3 8 1 2 7 seed 1", "done", "forgot that a delete can sift up"),
        ("insert 4:a 4:b", "a b", "swapped equal keys"),
    ] {
        let reply = work(&mut practice(problem), moves);
        assert!(
            reply.replace("may have ", "").starts_with(&format!("✗ You {name}: ")),
            "{problem}; {moves}: {reply}"
        );
    }
}

#[test]
fn the_wrong_algorithms_are_recognised_on_generated_problems() {
    let cases = [
        (Operation::Insert, Mistake::OneSwap, "stopped after one swap"),
        (Operation::Pop, Mistake::OneSwap, "stopped after one swap"),
        (Operation::Delete, Mistake::NoSiftUp, "forgot that a delete can sift up"),
    ];
    for (seed, (operation, mistake, name)) in (0..8).flat_map(|seed| cases.map(|case| (seed, case)))
    {
        let problem = instructive(operation, Settings::default(), &mut Random::new(seed)).unwrap();
        let is_harmless = operation == Operation::Delete
            && !features(&problem).unwrap().contains(&Feature::RisingDelete);
        let problem = problem.with_setup(Setup { mistake: Some(mistake), ..problem.start.setup() });
        let complaint = first_complaint(
            &mut practice(&format!("{} seed {seed}", operation.name())),
            moves(&problem),
        );
        assert_eq!(
            complaint.as_ref().map(|complaint| complaint.contains(name)),
            (!is_harmless).then_some(true),
            "{seed}: {complaint:?}"
        );
    }
}

#[test]
fn left_to_right_within_a_level_is_safe_and_scores() {
    let mut practice = practice("build 1 2 3 4 5 6 7");
    assert!(work(&mut practice, "2 5").starts_with("✓ Safe, but out of the textbook's order"));
    assert_eq!(
        work(&mut practice, "3 7, 1 7, 1 6, done"),
        "✓ Finished. Score: 5 of 5 moves right first time."
    );
}

#[test]
fn a_slip_is_retried_and_counted() {
    let mut practice = practice("pop 9 7 8 1");
    work(&mut practice, "7");
    assert!(work(&mut practice, "done").contains("Take it back first"));
    practice.retry();
    assert_eq!(practice.panel().array_text(), "[1, 7, 8]");
    practice.hint();
    assert_eq!(
        practice.progress().feedback.in_full().to_string(),
        "Hint: Compare 1 with its larger child, if it has one."
    );
    practice.hint();
    assert_eq!(practice.progress().feedback.in_full().to_string(), "Hint: Swap 1 and 8.");
    let score = "✓ Finished. Score: 1 of 2 moves right first time, with 2 hints. On the way you swapped with the wrong child.";
    assert_eq!(work(&mut practice, "8, done"), score);
}

#[test]
fn generated_problems_are_instructive() {
    let mut rising = 0;
    for (seed, operation) in
        (0..12).flat_map(|seed| PRACTICE_TOPICS[..5].iter().map(move |&topic| (seed, topic)))
    {
        let features =
            features(&instructive(operation, Settings::default(), &mut Random::new(seed)).unwrap())
                .unwrap();
        let rises = features.contains(&Feature::RisingDelete);
        rising += usize::from(rises);
        let stops_early =
            features.contains(&Feature::EarlyStop) || (operation == Operation::Delete && !rises);
        let has_the_rest = [Feature::LeftMove, Feature::RightMove, Feature::TwoLevels]
            .iter()
            .all(|feature| features.contains(feature));
        assert!(stops_early && has_the_rest, "{operation:?} seed {seed}: {features:?}");
    }
    assert!((4..12).contains(&rising));
}

#[test]
fn a_question_stands_before_every_decision_and_takes_only_its_answer() {
    for new in ["new", "new min arity 3", "new like python", "new like java", "mistake left-child"]
    {
        let mut timeline = timeline(&format!(
            "{new}\nquiz on\nbuild 3 1 4 1 5 9 2 6 5\ninsert 7\ndelete @5\npop\nsort"
        ));
        let (mut asked, mut decisions) = (0, 0);
        while timeline.forward() {
            let moment = timeline.moment().unwrap();
            let is_sift = |step: &ArrayStep<Item>| {
                matches!(step, ArrayStep::Settle { .. }) || step.sifted().is_some()
            };
            decisions += usize::from(moment.array_step().is_some_and(is_sift));
            let Some(question) = Question::at(&timeline) else { continue };
            asked += 1;
            let len = moment.heap.store.len();
            let right: Vec<usize> =
                (0..len).filter(|&at| question.grade(Answer::Node(at)).is_ok()).collect();
            match *moment.steps[moment.cursor + question.distance()].on_array().unwrap() {
                ArrayStep::Swap { to, .. } => {
                    assert!(right == [to] && question.grade(Answer::DONE).is_err());
                }
                ArrayStep::Settle { at, .. } => {
                    assert!(right == [at] && question.grade(Answer::DONE).is_ok());
                }
                ref other => panic!("{other:?}"),
            }
        }
        assert!(asked == decisions && asked > 15, "{new}: {asked} of {decisions}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_correct_solution_is_never_marked_wrong(
        operation in select(&PRACTICE_TOPICS[..]).prop_filter("it has no swaps", |&topic| topic != Operation::Meld),
        keys in prop::collection::vec(0..9_i64, 2..20),
        direction in select(&[Direction::Min, Direction::Max][..]),
        arity in 2..5_u8,
        seed: u64,
    ) {
        let settings = Settings { direction, arity: Arity::new(arity).unwrap(), ..Settings::default() };
        let items: Vec<_> = keys.into_iter().map(Into::into).collect();
        let problem = best_of_items(operation, &items, Setup::from(settings), &mut Random::new(seed)).unwrap();
        let mut practice = pose(&Assignment { operation, items, seed: Some(crate::common::random::Seed::Number(seed)), len: None }, settings).unwrap();
        let moves = moves(&problem);
        let perfect = format!("{0} of {0} move", moves.len());
        prop_assert_eq!(first_complaint(&mut practice, moves), None);
        prop_assert!(practice.progress().is_finished && practice.progress().score().to_string().starts_with(&perfect));
    }
}
