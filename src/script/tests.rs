use std::fmt::Write;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::cli::run::{Detail, Status};
use crate::testing::{assert_prints, assert_refused, output, remarks, run_with, seeded};

/// One script in the language and one in each exercise format, with its output.
const EACH_FORMAT: [(&str, &str); 4] = [
    ("new min\ninsert 4 -2 7\npop\nprint\n", "-2\n[4, 7]"),
    ("PUT café 1 5\nPUT b -2 -1\nGET\nGET\nGET\n", "b -2\ncafé 1\nEMPTY QUEUE!"),
    ("3\nENTER Zoë 3.5 1\nENTER Al 3.75 2\nENTER Bo 3.1 3\n", "Al\nZoë\nBo"),
    ("OPERATION_COUNT=3\naddItem(-4)\naddItem(9)\nprint()\n", "{ size: 2, elements: [X, 9, -4] }"),
];

#[test]
fn every_format_survives_how_files_are_saved_and_pasted() {
    for (script, printed) in EACH_FORMAT {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect_vec()
        };
        let marked = format!("\u{feff}{script}");
        let command_words = ["insert", "PUT", "GET", "ENTER", "addItem"];
        let variants: [Vec<u8>; 15] = [
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            encoding_rs::WINDOWS_1252.encode(script).0.into(),
            script.replace('\n', "\r\n").into(),
            script.replace('\n', "\r").into(),
            script.replace('\n', ";\n\n  ").into(),
            script.replace('\n', " // why\n").into(),
            script.replace('\n', " # why\n").into(),
            script.replace(' ', "\t").into(),
            script.replace(' ', "\u{a0}").into(),
            script.replace('-', "−").into(),
            script.trim_end().into(),
            format!("Week 3\n```text\n{script}```\n").into(),
            command_words
                .iter()
                .fold(script.to_owned(), |text, word| text.replace(word, &word.to_lowercase()))
                .into(),
        ];
        for variant in variants {
            assert_eq!(output(&variant), printed, "{:?}", String::from_utf8_lossy(&variant));
        }
    }
}

#[test]
fn a_guessed_encoding_is_read_and_named() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, key) in [
        (GBK, "张三"),
        (SHIFT_JIS, "こんにちは"),
        (WINDOWS_1251, "Наталья"),
        (WINDOWS_1252, "Müller"),
    ] {
        let script = format!("new min\ninsert {key}\npop");
        let (_, out, err) = run_with(Detail::Output, encoding.encode(&script).0);
        assert_eq!(out.trim_end(), key);
        assert!(err.starts_with(&format!("note: t:2:1: read as {};", encoding.name())), "{err}");
        assert_eq!(remarks(&script), "");
    }
}

#[test]
fn bytes_that_break_their_own_mark_are_refused() {
    let (status, _, err) = run_with(Detail::Output, b"\xef\xbb\xbfinsert M\xfcller");
    assert!(status == Status::BadInput && err.contains("save it as UTF-8"), "{err}");
}

#[test]
fn lists_are_read_in_any_notation() {
    let lists = [
        " 3 1 5",
        " 3,1,5",
        " [3, 1,5]",
        " {3; 1; 5};",
        " ⟨3, 1, 5⟩.",
        " <3,1,5>",
        " (3, 1, 5)",
        "(3, 1, 5)",
        "([3, 1, 5])",
        ": 3 1 5",
        " A = [3, 1, 5]",
        " A[1..3]=⟨3,1,5⟩",
        " int[] a = {3, 1, 5};",
        " “3”, ‘1’, \"5\"",
        " \"3, 1, 5\"",
        " ３，１，５",
    ];
    for list in lists {
        assert_eq!(output(format!("load{list}\nprint")), "[3, 1, 5]", "{list}");
    }
}

#[test]
fn items_print_as_typed() {
    for (typed, printed) in [
        ("3.80 007 +5 1e3 –4", "[3.80, 007, +5, 1e3, -4]"),
        ("“two words” O'Brien \"10\" <b> a#b", "[two words, O'Brien, 10, <b>, a#b]"),
        ("(2,wash):x (1, \"a b\")", "[(2, wash):x, (1, a b)]"),
        ("7:a 7:\"b # c\"", "[7:a, 7:b # c]"),
        ("3,5; 2,7", "[3.5, 2.7]"),
        ("[1,500]", "[1, 500]"),
        ("(2,5; a) (2,25; b)", "[(2.5, a), (2.25, b)]"),
        ("(1,500) (2,3)", "[(1, 500), (2, 3)]"),
        ("\"a=7\"", "[a=7]"),
        ("100,200,300", "[100, 200, 300]"),
        ("[]", "[]"),
    ] {
        assert_eq!(output(format!("load {typed}\nprint")), printed);
    }
    assert_eq!(
        output("insert (3, 1)\nprint\nclear\ninsert(2, 0, 1)\ninsert (5)\nprint"),
        "[(3, 1)]\n[5, 2, 1, 0]"
    );
}

