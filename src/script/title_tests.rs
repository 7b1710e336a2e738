use crate::testing::{assert_prints, assert_refused, remarks};

#[test]
fn a_title_is_skipped_with_a_note_but_a_slip_is_an_error() {
    assert_eq!(remarks("clear\nbuild A = [4, 1]\nmerge B = [7, 8]"), "");
    assert_eq!(remarks("Sample input\npop"), "note: t:1:1: skipped `Sample input` as a title\n");
    assert_refused(&[
        ("insrt 5\npop", "did you mean `insert`?"),
        ("Insrt 5\npop", "did you mean `insert`?"),
        ("PUY a 1 2\nGET", "did you mean `PUT`?"),
        ("addItm(5)\nprint()", "did you mean `addItem`?"),
        ("insert5\npop", "did you mean `insert`?"),
        ("frobnicate 1 2\npop", "unknown command"),
        ("insert 1\n5\n3\n8", "t:2:1: expected a command"),
        ("pop\n3 1 5\npop", "did you mean `insert 3 1 5`?"),
        ("pop\nSome words\npop", "t:2:1: unknown command"),
    ]);
}

#[test]
fn a_title_holds_no_command_that_could_run_no_keys_and_no_other_order() {
    let titles = "Use of heaps|Huffman coding|Note|Graph|Code|Slide 3|Week 3|Day 3|1. Heaps|Pop the root|\
                  Meld two heaps|Max heap|March 3, 2025|Lectures 3 and 4|Road map";
    for title in titles.split('|') {
        for lesson in ["insert 5 / extract / end", "insert 5 / graph / S A 1 / end / pop"] {
            assert_prints(&[(&format!("{title} / {lesson}"), "5")]);
        }
    }
    assert_prints(&[
        ("Offer 6 / Offer 2 / Poll", "6"),
        ("Note / pop / end / insert 1 / size", "1"),
        ("Min heap / new min / insert 4 1 / pop", "1"),
        ("Min heap / h = [4] / heappush(h, 1) / heappop(h)", "1"),
        ("Min heap: [4, 1, 2]", "[1, 4, 2]"),
        ("W R M / insert T / print", "[W, T, M, R]"),
    ]);
    assert_refused(&[
        ("Min heap\ninsert 4 1", "write `new min`"),
        ("Smallest first\n4\n1\n7", "write `new min`"),
        ("Smallest at the root\ninsert 4 1", "write `new min`"),
        ("Ternary heap\ninsert 4 1", "write `new arity 3`"),
        ("Fibonacci heap\ninsert 4 1", "write `new fibonacci`"),
        ("Directed graph\nfrom,to,km\nS,A,1", "write `graph directed`"),
        ("Step 1: insert 20\nprint", "t:1:16: this line could be a title or hold keys"),
        ("Start with 7 5 3\npop", "t:1:12: this line could be a title or hold keys"),
        ("Insert 5 into it\npop", "a word among numbers"),
        ("pear fig plum\ninsert kiwi", "a title or the heap's first keys"),
        ("Enq 5\nEnq 3\npop", "unknown command `Enq`"),
        ("huffman coding\ninsert 1", "this symbol has no weight"),
        ("slide\nWhy heaps\ninsert 1", "t:1:1: this slide has no `end`"),
    ]);
}

#[test]
fn rows_that_could_be_the_keys_of_the_commands_below_are_no_titles() {
    let rows = [
        "name,priority\nWash,4\nCook,2\npop",
        "Wash;4\ninsert 1",
        "Wash 4\nCook 2\npop",
        "Wash: 4\nCook: 2\nprint",
        "Alice 3.5\nBob 3.9",
        "Apple\nPear\nFig\nsort",
        "Apple Pear Fig\nsize",
    ];
    assert_refused(&rows.map(|rows| (rows, "a title or the heap's first keys")));
    assert_prints(&[
        ("Chapter 6 / Section 6.1 / insert 5 / pop", "5"),
        ("Data Structures And Algorithms / insert 5 / pop", "5"),
        ("Heaps / Monday / insert 5 / pop", "5"),
    ]);
}

#[test]
fn a_title_that_asks_for_inserts_is_not_given_a_heapified_list() {
    assert_refused(&[
        ("Insert these keys into an empty heap:\n1 2 3", "write `insert` or `build`"),
        ("The keys were inserted in this order\n1\n5\n3", "write `insert` or `build`"),
    ]);
    assert_prints(&[
        ("Insert these keys into an empty heap: / insert 1 2 3 / print", "[3, 1, 2]"),
        ("Quicker than inserting / build 1 2 3 / print", "[3, 2, 1]"),
        ("Inserting into a heap / 9 5 3 / insert 7 / print", "[9, 7, 3, 5]"),
    ]);
}
