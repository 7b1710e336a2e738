//! Every command, once. Parsing, completion, hints and help all read this table.

use std::collections::HashMap;
use std::sync::LazyLock;

use compact_str::CompactString;

use super::formats::EXERCISES;
use super::keys::Lone;
use super::language::{self, claimed, contents, form, items, node, one_item, path, text};
use super::{Command, Control, Parsed, Problem, Scanner, Severity, Token, number, quoted};
use crate::settings::letters;
use crate::text::nearest;

type Parser = fn(&mut Scanner<'_>) -> Parsed<Command>;

/// A note or a warning about a line that can be read.
pub type Remark = (Severity, Problem);

#[derive(Debug)]
pub struct Spec {
    pub name: &'static str,
    /// The arguments. Lower-case words in it are offered as completions.
    pub usage: &'static str,
    pub summary: &'static str,
    /// What `help NAME` adds.
    pub details: &'static str,
    pub synonyms: &'static [&'static str],
    /// Whether `parse` gets the rest of the line untouched, comment and parentheses included.
    verbatim: bool,
    parse: Parser,
}

impl Spec {
    pub const fn new(
        name: &'static str,
        usage: &'static str,
        summary: &'static str,
        parse: Parser,
    ) -> Self {
        Self { name, usage, summary, details: "", synonyms: &[], verbatim: false, parse }
    }

    pub const fn also(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    pub const fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    pub const fn verbatim(self) -> Self {
        Self { verbatim: true, ..self }
    }

    /// `insert ITEM…`, or `addItem(KEY)`.
    pub fn synopsis(&self) -> String {
        let gap =
            if self.usage.is_empty() || self.usage.starts_with(['(', '=']) { "" } else { " " };
        format!("{}{gap}{}", self.name, self.usage)
    }

    /// The fixed words among its arguments.
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.usage.split([' ', '|', '[', ']']).filter(|word| word.starts_with(char::is_lowercase))
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.synonyms.iter().copied())
    }
}

const SETTINGS: &str = "[min|max] [base 0|1] [arity 2..8] [fifo] [like LIBRARY]";

const EVERYDAY: &[Spec] = &[
    Spec::new("insert", "ITEM…", "appends each item and sifts it up", language::insert)
        .also(&["push", "add", "enqueue", "offer", "heappush"])
        .details(
            "A key is a number, a word or a tuple, such as 42, 3.8, P, \"two words\" or (2, \
         wash). 7:a is key 7 with label a, and a label never affects the order.",
        ),
    Spec::new("pop", "[N]", "takes the root out; the last item sifts down", language::pop)
        .also(&[
            "extract",
            "extract-max",
            "extract-min",
            "poll",
            "dequeue",
            "del-max",
            "del-min",
            "delete-max",
            "delete-min",
            "remove-max",
            "remove-min",
            "pop-max",
            "pop-min",
            "heappop",
        ])
        .details("Prints each item, or EMPTY."),
    Spec::new("peek", "", "prints the root, or EMPTY", language::peek)
        .also(&["top", "get-max", "get-min", "find-max", "find-min", "peek-max", "peek-min"]),
    Spec::new("build", "ITEM…", "replaces the contents, then heapifies", |s| {
        contents(s).map(Command::Build)
    })
    .also(&["build-heap"])
    .details("A list may be pasted as it is: build A = [4, 1, 3]."),
    Spec::new("sort", "", "heapsorts in place and prints the array", |_| Ok(Command::Sort))
        .also(&["heapsort"])
        .details(
            "Heapifies first if needed. A max-heap sorts ascending. The heap ends empty, with the \
             sorted array on view.",
        ),
    Spec::new("delete", "NODE", "takes an item out; the last fills the hole", language::delete)
        .also(&["remove"])
        .details("A node is @INDEX, or a key or label that names exactly one item."),
    Spec::new("update", "NODE KEY", "changes a key, then sifts up or down", language::update)
        .also(&["increase-key", "decrease-key", "change-key", "change-priority", "set-priority"])
        .details(
            "A node is @INDEX, or a key or label that names exactly one item. The item keeps its \
             label.",
        ),
    Spec::new("print", "", "prints the array", |s| Ok(Command::Print(form(s)))),
    Spec::new("size", "", "prints the number of items", |_| Ok(Command::Size)),
    Spec::new(
        "random",
        "N [seed S]",
        "inserts N keys; a seed makes them repeatable",
        language::random,
    ),
    Spec::new("clear", "", "empties the heap", |_| Ok(Command::Clear)),
    Spec::new("new", SETTINGS, "starts an empty heap", |s| language::changes(s).map(Command::New))
        .details(
            "What is not named takes the starting setting. With fifo the earlier of two equal \
             keys wins; nofifo turns that off. like python, cpp, rust, java or go gives the very \
             array that the language's library gives; like textbook is the default. like cpp is \
             libstdc++ and MSVC; on a Mac, C++ is like libc++.",
        ),
    Spec::new("set", SETTINGS, "changes a setting and keeps the items", language::set)
        .details("Takes the same words as new, and heapifies if the items need it."),
];