#[test]
fn a_decimal_comma_is_read_where_one_number_must_stand() {
    assert_eq!(output("ENTER Ada 3,75 9\nENTER Bo 3.7 1"), "Ada\nBo");
    assert_eq!(output("insert 1\nupdate @1 3,5\nreplace 2,25\npop"), "3.5\n2.25");
    assert_eq!(output("addItem(3,5)\npeek()"), "3.5");
}

#[test]
fn what_could_be_misread_is_refused_with_its_place_and_cause() {
    assert_refused(&[
        ("insert 1,000", "t:1:8: the comma in `1,000` is ambiguous"),
        ("build [2, 1,000]", "ambiguous"),
        ("insert 3,5 2,7", "write `3.5` for one key, or `3, 5`"),
        ("insert (1,000, a)", "ambiguous"),
        ("insert 1 000", "`1 000` is ambiguous"),
        ("replace 1,500", "ambiguous"),
        ("PUT a 1 1,000", "leave out the thousands separators"),
        ("pop\ninsert 1:é 2O", "t:2:12: `2O` is a word among numbers"),
        ("insert 2O 1 3", "t:1:8: `2O` is a word among numbers"),
        ("insert 1\ninsert 2O", "the letter O where a zero may be meant"),
        ("insert 9223372036854775808", "is out of range"),
        ("insert 0.00000000000000000000000000001", "at most 28 digits"),
        ("insert 1e400", "is out of range"),
        ("insert $5 $10", "would be ordered as a word"),
        ("insert 1_000 2_000", "`_` cannot be part of a number"),
        ("insert 1/2 1/3", "would be ordered as a word"),
        ("insert 0x10 0x9", "would be ordered as a word"),
        ("insert 4 (5)", "write a negative number with a minus"),
        ("insert \"open", "this quote is never closed"),
        ("insert (1, 2", "this `(` is never closed"),
        ("insert 5kg 12kg", "`5kg` would be ordered as a word"),
        ("insert fig, pear and plum", "t:1:18: this could be a key"),
        ("build - 3 1", "a minus sign or an unused slot 0"),
        ("insert 3,5; 1.200", "write `1200` or `1.2000`"),
        ("insert 7:", "a label right after the colon"),
        ("insert (1, (2, (3, (4, (5, 6)))))", "nest at most 4 deep"),
        (&format!("insert {}", "é".repeat(1001)), "at most 1,000 characters"),
        (&format!("GET\nPUT {} 1 1\n", "a".repeat(1001)), "at most 1,000 characters"),
        ("random 2000001", "from 1 to 2,000,000"),
        ("new mni", "did you mean `min`?"),
        ("new min max", "given twice"),
        ("peek 3", "t:1:6: expected the end of the line"),
        ("build", "expected a key"),
        ("save x", "works only at the prompt"),
        ("\0\x01\x02", "save it as UTF-8"),
        ("i\0n\0s\0e\0r\0t\0 \x001\0", "save it as UTF-8"),
    ]);
}

#[test]
fn symbols_and_weights_come_in_either_order_but_not_in_both() {
    for symbols in [
        "p:31 q:8",
        "31:p 8:q",
        "p: 31, q: 8",
        "{'p': 31, 'q': 8}",
        "p = 31, q = 8",
        "[('p', 31), ('q', 8)]",
    ] {
        assert_prints(&[(&format!("huffman {symbols}"), "p 1 / q 0 / total 39")]);
    }
    assert_prints(&[("huffman \"1\":5 \"2\":3", "1 1 / 2 0 / total 8")]);
    assert_refused(&[
        ("huffman 1:5 2:3", "`\"1\":5` or `1:\"5\"`"),
        ("huffman p:31 8:q", "expected a weight"),
    ]);
}

/// Scripts in every notation. Each `N` stands for a number.
const NUMBERED: &[&str] = &[
    "insert (N, N) (N, N):a",
    "insert N N:a; pop N",
    "build A = [N, N, N]",
    "load N(N N(N -))",
    "insert N * N",
    "update @N N",
    "random N seed N",
    "where N of N9",
    "N N N",
    "marks\nN\nN\nN",
    "Input: nums = [N, N], k = N",
    "PUT a N N",
    "ENTER a N N",
    "addItem(N)",
    "huffman a:N b:N",
    "huffman N/N:a N:b",
    "graph\nS-A: N\nA B N\n(N, S, B)\nB,C,N\nC -> D (N)\nend",
    "graph\nfrom;to;w\nN;N;N\nend",
    "graph directed\nN  N,N  N,N\nend",
    "graph\ne = [[a,b,N],[b,c,N]], k = N\nend",
    "h = [N, N]\nheapq.heappush(h, (N, N))\nprint(heapq.heappushpop(h, N), h[0])",
    "assert heappushpop(h, N) == N",
    "q = new PriorityQueue<>(N)\nq.add(N); q.remove(N); assertEquals(N, q.poll());",
    "var q = new PriorityQueue<int, int>();\nq.Enqueue(N, N);",
    "h := &IntHeap{N, N}\nheap.Remove(h, N)",
    "let q = BinaryHeap::from(vec![N]);\nassert_eq!(q.pop(), Some(N));",
    "q.push(Reverse(N)); q.pop().unwrap().0",
    "HEAP-INCREASE-KEY(A, N, N)\nswap(A, N, N)",
    "pq.enqueue(\"Zoe\", N)\nprint(f\"{pq.size()}\", pq.pop())",
];

