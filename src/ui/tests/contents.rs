//! The lecturer's presses: none for housekeeping, and `goto` for the way to any topic.

use super::*;

const LECTURE: &str = "load 9 5 7
say Here is a heap.
slide
A theorem

It is short.
end
say The theorem at work.
load 8 3
pop
say Goodbye.";

#[test]
fn housekeeping_takes_no_press_and_says_nothing() {
    let script = "new min\npace step\ncode python\nload 1 2\nshow off\ncode off\nquiz off\n\
                  new as b\nuse main\nview both\npeek\nexpect 1";
    let mut class = Classroom::at(80, 24).opening(script);
    let stops = class.stops();
    assert!(stops[0].contains("line 4/12") && stops[1].contains("line 11/12"), "{stops:?}");
    assert!(stops[2].contains("That was the last step") && stops.len() == 3);
    assert!(!stops.iter().any(|stop| stop.contains("as given") || stop.contains("As expected")));
    class.press(KeyCode::PageUp).press(KeyCode::PageUp).sees("line 4/12");
    class.enter("new max").sees("A new, empty heap").enter("load 3").sees("exactly as given");
}

#[test]
fn every_caption_and_every_picture_is_seen() {
    for (script, wanted) in [
        ("say One.\ncode java\nsay Two.", &["One.", "void insert"][..]),
        ("say One.\nnew min\npace swap\ninsert 4", &["One.", "min-heap · 0 items"]),
        ("say One.\nnew min\nload 4\nsay Two.", &["One.", "1 item"]),
        ("code java\ncode c++\nsize", &["n++"]),
        ("mistake one-swap\nsize", &["wrong on purpose"]),
        ("use nothing\nsize", &["✗"]),
    ] {
        let stops = Classroom::at(80, 24).opening(script).stops();
        assert!(wanted.iter().all(|words| stops[0].contains(words)), "{script}\n{}", stops[0]);
    }
}

#[test]
fn goto_jumps_by_number_or_words_and_one_press_returns() {
    let mut class = Classroom::at(80, 24).opening(LECTURE);
    class.step(1).enter("goto 3").sees("The theorem at work.").sees("PageUp returns");
    assert_eq!(class.array(), "8 3");
    assert_eq!(class.press(KeyCode::PageUp).array(), "9 5 7");
    class.sees("line 1/11").enter("goto THEOREM").sees("It is short.");
    class.step(3).enter("resume").sees("line 1/11");
    class.enter("goto 5").sees("go from 1 to 4").press(KeyCode::Esc);
    class.enter("goto lemma").sees("no title or caption has `lemma`").press(KeyCode::Esc);
    assert!(!class.enter("goto is a").says("Goodbye") && class.says("line 3/11"));
    class.enter("insert 1").enter("goto 4").sees("have set that part aside");
}

#[test]
fn a_clicker_works_the_contents() {
    for pick in [KeyCode::F(5), KeyCode::Char('.'), KeyCode::Char('b')] {
        let mut class = Classroom::at(80, 24).opening(&format!("present on\n{LECTURE}"));
        class.step(2).press(KeyCode::F(8)).sees("▸   2  A theorem").sees("Goodbye.");
        class.press(KeyCode::PageDown).press(KeyCode::Down).press(KeyCode::Left).press(pick);
        class.sees("The theorem at work.").press(KeyCode::Up).sees("It is short.");
    }
}

#[test]
fn goto_is_no_command_in_a_file() {
    crate::testing::assert_prints(&[
        ("goto considered harmful! / insert 1 2 / pop", "2"),
        ("insert if; goto / print", "[if, goto]"),
    ]);
    crate::testing::assert_refused(&[("insert 1\ngoto 2", "works only at the prompt")]);
}
