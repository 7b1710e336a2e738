//! Multiple-choice quizzes: their wrong choices, and the questions that they leave out.

use super::*;

#[test]
fn a_distractor_is_what_its_mistake_makes() {
    let choices = choices(&questions(&from("load 9 7 8 1 2 6 5\npop"))[0]).unwrap();
    let mut named = 0;
    for mistake in ["one-swap", "left-child", "shifts-array"] {
        for choice in choices.iter().filter(|choice| choice.feedback.contains(mistake)) {
            let wrong = output(format!("load 9 7 8 1 2 6 5\nmistake {mistake}\npop\nprint"));
            assert_eq!(choice.text, format!("<p>{}</p>", wrong.lines().last().unwrap()));
            named += 1;
        }
    }
    assert!(named > 0);
}

/// What guessing scores in 100 questions, less what chance does, by each way of guessing.
fn leads_of_guessing(kind: Kind, topic: Topic) -> [f64; 6] {
    let sheet = Worksheet { questions: Some(100), ..worksheet("guess", of_kind(kind), &[topic]) };
    let quiz = quiz::Quiz::of(&mut sheet.papers().unwrap()[0], &mut Vec::new()).unwrap();
    let trees = |text: &str| {
        let depths = text.chars().scan(0, |depth, c| {
            *depth += i32::from(c == '(') - i32::from(c == ')');
            Some(c == ' ' && *depth == 0)
        });
        depths.filter(|&is_gap| is_gap).count()
    };
    let mut leads = [0.0; 6];
    for item in &quiz.items {
        // Likeness is measured otherwise than the quiz measures it.
        let likeness = |text: &str| {
            item.choices
                .iter()
                .map(|other| {
                    strsim::sorensen_dice(text, &other.text)
                        + strsim::normalized_levenshtein(text, &other.text)
                })
                .sum::<f64>()
        };
        let real = |count: usize| f64::from(u32::try_from(count).unwrap());
        let looks = item
            .choices
            .iter()
            .map(|choice| {
                [real(choice.text.len()), likeness(&choice.text), real(trees(&choice.text))]
            })
            .collect_vec();
        let right = item.choices.iter().position(|choice| choice.is_right).unwrap();
        for (nth, lead) in leads.iter_mut().enumerate() {
            let value = |looks: &[f64; 3]| looks[nth / 2] * if nth % 2 == 0 { 1.0 } else { -1.0 };
            let best = looks.iter().map(value).fold(f64::MIN, f64::max);
            let is_guessed = |looks: &&[f64; 3]| value(looks) > best - 1e-9;
            let share = 1.0 / real(looks.iter().filter(is_guessed).count());
            *lead += if is_guessed(&&looks[right]) { share } else { 0.0 } - 1.0 / real(looks.len());
        }
    }
    leads
}

#[test]
fn no_quiz_can_be_guessed_by_the_looks_of_its_choices() {
    let is_offered = |&(&kind, &topic): &(&Kind, &Topic)| {
        worksheet("1", of_kind(kind), &[topic]).papers().is_ok()
    };
    let depends_on_kind = |topic| !matches!(topic, Topic::Dijkstra | Topic::Huffman);
    let all = iproduct!(Kind::VARIANTS, Topic::VARIANTS)
        .filter(|&(&kind, &topic)| kind == Kind::Binary || depends_on_kind(topic))
        .filter(is_offered);
    let leads = all.map(|(&kind, &topic)| (kind, topic, leads_of_guessing(kind, topic)));
    let guessable =
        leads.filter(|(.., leads)| leads.iter().any(|lead| lead.abs() > 15.0)).collect_vec();
    assert!(guessable.is_empty(), "{guessable:.0?}");
}

#[test]
fn a_quiz_leaves_out_what_is_too_small_and_says_where() {
    let (_, notes) = from("insert 5\ninsert 3 8 1").files("quiz.xml".as_ref(), None).unwrap();
    assert!(matches!(&notes[..], [note] if note.contains(":1: left out")), "{notes:?}");
}

#[test]
fn a_quiz_says_why_it_cannot_ask_about_a_scripts_own_graph_or_weights() {
    let quiz = |script: &str| from(script).files("quiz.xml".as_ref(), None);
    let graph = "graph\nA B 1\nB C 2\nA C 4\nend";
    for run in ["dijkstra A", "prim A", "huffman 1:a 2:b 4:c"] {
        let refusal = quiz(&format!("new min\n{graph}\n{run}")).err().unwrap().to_string();
        assert!(
            refusal.starts_with("t:7: a quiz cannot") && refusal.contains("--topics"),
            "{refusal}"
        );
        let (_, notes) = quiz(&format!("new min\n{graph}\n{run}\nbuild 5 3 8 1 2")).unwrap();
        assert!(matches!(&notes[..], [note] if note.contains("own graph or weights")), "{notes:?}");
    }
}