/// The commands and the notes that a script is read as, if it is accepted.
fn reading(script: &str) -> Option<String> {
    let script = Script::parse(Source::new("t", script), Context::default(), || 1).ok()?;
    let commands = script.statements.iter().map(|line| format!("{:?}", line.command));
    // Where a node is named is no part of what a command does.
    let placeless = |command: String| {
        let mut parts = command.split("span: ");
        let first = parts.next().unwrap().to_owned();
        first + &parts.map(|part| part.trim_start_matches(|c: char| c != ',')).join("")
    };
    let notes = script.remarks.iter().map(|note| note.error.to_string());
    Some(commands.map(placeless).chain(notes).join("\n"))
}

#[test]
fn no_number_or_sign_is_dropped() {
    let accepted = std::cell::Cell::new(0);
    proptest!(seeded(300), |(template in select(NUMBERED), numbers in prop::array::uniform8(4..9_u8))| {
        let script = numbers.iter().fold(template.to_owned(), |it, number| it.replacen('N', &number.to_string(), 1));
        let Some(before) = reading(&script) else { return Ok(()) };
        accepted.set(accepted.get() + 1);
        let starts_word = |at: usize| !script[..at].ends_with(|c: char| c.is_alphanumeric() || "-.\"".contains(c));
        for (at, c) in script.char_indices() {
            let changed = match c {
                '0'..='9' if starts_word(at) => vec!["1".into(), format!("-{c}"), format!("{c} + 1")],
                '0'..='9' => vec!["1".into()],
                // A call or a name with a sign before it.
                'h' | 'p' | 'q' if starts_word(at) && script[..at].ends_with(['(', ' ']) => vec![format!("-{c}")],
                _ => vec![],
            };
            for new in changed {
                let other = format!("{}{new}{}", &script[..at], &script[at + 1..]);
                prop_assert_ne!(reading(&other), Some(before.clone()), "{}", other);
            }
        }
    });
    assert!(accepted.get() > 240, "{}", accepted.get());
}

#[test]
fn bare_keys_are_built_and_printed() {
    for file in [
        "3 1 5",
        "3,1,5",
        "3\n1\n5",
        "score\n3\n1\n5",
        "size\n3\n1\n5",
        "3\n3 1 5",
        "A = [\n3,\n1,\n5\n]",
        "sep=,\nx\n\"3\",\n\"1\",\n\"5\",",
    ] {
        assert_eq!(output(file), "[5, 1, 3]", "{file:?}");
    }
    assert_eq!(output("mark\n3,5\n10,25"), "[10.25, 3.5]");
    assert_refused(&[
        ("4\n3 1 5", "a count or a key, and 3 keys follow"),
        ("2\n3\n1", "a key, or the count"),
        ("Fruit\nfig\npear", "a heading or the first key"),
        ("3,5\n1,5", "a decimal comma or two columns"),
        ("a b\n1 2\n3 4", "one row or one column"),
        ("x\nNaN\n1\n2", "t:2:1: `NaN` is a word among numbers"),
        ("x\n1\n#N/A\n2", "t:3:1: expected a key, found a spreadsheet's error"),
        ("[3, 1,\n 2O, 5]", "t:2:2: `2O`"),
    ]);
}

#[test]
fn all_syntax_errors_are_reported_and_nothing_runs() {
    for first in ["pop", "GET"] {
        let (status, out, err) =
            run_with(Detail::Output, format!("{first}\n{first}\npeek 1\n{first}\ninsert 1 2O\n"));
        assert_eq!((status, out.as_str()), (Status::BadInput, ""));
        assert!(err.contains("t:3:6") && err.ends_with("5 | insert 1 2O\n  |          ^^\n  |\n  = help: it has the letter O where a zero may be meant\n"), "{err}");
    }
    let (.., err) = run_with(Detail::Output, "pop x\n".repeat(50));
    assert_eq!(err.matches("error: t:").count(), 20);
}

