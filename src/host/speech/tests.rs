use std::rc::Rc;

use proptest::prelude::*;

use super::{Dialogue, aloud};
use crate::lesson::{Lesson, LessonOptions};
use crate::script::{Context, Script, samples};
use crate::testing::{TestHost, any_forest_script, output, seeded};

fn dialogue() -> Dialogue {
    Dialogue::new(Lesson::new(Rc::new(TestHost::default()), LessonOptions::default()))
}

/// The reply to the last of these lines, which `/` parts.
fn reply(lines: &str) -> String {
    let mut dialogue = dialogue();
    let mut replies: Vec<_> = lines.split('/').map(|line| dialogue.reply(line)).collect();
    replies.pop().unwrap().join("\n")
}

#[test]
fn a_command_takes_its_first_step_and_an_empty_line_the_next() {
    let first = "insert 9: 9 goes to the first free slot, slot 3, which keeps the tree complete.";
    assert_eq!(reply("build 5 3/insert 9"), first);
    assert_eq!(reply("build 5 3/insert 9/"), "insert 9: is 9 larger than its parent 5? Yes.");
    assert_eq!(reply("build 5 3/insert 9//back"), first);
    assert_eq!(
        reply("build 5 3/pace swap/insert 9/"),
        "insert 9: 9 is larger than its parent 5, so they swap."
    );
    assert_eq!(reply("insert 1/end/"), "That was the last step. Type a command to go on.");
    assert_eq!(reply("insert 1/home"), "The start: the heap is empty.");
}

#[test]
fn the_heap_that_a_lesson_loads_is_read_out() {
    let said = reply("open sift-up/");
    assert!(said.contains("with 10 items") && said.contains("88") && said.contains("60"), "{said}");
}

#[test]
fn what_a_skipped_step_printed_comes_first() {
    let reply = reply("build 5 3 1/pop 2/size");
    assert!(reply.starts_with("3\nsize: ") && reply.ends_with("\n1"), "{reply}");
}

#[test]
fn describe_reads_levels_or_a_node() {
    assert_eq!(
        reply("load 9 7 8 1/describe"),
        "The heap, level by level:\nmax-heap with 4 items.\nLevel 0, at slot 1: 9.\n\
         Level 1, from slot 2: 7, 8.\nLevel 2, at slot 4: 1."
    );
    assert_eq!(
        reply("load 9 7 8 1/describe slot 2"),
        "7 at slot 2 has the parent 9 at slot 1. Its only child is 1 at slot 4."
    );
    assert_eq!(
        reply("new skew/load 1(- 4(6 5))/describe 4"),
        "4 has the parent 1. Its children are 6 on the left and 5 on the right."
    );
    assert!(
        reply("new fibonacci/load 1(3* 4) 2(5)/describe").ends_with(
            "Level 0, the roots: 1, 2.\nLevel 1: under 1, 3 (marked) and 4; under 2, 5."
        )
    );
    assert!(reply("random 1000 seed 1/end/describe").contains("There are 745 more;"));
}

#[test]
fn questions_and_practice_take_answers() {
    let asked = "load 9 7 8/ask/insert 10";
    assert!(reply(asked).ends_with("\nWhich node swaps with 10 next, or is it done?"));
    assert!(reply(&format!("{asked}/8")).starts_with("Not quite: "));
    assert!(reply(&format!("{asked}/slot 2")).starts_with("Right: 10 is larger than its parent 7"));
    assert!(reply("practice pop 9 7 8 1").contains("Level 1, from slot 2: 7, 8."));
    assert!(reply("practice pop 9 7 8 1/1 7/").starts_with("Taken back."));
    assert!(reply("practice pop 9 7 8 1/describe 8/1 8/done").contains("2 of 2 moves right"));
    assert!(reply(&format!("{asked}/note/clear/end/size")).ends_with("\n4"));
    // A key may have the name of a word for stepping.
    assert!(reply("load back a/ask/insert z/back").starts_with("Right: "));
}

