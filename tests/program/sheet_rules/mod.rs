//! A student who knows the textbook and follows the rules printed on a sheet gets the key's answers.
//!
//! The solvers share nothing with heapstep. Each step that textbooks differ on quotes the words that it
//! rests on, and a question fails if its sheet lacks them.

mod applications;
mod array;
mod binary;
mod binomial;
mod facts;
mod fibonacci;
mod forest;
mod joins;
mod min_max;
mod pairing;
mod scripts;
mod sheet;

use scripts::Shape;
use sheet::Question;

type Solver = fn(&Question) -> String;

fn check(flags: &str, script: &str, solve: Solver) {
    for question in sheet::questions(flags, script) {
        let (found, key) = (solve(&question), format!("{} {}", question.answer, question.working));
        let shown = format!("worksheet {flags}\n\n{}\n\n{}", question.rules, question.text);
        for rule in question.used.borrow().iter() {
            assert!(question.prints(rule), "the sheet lacks `{rule}`: {shown}");
        }
        assert_eq!(found, key.trim_end(), "{shown}");
    }
}

/// Checks `questions` drawn from a seed for each topic and order, and then questions with ties. A sheet
/// prints only the rules that bear on it, so each has a single topic or command.
fn check_kind(flags: &str, shape: Shape, questions: usize, solve: Solver) {
    let (topics, commands) = match shape {
        Shape::Binary => (
            "insert pop build heapsort delete swaps",
            "insert pop build sort delete update merge replace pushpop siftdown",
        ),
        Shape::MinMax => ("insert pop build delete", "insert pop build delete update"),
        Shape::Linked => {
            ("insert pop build delete meld", "insert pop build delete update meld merge")
        }
    };
    for order in ["min", "max"] {
        for topic in topics.split(' ') {
            let drawn = format!("--seed {order} --topics {topic} --questions {questions}");
            check(&format!("{flags} --{order} {drawn}"), "", solve);
        }
    }
    for (seed, order) in (1..).zip(["--min", "--max", "--min --fifo"]) {
        let lesson = scripts::with_ties(shape, order == "--max", seed);
        for command in commands.split(' ') {
            let script = scripts::asking(&lesson, command);
            check(&format!("{flags} {order} --from a.heap"), &script, solve);
        }
    }
}

#[test]
fn the_rules_of_a_binary_heap_give_its_key() {
    for flags in ["--base 0", "--arity 3", "--like weiss"] {
        check_kind(flags, Shape::Binary, 4, binary::solve);
    }
}

#[test]
fn the_rules_of_each_library_give_its_key() {
    for library in ["python", "cpp", "libc++", "libc++22", "rust", "java", "go", "dotnet"] {
        check_kind(&format!("--like {library}"), Shape::Binary, 4, binary::solve);
    }
}

#[test]
fn the_rules_of_a_min_max_heap_give_its_key() {
    check_kind("--kind minmax", Shape::MinMax, 15, min_max::solve);
}

#[test]
fn the_rules_of_leftist_and_skew_heaps_give_their_keys() {
    for kind in ["leftist", "skew", "skew-whole-path"] {
        for book in ["textbook", "weiss"] {
            check_kind(&format!("--kind {kind} --like {book}"), Shape::Linked, 5, joins::solve);
        }
    }
}

#[test]
fn the_rules_of_a_pairing_heap_give_its_key() {
    check_kind("--kind pairing", Shape::Linked, 5, pairing::solve);
}

#[test]
fn the_rules_of_a_binomial_heap_give_its_key() {
    for flags in ["--kind binomial", "--kind binomial --like weiss"] {
        check_kind(flags, Shape::Linked, 5, binomial::solve);
    }
}

#[test]
fn the_rules_of_a_fibonacci_heap_give_its_key() {
    for flags in ["--kind fibonacci", "--kind fibonacci-append"] {
        check_kind(flags, Shape::Linked, 20, fibonacci::solve);
    }
}

#[test]
fn the_rules_give_the_key_to_questions_on_indices_and_arrays() {
    let topics = "--topics is-heap,index,where,last-inserted --questions 40";
    for flags in ["--seed a", "--seed b --min --base 0", "--seed c --arity 3"] {
        check(&format!("{flags} {topics}"), "", facts::solve);
    }
}

#[test]
fn the_rules_of_a_graph_and_of_a_code_give_their_keys() {
    check("--seed a --topics dijkstra --questions 40", "", applications::dijkstra);
    check("--seed a --topics huffman --questions 40", "", applications::huffman);
}