const BUILDING_BLOCKS: &[Spec] = &[
    Spec::new("load", "ITEM…", "replaces the contents as given, heap or not", |s| {
        contents(s).map(Command::Load)
    }),
    Spec::new("check", "", "marks each edge that breaks heap order", |_| Ok(Command::Check)),
    Spec::new("heapify", "", "sifts down every parent, last first", |s| {
        Ok(Command::Heapify(claimed(s)))
    })
    .also(&["build-max-heap", "build-min-heap"]),
    Spec::new("siftup", "NODE", "sifts one item up", |s| Ok(Command::SiftUp(node(s)?.into())))
        .also(&["swim", "percolate-up", "bubble-up", "heapify-up", "trickle-up", "upheap"]),
    Spec::new("siftdown", "NODE", "sifts one item down", |s| {
        Ok(Command::SiftDown(node(s)?.into(), claimed(s)))
    })
    .also(&[
        "sink",
        "percolate-down",
        "bubble-down",
        "heapify-down",
        "trickle-down",
        "downheap",
        "max-heapify",
        "min-heapify",
    ]),
    Spec::new("swap", "NODE NODE", "swaps any two items", |s| {
        Ok(Command::Swap([node(s)?, node(s)?].into()))
    }),
    Spec::new("merge", "ITEM…", "appends the items, then heapifies", |s| {
        items(s, Lone::Tuple).map(Command::Merge)
    }),
    Spec::new("replace", "ITEM", "pops, then inserts, with one sift", |s| {
        one_item(s).map(Command::Replace)
    })
    .also(&["heapreplace"]),
    Spec::new("pushpop", "ITEM", "inserts, then pops, with one sift at most", |s| {
        one_item(s).map(Command::PushPop)
    })
    .also(&["heappushpop"]),
];

const TEACHING: &[Spec] = &[
    Spec::new("say", "TEXT", "shows a caption until the next one", |s| Ok(Command::Say(text(s))))
        .verbatim(),
    Spec::new("expect", "TEXT", "fails unless the last line printed is TEXT", language::expect)
        .verbatim(),
    Spec::new("ask", "", "has the class predict the next command", |_| Ok(Command::Ask)).details(
        "Stops before each decision of the next command that sifts. Type or click the node \
         that swaps next, or type done. PageDown reveals the answer.",
    ),
    Spec::new("quiz", "on|off", "has the class predict every decision", language::quiz).details(
        "Stops before each decision. Type or click the node that swaps next, or type done. \
         PageDown reveals the answer.",
    ),
    Spec::new(
        "practice",
        "insert|pop|build|delete|sort [ITEM…] [seed S]",
        "poses a problem for you to swap",
        language::practice,
    )
    .also(&["practise"])
    .details(
        "Type two nodes, or click them, to swap them, and type done when the heap is in \
         order. hint helps, retry takes back a wrong swap, PageDown shows the next move and \
         stop leaves.",
    ),
    Spec::new(
        "mistake",
        "one-swap|left-child|top-down|no-sift-up|none",
        "runs a wrong algorithm on purpose",
        language::mistake,
    )
    .details(
        "one-swap stops a sift after its first swap. left-child sifts down by the left child \
         alone. top-down heapifies from the root on. no-sift-up has delete and update sift \
         only down.",
    ),
    Spec::new(
        "counterexample",
        "[insert|pop|build|delete|update]",
        "loads the smallest input that the mistake breaks",
        language::counterexample,
    ),
    Spec::new(
        "compare",
        "build ITEM…",
        "races bottom-up building against inserting",
        language::compare,
    )
    .details("Both run side by side, one comparison or swap at a time. The heap is left alone."),
    Spec::new(
        "cost",
        "build|sort|insert|pop",
        "plots measured comparisons against n",
        language::cost,
    )
    .details(
        "Runs the operation on best, random and worst input of growing size. insert and pop \
         count n of them.",
    ),
];

