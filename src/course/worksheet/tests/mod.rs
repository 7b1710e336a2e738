mod quizzes;
mod rosters;

use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;

use super::*;
use crate::common::direction::Direction;
use crate::common::named::Named;
use crate::common::settings::{Base, Changes, Settings};
use crate::course::roster;
use crate::heap::array::Library;
use crate::heap::{Kind, Operation};
use crate::lesson::study::sift_problems;
use crate::script::PRACTICE_TOPICS;
use crate::testing::{output, seeded};

fn worksheet(seed: &str, settings: Settings, topics: &[Topic]) -> Worksheet {
    let origin = QuestionSource::Topics(topics.into());
    Worksheet {
        seed: seed.parse().unwrap(),
        start: settings,
        origin,
        questions: None,
        roster: None,
        is_duplex: false,
    }
}

fn from(script: &str) -> Worksheet {
    Worksheet {
        origin: QuestionSource::Script(Source::new("t", script)),
        ..worksheet("a", Settings::default(), &[])
    }
}

fn written(worksheet: &Worksheet, [sheet, key]: [&str; 2]) -> [String; 2] {
    let (files, _) = worksheet.files(Path::new(sheet), Some(Path::new(key))).unwrap();
    files.contents.into_iter().map(|(_, file)| file.text().into_owned()).collect_array().unwrap()
}

fn questions(worksheet: &Worksheet) -> Vec<SheetQuestion> {
    worksheet.papers().unwrap().remove(0).questions
}

fn of_kind(kind: Kind) -> Settings {
    Settings::default().with(Changes { kind: Some(kind), ..Changes::default() }).unwrap()
}

/// Students' sheets are made again from their seeds, on any platform.
#[test]
fn a_seed_always_gives_the_same_problems() {
    let problems = |seed| {
        let questions = questions(&worksheet(seed, Settings::default(), &[]));
        questions
            .iter()
            .map(|question| {
                let given = question.given.iter().map(|figure| &figure.array_text);
                format!(
                    "{}\n  {}\n",
                    [&question.task].into_iter().chain(given).join(" "),
                    question.answer
                )
            })
            .join("")
    };
    assert_eq!(
        ["1", "week3"].map(problems).join("\n"),
        include_str!("../../../../tests/released/worksheets.txt")
    );
}

#[test]
fn a_sheet_and_its_key_share_a_code_and_keep_the_seed_back() {
    let [sheet, key] = written(
        &worksheet("week3", Settings::default(), &[Topic::Build, Topic::IsHeap]),
        ["a.md", "b.md"],
    );
    assert!(!sheet.contains("week3") && !key.contains("week3"));
    insta::assert_snapshot!(sheet + &key);
}

#[test]
fn the_key_agrees_with_running_the_sheets_question() {
    let python = Settings {
        direction: Direction::Min,
        base: Base::Zero,
        like: Library::Python,
        ..Settings::default()
    };
    for (seed, settings) in iproduct!(["1", "a", "b"], [Settings::default(), python]) {
        for (topic, command) in [(Topic::Pop, "pop"), (Topic::Build, "heapify")] {
            let [sheet, key] = written(&worksheet(seed, settings, &[topic]), ["a.md", "b.md"]);
            let given =
                sheet.lines().filter(|line| line.starts_with('|')).nth(2).unwrap().replace('|', "");
            let result = output(format!("new {settings}\nload {given}\n{command}\ncounts\nprint"));
            let [counts, array] = result.lines().tail(2).collect_array().unwrap();
            let answer = format!("After {}: {array}", counts.split(", ").nth(1).unwrap());
            assert!(
                key.replace('\\', "").contains(&answer) && !sheet.contains("After"),
                "{answer}\n{key}"
            );
        }
    }
}