#[test]
fn counts_that_disagree_are_named_and_every_line_runs() {
    assert!(remarks("3\nENTER A 1 1").contains("the count says 3, but the file has 1 operation"));
    assert!(
        remarks("OPERATION_COUNT=1\npeek()\nprint()")
            .contains("the count says 1, but the file has 2 operations")
    );
    assert_eq!(output("OPERATION_COUNT=1\nisEmpty()\ngetSize()"), "true\n0");
}

#[test]
fn calls_answer_in_the_homeworks_form_only_in_its_files() {
    assert_eq!(
        output("peek()\nprint()\nremoveItem()"),
        "QUEUE_IS_EMPTY\n{ size: 0, elements: [X] }\nQUEUE_IS_EMPTY"
    );
    assert_eq!(output("peek()\nprint()"), "EMPTY\n[]");
}

#[test]
fn students_are_drained_once_at_the_end() {
    assert_eq!(output("ENTER A 1 1\nSERVED\nSERVED"), "EMPTY");
    assert_eq!(output("ENTER A 1 1\nsay bye\nexpect A"), "A");
    assert_eq!(output("ENTER A 1 1\nsize\nexpect 1"), "1\nA");
    assert_eq!(output("ENTER A 1 1\ndrain"), "A");
    assert_eq!(output("ENTER A 1 1\nSERVED\ninsert 5 6"), "");
    assert_eq!(output("ENTER A 1 1\ndrain off"), "");
}

#[test]
fn no_two_commands_share_a_spelling() {
    for spec in specs() {
        for spelling in spec.spellings() {
            assert_eq!(
                typed_spec(&spelling.to_uppercase()).map(|found| found.name),
                Some(spec.name)
            );
        }
    }
}

fn fragments() -> impl Strategy<Value = String> {
    const PIECES: &str = "insert¦build ¦load ¦PUT ¦GET¦ENTER ¦addItem¦update ¦practice pop ¦say¦expect ¦\
        new ¦seed¦graph\n¦\nend¦slide¦huffman ¦from,to,w¦print¦heappush¦q.add¦PriorityQueue¦assert¦h¦f¦\
        import heapq¦>>> ¦ ¦ ¦\n¦\n¦\r¦\t¦(¦(¦)¦)¦[¦]¦{¦}¦⟩¦⟨¦<¦>¦->¦\"¦’¦“¦,¦;¦:¦=¦ = ¦@¦#¦//¦.¦-¦−¦*¦|¦$¦\
        1¦2 ¦000¦3,5¦e¦é¦İ¦優¦\u{301}¦\x1b¦\u{9b}";
    prop::collection::vec(select(PIECES.split('¦').collect_vec()), 0..14)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_input_panics_or_lets_a_control_character_through(bytes in prop_oneof![1 => any::<Vec<u8>>(), 5 => fragments().prop_map(Vec::from)]) {
        let (_, out, err) = run_with(Detail::Trace, bytes);
        prop_assert!(!(out + &err).contains(|c: char| c.is_control() && c != '\n'));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Both the exact spelling and the general one, since they are read by different code.
    #[test]
    fn messages_come_out_by_priority_then_arrival(
        lines in prop::collection::vec(prop::option::weighted(0.6, ("[a-z#,]{1,3}", "-?0?[0-9]{1,2}", prop_oneof![-2..3_i64, any::<i64>()])), 1..40),
        ending in select(&["\n", " \n"][..]),
    ) {
        let (mut script, mut expected, mut waiting) = (String::new(), String::new(), Vec::new());
        for line in lines {
            if let Some((name, parameter, priority)) = line {
                write!(script, "PUT m{name} {parameter} {priority}{ending}").unwrap();
                waiting.push((priority, format!("m{name} {}\n", parameter.parse::<i64>().unwrap())));
            } else {
                write!(script, "GET{ending}").unwrap();
                let first = waiting.iter().position_min_by_key(|(priority, _)| *priority);
                expected += &first.map_or("EMPTY QUEUE!\n".into(), |first| waiting.remove(first).1);
            }
        }
        prop_assert_eq!(output(script), expected.trim_end());
    }

    #[test]
    fn students_come_out_by_cgpa_then_name_then_id(
        mut students in prop::collection::vec((select(&[-500, 0, 5, 3750, 3755, 3760, 4000, 10_225, 10_230, 99_000][..]), "[aAbé]{1,5}", 0..9), 1..30),
    ) {
        let line = |(thousandths, name, id): &(i32, String, i32)| format!("ENTER {name} {} {id}", f64::from(*thousandths) / 1000.0);
        // The judge prints only names. `pop` prints the id too.
        let script = format!("{}\npop {}\ndrain off", students.iter().map(line).join("\n"), students.len());
        students.sort_by_key(|(thousandths, name, id)| (-thousandths, name.clone(), *id));
        prop_assert_eq!(output(script), students.iter().map(line).join("\n").replace("ENTER ", ""));
    }
}