#[test]
fn help_is_short_and_its_topics_lead_to_every_command() {
    let first = reply("help");
    assert!(first.lines().count() <= 40 && !first.contains("\nran "), "{first}");
    let links = first.lines().filter_map(|line| line.split_once(": ")).map(|(name, _)| name);
    let topics: Vec<_> = links.filter_map(|name| name.strip_prefix("help ")).collect();
    let pages: Vec<_> = topics.iter().map(|topic| reply(&format!("help {topic}"))).collect();
    for spec in crate::script::specs() {
        let entry = format!("\n{}: ", spec.synopsis());
        assert_eq!(pages.iter().filter(|page| page.contains(&entry)).count(), 1, "{entry}");
        for word in spec.spellings() {
            let title = format!("Help: {}:", spec.name);
            assert!(reply(&format!("help {word}")).starts_with(&title), "{word}");
        }
    }
    assert!(reply("help judge").starts_with("Help: judges:"));
}

#[test]
fn errors_and_help_are_plain_lines() {
    assert!(reply("insrt 5").starts_with("Error: unknown command `insrt`"));
    let help = reply("help");
    assert!(help.contains("\nback: goes back a step.") && !help.contains("F2"), "{help}");
    assert_eq!(reply("say slot 3 and me@2"), "slot 3 and me@2");
    assert_eq!(
        aloud::caption_aloud("@1 is `@1`, so slot @2 · 2 × 3"),
        "Slot 1 is `@1`, so slot 2, 2 times 3"
    );
}

#[test]
fn every_step_of_every_sample_says_something_plain() {
    for sample in samples::all() {
        let mut dialogue = dialogue();
        dialogue
            .lesson
            .load(Script::parse(sample.source(), Context::default(), || 1).unwrap(), None);
        dialogue.begin(false);
        while !dialogue.lesson.timeline().at_end() {
            let reply = dialogue.reply("").join("\n");
            let is_plain = reply.chars().all(|c| c == '\n' || c == '∞' || matches!(c, ' '..='~'));
            assert!(is_plain && !reply.is_empty(), "{}: {reply}", sample.name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_output_is_that_of_run(script in any_forest_script()) {
        let (script, mut dialogue) = (script + "\nprint\npop 3", dialogue());
        let mut said: Vec<_> = script.lines().flat_map(|line| dialogue.reply(line)).collect();
        said.extend(dialogue.end());
        said.retain(|line| !line.ends_with('.'));
        prop_assert_eq!(said.join("\n"), output(&script));
    }
}

#[test]
fn a_line_is_edited_in_two_replies_or_in_one() {
    assert!(reply("insert 611/edit").starts_with("Line 1 is: insert 611\nType the new line."));
    for edit in ["edit 1 insert 61", "edit 1/insert 61", "edit 1/cancel/edit 1/insert 61"] {
        assert!(reply(&format!("insert 611/insert 70/{edit}/print")).ends_with("[70, 61]"));
    }
    assert!(reply("insert 611/insert 70/edit 1//print").ends_with("[70]"));
    assert!(reply("insert 611/edit 1/insert 6 1O/print").ends_with("[611]"));
}

#[test]
fn nothing_typed_is_left_unrun_and_no_step_is_skipped_going_back() {
    assert!(reply("insert 1 7 15 5/look 15").contains("15"));
    assert!(reply("insert 1; new leftist/practice sort").starts_with("Error"));
    assert!(reply("insert 1/note/Why/end/size/back").ends_with("Why"));
    let mut dialogue = dialogue();
    dialogue.reply("insert 5 3; pop");
    assert_eq!(dialogue.end(), ["5"]);
}

#[test]
fn output_that_has_been_rewritten_is_never_read_from_its_middle() {
    let edited = reply("insert 5/peek/edit 1 insert 5123");
    assert_eq!(edited, "Line 1 is now `insert 5123`.\n5123");
    let resumed = reply("insert 5123/peek/back/size/resume/");
    assert!(resumed.ends_with("\n5123") && resumed.lines().count() == 2, "{resumed}");
}

#[test]
fn a_block_survives_a_bad_line_and_escape_leaves_it() {
    assert!(reply("graph/A B 1/B C x").starts_with("Error: "));
    assert!(reply("graph/A B 1/B C x/B C 2/end/dijkstra A/end").contains("\nC 3"));
    assert_eq!(reply("slide/Text/␛"), "Cancelled the block, which had 1 line.");
    assert!(reply("graph/A B 1/␛/size").ends_with("\n0"));
}

#[test]
fn a_caption_has_the_limit_of_a_slide() {
    let say = |bytes| reply(&format!("say {}", "x".repeat(bytes)));
    assert!(say(20_001).starts_with("Error: a caption has at most 20,000 bytes"));
    assert_eq!(say(20_000).len(), 20_000);
}