#[test]
fn varied_problems_spread_over_sizes_and_journeys() {
    for operation in [Operation::Insert, Operation::Pop, Operation::Delete] {
        let draw = |nth| {
            sift_problems::varied(
                operation,
                Settings::default(),
                &mut Seed::by_chance(nth).random(),
            )
            .unwrap()
        };
        let problems = (0..120).map(draw).collect_vec();
        let distances = problems
            .iter()
            .map(|problem| sift_problems::levels_moved(problem).unwrap().unwrap())
            .counts();
        let sizes = problems.iter().map(|problem| problem.start.store.len()).counts();
        assert!(sizes.len() >= 7 && sizes.values().all(|&count| count <= 30), "{sizes:?}");
        assert!(
            distances.len() >= 3 && distances.values().all(|&count| count <= 60),
            "{distances:?}"
        );
        // With different keys, a pop always swaps.
        assert_eq!(distances.contains_key(&0), operation != Operation::Pop);
    }
    let end = |nth| {
        let question =
            questions(&worksheet(&format!("w{nth}"), Settings::default(), &[Topic::Insert]))
                .remove(0);
        question.answer[1..]
            .split([',', ']'])
            .position(|key| key.trim() == &question.task[7..9])
            .unwrap()
    };
    let ends = (0..120).map(end).counts();
    assert!(
        ends.len() >= 8 && ends[&0] >= 12 && ends.values().all(|&count| count <= 48),
        "{ends:?}"
    );
}

#[test]
fn a_blank_tree_is_the_same_whatever_the_answer() {
    let blank = |nth| {
        let questions = questions(&worksheet(
            &format!("w{nth}"),
            Settings::default(),
            &[Topic::Insert, Topic::Pop],
        ));
        questions.into_iter().map(|question| question.blanks[0].nodes.len())
    };
    assert_eq!((0..20).flat_map(blank).unique().collect_vec(), [15]);
}

/// The commands that a student would carry out, read from the sheet's own words and figures.
fn commands_as_printed(question: &SheetQuestion) -> Vec<String> {
    let task = question.task.split_once('.').unwrap().0;
    let keys = |list: &str| list.replace(" and", "").replace(',', "");
    let command = |words: &str| match words.split(' ').collect_vec()[..] {
        ["Insert", ..] => keys(words.split_once(" into ").unwrap().0),
        ["Delete", _, "at", slot, ..] | ["delete", _, "at", slot] => {
            format!("delete {}", keys(slot))
        }
        ["Pop", ..] => "pop".into(),
        ["Make", ..] => "heapify".into(),
        ["meld", ..] => format!("meld {}", question.given.last().unwrap().array_text),
        ["append", ref rest @ .., "and", "then", _, _] => {
            format!("merge {}", keys(&rest.join(" ")))
        }
        ["build", "from", ref rest @ ..] => format!("build {}", rest.join(" ")),
        ["change", node, "to", key] => format!("update {node} {key}"),
        _ => keys(words),
    };
    match task.split_once(", ").filter(|_| task.starts_with("In ")) {
        Some((_, commands)) => commands.split(", then ").map(command).collect(),
        None => vec![command(task)],
    }
}

/// What `run` gives for the question as printed, in the form of its key.
fn answer_by_running(question: &SheetQuestion) -> String {
    let given = question.given.first().filter(|figure| figure.name != "the other heap");
    let load = given.map_or("clear".into(), |figure| format!("load {}", figure.array_text));
    let last_line = |commands: &str| {
        let printed = output(format!("new {}\n{load}\n{commands}", question.settings));
        printed.lines().last().unwrap().to_owned()
    };
    if question.task.starts_with("Heapsort") {
        let rounds = 1..=question.blanks.len().min(2);
        return rounds.map(|round| last_line(&format!("sort {round}"))).join(", then ");
    }
    last_line(&(commands_as_printed(question).join("\n") + "\nprint"))
}

#[track_caller]
fn assert_key_and_choices_are_true(question: &SheetQuestion) {
    let truth = answer_by_running(question);
    assert_eq!(question.answer, truth, "{}", question.task);
    for choice in choices(question).unwrap() {
        assert_eq!(choice.is_right, choice.text == format!("<p>{truth}</p>"), "{}", question.task);
    }
}

