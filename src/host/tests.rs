//! A line means the same in every host.

use std::rc::Rc;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::browser::{BrowserTab, PageMessage};
use super::speech::Dialogue;
use crate::cli::run::{Detail, Status};
use crate::course::export::export_on_view;
use crate::lesson::{Input, Lesson, LessonOptions};
use crate::testing::{TestHost, any_line, output, run_with, seeded, timeline};

/// Other notations, words that a title could start with, and lines that say which heap they need.
const MIXED: &[&str] = &[
    "import heapq",
    "h = [4, 9, 2]",
    "heapq.heappush(h, 3)",
    "heapq.heapify_max(h)",
    "x = heappop(h)",
    "print(x)",
    "print(h)",
    "pq.offer(4);",
    "minHeap.add(4);",
    "Queue<Integer> pq = new PriorityQueue<>();",
    "System.out.println(pq.poll());",
    "MIN-HEAPIFY(h, 1)",
    "insert 5 3; pop",
    "insert 2; new leftist; insert 8 1",
    "insert 7 * 1",
    "Offer 3",
    "Poll",
    "Pace swap",
    "meld 6 7",
    "isEmpty()",
    "getSize()",
    "peek()",
    "getMin()",
    "removeMin",
    "new max",
    "new min fifo as a",
    "look @1",
    "look 3",
    "build 1..6",
];

/// Lines that `run` takes together. Those that it refuses are left out, and no others.
fn lines_that_run() -> impl Strategy<Value = Vec<String>> {
    let line = prop_oneof![select(MIXED).prop_map(String::from), any_line()];
    prop::collection::vec(line, 1..9).prop_map(|lines| {
        lines.into_iter().fold(Vec::new(), |kept, line| {
            let longer = [&kept[..], &[line]].concat();
            let runs = run_with(Detail::Output, longer.join("\n")).0 == Status::Success;
            if runs { longer } else { kept }
        })
    })
}

/// The file as its trace spells it, if it is a judge's or a list of keys. The manual says which
/// lines those leave unsaid, such as the closing `drain`, and at a prompt they must be typed.
fn with_implied_lines(lines: &[String]) -> Vec<String> {
    let trace = run_with(Detail::Trace, lines.join("\n")).1;
    let traced = trace.lines().filter_map(|line| line.strip_prefix("line ")?.split_once(": "));
    let traced = traced.map(|(_, command)| command).collect_vec();
    let is_implied = |command: &str| {
        traced.iter().filter(|it| **it == command).count()
            > lines.iter().filter(|it| *it == command).count()
    };
    let mut typed = lines.to_vec();
    if let Some(header) = traced.iter().find(|command| command.starts_with("OPERATION_COUNT")) {
        let first_call = lines.iter().position(|line| line.ends_with("()")).unwrap();
        typed.insert(first_call, (*header).into());
    }
    if lines.last().is_some_and(|line| line.starts_with("h = [")) && is_implied("print") {
        typed.extend(["heapify".into(), "print".into()]);
    }
    typed.extend(is_implied("drain").then(|| "drain".into()));
    typed
}

fn lesson() -> Lesson {
    Lesson::new(Rc::new(TestHost::default()), LessonOptions::default())
}

fn printed(lesson: &mut Lesson) -> String {
    lesson.skip_to_line_end();
    lesson.timeline().output().trim_end().into()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_script_prints_the_same_however_it_is_given(lines in lines_that_run()) {
        assert_same_everywhere(&lines);
    }

    #[test]
    fn no_line_changes_what_an_earlier_line_printed(lines in lines_that_run()) {
        let typed = with_implied_lines(&lines);
        let printed = |count: usize| output(format!("{}\ndrain off", typed[..count].join("\n")));
        for (count, line) in typed.iter().enumerate() {
            prop_assert!(printed(count + 1).starts_with(&printed(count)), "{:?}", line);
        }
    }
}

fn assert_same_everywhere(lines: &[String]) {
    let file = lines.join("\n");
    let (wanted, typed) = (output(&file), with_implied_lines(lines).join("\n"));
    assert_eq!(output(format!("say A caption\n{file}")), wanted, "under a caption");

    let mut opened = timeline(&file);
    opened.end();
    assert_eq!(opened.output().trim_end(), wanted, "opened");

    match export_on_view(&mut opened, "a.md".as_ref()) {
        Ok(exported) => {
            let exported = exported.contents[0].1.text().replace('\\', "");
            assert_eq!(wanted.lines().find(|line| !exported.contains(line)), None, "{exported}");
        }
        // Only random keys can be more than a document takes.
        Err(error) => assert!(file.contains("random") || opened.lines().is_empty(), "{error}"),
    }

    let mut linear = Dialogue::new(lesson());
    typed.lines().for_each(|line| _ = linear.reply(line));
    linear.end();
    assert_eq!(linear.lesson.timeline().output().trim_end(), wanted, "in plain lines");
    assert_eq!(output(linear.lesson.timeline().to_script(|_| false)), wanted, "saved");

    // Keys come faster than any step plays.
    let mut tab = BrowserTab::new(Default::default, 1);
    tab.take(PageMessage::Restore { snapshot: r#"{"script": ""}"#.into() });
    for line in typed.lines().chain(["size"]) {
        tab.take(PageMessage::Text { text: line.into() });
        tab.take(PageMessage::Enter);
    }
    let mut linked = lesson();
    linked.handle(&Input::Restore(serde_json::from_str(&tab.snapshot()).unwrap()));
    let with_size = output(format!("{typed}\nsize\ndrain off"));
    assert_eq!(printed(&mut linked), with_size, "typed in the page, and linked to");

    // With its comment, even one line is pasted as a script and not into the prompt.
    let mut pasted = lesson();
    pasted.handle(&Input::Paste(format!("# Pasted\n{file}")));
    pasted.enter("size".into());
    assert_eq!(printed(&mut pasted), with_size, "pasted");
}