const AT_THE_PROMPT: &[Spec] = &[
    Spec::new("open", "FILE|SAMPLE", "opens a script", |s| path(s, Control::Open)).verbatim(),
    Spec::new("samples", "", "picks one of the built-in lessons", |_| Ok(Control::Samples.into())),
    Spec::new("reload", "", "rereads the open file and keeps the place", |_| {
        Ok(Control::Reload.into())
    }),
    Spec::new("save", "FILE", "writes a script that replays to this heap", |s| {
        path(s, Control::Save)
    })
    .verbatim(),
    Spec::new("export", "FILE", "writes .html, .svg, .md, .tex or .dot", |s| {
        path(s, Control::Export)
    })
    .verbatim()
    .details(".svg and .dot hold the step on view; the others hold the whole script."),
    Spec::new("undo", "", "takes back the last typed command", |_| Ok(Control::Undo.into())),
    Spec::new("resume", "", "leaves a detour, for the step where it began", |_| {
        Ok(Control::Resume.into())
    }),
    Spec::new("look", "NODE", "brings a node of a large heap into view", |s| {
        Ok(Control::Look(node(s)?).into())
    }),
    Spec::new("speed", "[1..9]", "sets how fast steps play", language::speed),
    Spec::new("theme", "dark|light|mono|ascii|unicode", "sets the look", |s| {
        Ok(Control::Theme(s.choice()?).into())
    }),
    Spec::new("help", "[COMMAND]", "lists keys and commands, or explains one", |s| {
        Ok(Control::Help(s.word().text.into()).into())
    }),
    Spec::new("quit", "", "leaves heapstep", |_| Ok(Control::Quit.into())).also(&["exit"]),
];

const LANGUAGE: [(&str, &[Spec]); 4] = [
    ("Everyday commands", EVERYDAY),
    ("Building blocks", BUILDING_BLOCKS),
    ("Teaching", TEACHING),
    ("At the prompt", AT_THE_PROMPT),
];

/// The commands under their headings, in the order that help lists them.
pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Spec])> {
    LANGUAGE.into_iter().chain(EXERCISES.iter().map(|exercise| (exercise.name, exercise.commands)))
}

pub fn specs() -> impl Iterator<Item = &'static Spec> {
    groups().flat_map(|(_, specs)| specs)
}

pub fn lookup(word: &str) -> Option<&'static Spec> {
    static BY_LETTERS: LazyLock<HashMap<CompactString, &Spec>> = LazyLock::new(|| {
        specs().flat_map(|spec| spec.spellings().map(move |word| (letters(word), spec))).collect()
    });
    let starts_with_letter = word.starts_with(|c: char| c.is_ascii_alphabetic());
    BY_LETTERS.get(&letters(word)).copied().filter(|_| starts_with_letter)
}

/// The command word that `word` is probably a slip for.
pub fn suggestion(word: &str) -> Option<&'static str> {
    let glued =
        || lookup(word.trim_end_matches(|c: char| c.is_ascii_digit())).map(|spec| spec.name);
    nearest(word, specs().flat_map(Spec::spellings)).or_else(glued)
}

/// Reads one line of the language.
pub fn parse_line(line: &str) -> Parsed<Command> {
    Ok(read_line(line)?.0)
}

/// The same, with what there is to say about it.
pub fn read_line(line: &str) -> Parsed<(Command, Vec<Remark>)> {
    let mut scanner = Scanner::after_head(line);
    let glued = scanner.peek().is_some_and(char::is_alphanumeric);
    let Some(spec) = lookup(scanner.head.text).filter(|_| !glued) else {
        return Err(unknown(line, scanner.head));
    };
    if !spec.verbatim {
        scanner.arguments();
    }
    let command = (spec.parse)(&mut scanner).and_then(|command| scanner.finish().map(|()| command));
    let form = || format!("the form is `{}`", spec.synopsis());
    Ok((command.map_err(|problem| problem.or_help(form))?, scanner.remarks))
}

fn unknown(line: &str, head: Token<'_>) -> Problem {
    let first = Scanner::new(line).field();
    let word = if head.text.is_empty() || !first.text.contains('(') { first } else { head };
    if number::starts_like_one(word.text.trim_start_matches(super::scanner::OPENERS)) {
        let fix = quoted(&format!("insert {}", line.trim()));
        return word.unexpected("a command").help(format!("did you mean {fix}?"));
    }
    let problem = word.problem(format!("unknown command {}", quoted(word.text)));
    match suggestion(word.text) {
        Some(name) => problem.help(format!("did you mean `{name}`?")),
        None => problem.help("expected one such as insert, pop or build"),
    }
}