#[test]
fn every_drawn_question_has_the_key_and_the_right_choice_that_run_gives() {
    for (&kind, &topic, seed) in iproduct!(Kind::VARIANTS, Topic::VARIANTS, ["1", "a", "b"]) {
        let is_offered = match topic {
            _ if kind.is_plain_queue() => false,
            Topic::Insert
            | Topic::Pop
            | Topic::Build
            | Topic::Delete
            | Topic::Dijkstra
            | Topic::Huffman => true,
            Topic::Meld => kind.is_forest(),
            _ => kind == Kind::Binary,
        };
        let sheet = worksheet(seed, of_kind(kind), &[topic]);
        assert_eq!(sheet.papers().is_ok(), is_offered, "{kind:?} {topic:?}");
        if is_offered {
            let question = questions(&sheet).remove(0);
            assert!(choices(&question).unwrap().len() >= 2, "{}", question.task);
            if topic.operation().is_some() {
                assert_key_and_choices_are_true(&question);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn with_repeated_keys_the_key_is_what_run_gives_for_the_question_as_printed(
        kind in select(Kind::VARIANTS).prop_filter("a heap", |kind| !kind.is_plain_queue()),
        order in select(&["min", "max"][..]),
        topic in select(&PRACTICE_TOPICS[..]),
        keys in prop::collection::vec(1..5_u8, 2..12),
    ) {
        prop_assume!(topic != Operation::Sort || kind == Kind::Binary);
        let script = format!("new {} {order}\npractice {} {}", kind.name(), topic.name(), keys.iter().join(" "));
        let question = questions(&from(&script)).remove(0);
        assert_key_and_choices_are_true(&question);
        let asks_a_delete = commands_as_printed(&question)[0].starts_with("delete");
        prop_assert_eq!(asks_a_delete, topic == Operation::Delete, "{}", question.task);
    }
}

#[test]
fn a_delete_names_one_node() {
    for (script, task, answer) in [
        (
            "new leftist\npractice delete 1 3 3 4 5 6",
            "In this leftist min-heap, delete 4.",
            "1(3(5 -) 3(6 -))",
        ),
        ("new skew\npractice delete 3 3", "In this skew min-heap, delete 3:a.", "3"),
        (
            "new fibonacci\npractice delete 1 2 3 4 5 6",
            "In this Fibonacci min-heap, delete 2.",
            "3(5(6) 4) 1",
        ),
    ] {
        let question = questions(&from(script)).remove(0);
        assert_eq!([question.task, question.answer], [task, answer]);
    }
}

fn choices(question: &SheetQuestion) -> crate::script::Result<Vec<quiz::QuizChoice>> {
    let random = &mut crate::common::random::Random::new(1);
    quiz::choices(question, &mut super::balance::GuessOdds::new(random), random)
}

#[test]
fn the_table_of_answers_has_the_swaps_and_every_round() {
    let [_, key] = written(&from("load 9 7 8\ninsert 10\nsort"), ["sheet.md", "key.csv"]);
    assert!(
        key.contains("swaps: 10 and 7; 10 and 9") && key.contains("round 3: [7, 8, 9, 10]"),
        "{key}"
    );
}

#[test]
fn an_asked_move_is_a_pop_and_an_insert() {
    let asked = questions(&from(
        "new max as low\nload 5 3 4\nnew min as high\nload 8 9\nask\nmove low high",
    ));
    assert_eq!(
        asked.iter().map(|question| &question.answer).collect_vec(),
        ["[4, 3]", "[5, 9, 8]"]
    );
}

#[test]
fn a_sheet_prints_only_the_rules_that_bear_on_it() {
    for (words, bearing, other) in [
        ("whole cascade", "delete 3", "pop"),
        ("gets worse", "update 3 7", "update 3 0"),
        ("equal roots", "insert 3", "insert 4"),
    ] {
        let prints = |line| {
            let worksheet = from(&format!("new fibonacci\nload 1(3) 2\n{line}"));
            written(&worksheet, ["sheet.md", "key.md"])[0].contains(words)
        };
        assert_eq!([bearing, other].map(prints), [true, false], "{words}");
    }
}

#[test]
fn a_scripts_code_is_asked_for_without_the_rules_of_a_heap() {
    let [sheet, _] = written(&from("new min\nhuffman 1:a 2:b 4:c"), ["sheet.md", "key.md"]);
    assert!(sheet.contains("Huffman") && !sheet.contains("Indices"), "{sheet}");
}

/// Its rules are the longest, and a few more words would double the paper that a class needs.
#[test]
fn the_usual_fibonacci_sheet_fits_on_one_page() {
    let [sheet, _] =
        written(&worksheet("a", of_kind(Kind::Fibonacci), &[]), ["sheet.html", "key.md"]);
    assert!(!sheet.contains("page 1 of 2"));
}

#[test]
fn a_blank_tree_is_no_wider_than_the_page() {
    let keys = (1..=31).rev().map(|key| format!("{key}:patient{key}")).join(" ");
    for settings in ["new", "new arity 3", "new arity 8"] {
        let blanks = questions(&from(&format!("{settings}\nload {keys}\npop"))).remove(0).blanks;
        assert!(blanks[0].draw().size.0 <= 780, "{settings}");
    }
}

#[test]
fn a_script_gives_its_asked_lines_or_else_all_of_its_operations() {
    let asked = |script| {
        questions(&from(script))
            .into_iter()
            .map(|question| [question.task, question.answer])
            .collect_vec()
    };
    assert_eq!(
        asked("say Warm up.\nload 5 3\ninsert 9\nupdate 3 10\nprint"),
        [
            ["Warm up. Insert 9 into this max-heap.", "[9, 3, 5]"],
            ["In this max-heap, change the key of 3 at @2 to 10.", "[10, 9, 5]"]
        ]
    );
    assert_eq!(
        asked("insert 1 2 3\nask\npop\npop"),
        [["Pop the root of this max-heap.", "[2, 1]"]]
    );
    assert_eq!(
        asked("pop\nload 9 5 8 1\nmistake left-child\npop"),
        [["Pop the root of this max-heap.", "[8, 5, 1]"]]
    );
    assert!(asked("new fifo\nload 5:b 5:a\nswap a b\npop")[0][0].ends_with("order: 5:b, 5:a."));
    assert_eq!(asked("load 3 2 1\nsort 1\ninsert 0")[1][1], "[2, 1, 0]");
    let melded = asked("new skew as a\nload 1(4 -)\nnew skew as b\nload 2\nmeld a");
    assert_eq!(melded[0][1], output("new skew\nload 2\nmeld 1(4 -)\nprint"));
    for (script, refusal) in [
        ("say hello", "no question"),
        ("addItem(35)\nremoveItem()", "an exercise's own commands"),
        ("insert 1\ndelete 7", "t:2: "),
        ("random 40\npop", "31 items"),
    ] {
        assert!(from(script).papers().err().unwrap().to_string().contains(refusal), "{script}");
    }
}

#[test]
fn each_student_has_a_sheet_of_their_own_that_others_do_not_change() {
    let class = |names: &str| {
        let roster = Some(roster::read("r", names).unwrap().students);
        written(
            &Worksheet { roster, ..worksheet("week3", Settings::default(), &[]) },
            ["a.html", "b.csv"],
        )
    };
    let [sheets, key] = class("=1+1\n<b>Bo\nAda\nAda");
    let rows = key.lines().skip(1).collect_vec();
    assert!(rows[0].starts_with("\"'=1+1\",") && sheets.contains("&lt;b&gt;Bo"));
    assert_eq!((sheets.matches("<article>").count(), rows.iter().unique().count()), (4, 4));
    assert!(
        rows.iter()
            .all(|row| sheets.contains(&format!("worksheet {}", row.split('"').nth(5).unwrap())))
    );
    assert_eq!(class("Ada")[1].lines().last(), Some(rows[2]));
}

#[test]
fn a_graph_or_a_code_on_a_sheet_has_the_key_that_run_gives() {
    for seed in 0..20 {
        let sheet = worksheet(
            &format!("s{seed}"),
            of_kind(Kind::Binary),
            &[Topic::Dijkstra, Topic::Huffman],
        );
        let [graph, code] = &questions(&sheet)[..] else { panic!("two were asked for") };
        let (start, edges) = graph.data.split_once(": ").unwrap();
        let weights = code.data.split(", ").map(|pair| pair.split(' ').rev().join(":")).join(" ");
        let scripts = [
            format!("graph\n{}\nend\ndijkstra {start}", edges.replace(", ", "\n")),
            format!("huffman {weights}"),
        ];
        assert_eq!(
            scripts.map(|script| crate::testing::output(script).lines().join("; ")),
            [&*graph.answer, &*code.answer]
        );
    }
}
