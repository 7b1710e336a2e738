use itertools::Itertools;
use strum::VariantArray;

use super::codes::{Code, Uncounted, find};
use super::{Reply, Tally, review};
use crate::cli::run::{Detail, Status};
use crate::course::roster::RosterEntry;
use crate::engine::timeline::Timeline;
use crate::lesson::study::questionnaire::Questionnaire;
use crate::lesson::study::{Answer, Word, hand_in};
use crate::script::samples::GROUPS;
use crate::testing::{run_with, timeline};

/// A code with every kind of token, and what it holds.
fn example() -> (String, Code) {
    let nodes = [None, Some(Answer::Node(12)), Some(Answer::Swap(0, 130))];
    let words = Word::VARIANTS.iter().map(|&word| Some(Answer::Word(word)));
    let answers = nodes.into_iter().chain(words).collect_vec();
    (hand_in::code(4711, &answers), Code { lesson: 4711, answers })
}

#[test]
fn a_code_survives_mail_text_boxes_and_autocorrect() {
    let (text, code) = example();
    let breaks = ["\n", "\r\n> > ", "=\r\n", "=\n", " ", "=20\n", "=C2=A0", "\u{a0}", "\u{ad}"];
    let markup = ["<wbr>", "<br />\n&gt; ", "</span><span class=3D\"a=\nb\">", "&nbsp;", "&#8203;"];
    for (at, filler) in (1..text.len()).cartesian_product(breaks.into_iter().chain(markup)) {
        let broken = format!("Mine is {}{filler}{}.", &text[..at], &text[at..]);
        assert_eq!(find(&broken).as_ref(), Ok(&code), "{broken}");
    }
    let colons = [": ", "\u{202f}: ", "=3A", "&#58;", "%3A"].map(|colon| text.replace(':', colon));
    for form in colons.into_iter().chain([
        text.to_uppercase(),
        format!("“{text}”, 2 days late"),
        format!("{text} 2 days late"),
        format!("a < b, <{text}>"),
        format!("<h1>Heapstep: 1st week</h1><a href=\"{text}\">{text}</a> and again {text}"),
    ]) {
        assert_eq!(find(&form).as_ref(), Ok(&code), "{form}");
    }
}

#[test]
fn a_code_with_a_slip_is_never_read() {
    let (text, _) = example();
    for at in hand_in::PREFIX.len()..text.len() {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let changed = ('0'..='9').chain('a'..='z').map(|other| format!("{before}{other}{after}"));
        let slips = changed.chain([before.into(), format!("{before}{after}")]);
        for slip in slips.filter(|slip| *slip != text) {
            assert!(find(&slip).is_err(), "{slip}");
        }
    }
    assert_eq!(find(&text[..30]), Err(Uncounted::Damaged));
    assert_eq!(find("heapstep: a program"), Err(Uncounted::Missing));
    assert_eq!(find(&format!("{text} {}", hand_in::code(4711, &[]))), Err(Uncounted::Several));
    let later = format!("heapstep:2000004711z{:06}", hand_in::checksum("2000004711z"));
    assert_eq!(find(&later), Err(Uncounted::Later));
}

fn tally(lesson: &Timeline, answers: Vec<Option<Answer>>) -> Tally {
    let number = Questionnaire::of(lesson, |_| {}).unwrap().number();
    let code = Ok(Code { lesson: number, answers });
    let reply = Reply { place: "a".into(), student: RosterEntry::default(), code };
    Tally::of(lesson, vec![reply]).unwrap()
}

#[test]
fn a_code_that_names_a_node_that_is_not_there_counts_for_nothing() {
    let lesson = timeline("load 90 50 70 20 40\nask\npop");
    let tally = tally(&lesson, vec![Some(Answer::Swap(0, 2)), Some(Answer::Node(99))]);
    assert_eq!(tally.replies[0].code, Err(Uncounted::Damaged));
    assert_eq!(tally.questions[0].answered(), 0);
}

#[test]
fn a_lesson_is_told_by_its_questions_and_their_rules() {
    let asked = |script: &str| Questionnaire::of(&timeline(script), |_| {});
    let number = |script: &str| asked(script).unwrap().number();
    let lesson = "load 1 2 3\nask\ncheck\n";
    assert_eq!(number(lesson), number(&format!("say Hello\nset base 0\n{lesson}print")));
    assert_ne!(number(lesson), number(&format!("new min\n{lesson}")));
    assert_ne!(number(lesson), number(&lesson.replace('3', "4")));
    assert_eq!(asked(&lesson.repeat(2)).unwrap().keys.iter().dedup().count(), 2);

    let refusal = |script: &str| {
        asked(script).and_then(Questionnaire::with_questions).err().unwrap().to_string()
    };
    assert!(refusal("insert 1").contains("has no questions"));
    assert!(refusal("size\npractice pop").contains("line 2 draws its problem by chance"));
    assert!(refusal("random 9\nask\npop").contains("line 1 draws its keys by chance"));
    assert!(refusal("random 900 seed 1\nask\nsort").contains("at most 1,000 questions"));
    assert_eq!(asked(&format!("practice pop\n{lesson}")).unwrap().unseeded, [1]);
}

/// Each question's text, its heap, and the right ones among the words and the nodes.
fn asked(lesson: &Timeline) -> Vec<String> {
    let mut all = Vec::new();
    let found = Questionnaire::of(lesson, |posed| {
        let store = &posed.heap().store;
        let is_right = |answer| posed.grade(answer) == Some(Ok(()));
        let words = Word::VARIANTS.iter().filter(|&&word| is_right(Answer::Word(word)));
        let nodes = store.nodes().filter(|&at| is_right(Answer::Node(at)));
        let nodes = nodes.filter_map(|at| store.get(at)).map(ToString::to_string).sorted();
        all.push(format!(
            "{} {store} {:?}",
            posed.text(),
            (words.collect_vec(), nodes.collect_vec())
        ));
    });
    found.map(|_| all).unwrap_or_default()
}

#[test]
fn a_review_runs_and_asks_again_what_was_got_wrong() {
    let samples = GROUPS.iter().flat_map(|(_, samples)| *samples).map(|sample| sample.text);
    let others = [
        "new min as a\ninsert 4 2\nnew min as b\ninsert 5 1\nquiz on\nmeld a\npop",
        "new max fifo\ninsert 5:a 5:b 5:c 5:d\npop\nask\npop",
        "new fibonacci\ninsert 1 2 3 4 5 6 7 8 9\npop\nupdate 9 0\nask\npop\npractice pop seed 1",
        "mistake left-child\nload 90 50 70 20 40 60\nask\npop",
        "load 'end' 'a\"b' '# c' 'slide' 'x; pop'\nask\ncheck\nquiz on\nheapify",
        "graph\nA B 4\nA C 1\nC B 1\nend\nask\ndijkstra A",
    ];
    let mut reviews = 0;
    for script in samples.chain(others) {
        let lesson = timeline(script);
        let questions = asked(&lesson);
        assert!(!questions.is_empty() || !others.contains(&script), "{script}");
        let last = questions.len().saturating_sub(1);
        for missed in [0, last / 2, last].into_iter().unique().filter(|_| !questions.is_empty()) {
            let mut answers = Vec::new();
            Questionnaire::of(&lesson, |posed| {
                let words = Word::VARIANTS.iter().copied().map(Answer::Word);
                let mut all = words.chain([Answer::Swap(0, 1)]);
                let wrong = all.find(|&it| posed.grade(it).is_some_and(|it| it.is_err()));
                answers.push(wrong.filter(|_| [missed, last].contains(&answers.len())));
            })
            .unwrap();
            let review = review::script(&tally(&lesson, answers), &lesson).unwrap();
            assert_eq!(run_with(Detail::Output, &review).0, Status::Success, "{review}");
            let again = asked(&timeline(&review));
            assert!([missed, last].iter().all(|&nth| again.contains(&questions[nth])), "{review}");
            reviews += 1;
        }
    }
    assert!(reviews > 20);
}
