//! The lines that heapstep lights, and the slots that it marks, against a run of the very listing
//! that it shows. A probe before each line reports that line's number and its variables.

use std::fs;
use std::process::Command;

use itertools::{Itertools, iproduct};

use crate::common::named::Named;
use crate::heap::array::Mistake;
use crate::scene::{Code, Scene, pseudocode};
use crate::script::Language;
use crate::testing::timeline;

/// One command on one array, with what heapstep shows of it.
struct Case {
    script: String,
    base: usize,
    keys: Vec<usize>,
    arguments: Vec<usize>,
    lines: Vec<String>,
    /// Each lit line's number, and then its markers as `name=index`.
    lit: Vec<Vec<String>>,
}

/// Every operation on arrays of 1 to 9 keys, among which ties are common.
fn cases(language: Language, start: &str, base: usize) -> Vec<Case> {
    let mut random = fastrand::Rng::with_seed(7);
    let case = |(len, word): (usize, &str)| {
        let mut keys = (0..len).map(|_| random.usize(..9)).collect_vec();
        if !matches!(word, "heapify" | "siftdown" | "siftup") {
            keys.sort_unstable();
            keys[..if start.contains("max") { len } else { 0 }].reverse();
        }
        let (key, slot) = (random.usize(..9), base + random.usize(..len));
        let (command, arguments) = match word {
            "insert" | "replace" | "pushpop" => (format!("{word} {key}"), vec![key]),
            "delete" | "siftdown" | "siftup" => (format!("{word} @{slot}"), vec![slot]),
            "update" => (format!("update @{slot} {key}"), vec![slot, key]),
            _ => (word.into(), Vec::new()),
        };
        let setup = format!("code {}\n{start}\nset base {base}", language.name());
        let script = format!("{setup}\nload {}\n{command}", keys.iter().join(" "));
        let (lines, lit) = shown(&script, language)?;
        Some(Case { script, base, keys, arguments, lines, lit })
    };
    let words = "insert pop delete update replace pushpop heapify sort siftdown siftup".split(' ');
    iproduct!(1..10, words).filter_map(case).collect()
}

/// The listing of a script's last line, and what is lit in it. `None` if that line runs none.
fn shown(script: &str, language: Language) -> Option<(Vec<String>, Vec<Vec<String>>)> {
    let mut timeline = timeline(script);
    timeline.end();
    timeline.back_a_line();
    let mut steps = Vec::new();
    while timeline.forward() {
        let Code { lines, current, markers, .. } = Scene::of(&timeline).code()?.clone();
        let index = |at| timeline.heap().settings().index(at);
        let markers = markers.into_iter().map(|(name, at)| format!("{name}={}", index(at)));
        steps.extend(
            current.map(|nth| (lines, [nth.to_string()].into_iter().chain(markers).collect())),
        );
    }
    // A sort may first build its heap, which has a listing of its own.
    let mut lines = steps.last()?.0.clone();
    let lit = steps.into_iter().filter(|step| step.0 == lines).map(|step| step.1).dedup().collect();
    if script.contains("pushpop") && language != Language::Pseudo {
        let called = pseudocode::blocks(language, &["replace"], timeline.heap(), None);
        lines.extend(called.into_iter().map(|line| line.text));
    }
    Some((lines, lit))
}

impl Case {
    /// The markers that heapstep ever shows on this line. `None` if it is never lit.
    fn variables(&self, nth: usize) -> Option<Vec<&str>> {
        let steps = self.lit.iter().filter(|step| step[0] == nth.to_string()).collect_vec();
        let markers = steps.iter().flat_map(|step| &step[1..]);
        let names = markers.map(|marker| marker.split('=').next().unwrap()).unique().collect();
        (!steps.is_empty()).then_some(names)
    }

    /// The listing, with a call of `probe` where each lit line runs. `probe` is always true.
    fn probed(&self, lines: &[String], is_python: bool) -> String {
        let probe = |(nth, line): (usize, &String)| {
            let Some(names) = self.variables(nth) else { return line.clone() };
            let value = |name| if name == "PARENT" { "PARENT(i)" } else { name };
            let values =
                names.iter().map(|&name| format!(", \"{name}\", {}", value(name))).join("");
            let probe = format!("probe({nth}{values})");
            let (indent, code) = line.split_at(line.len() - line.trim_start().len());
            let and = if is_python { "and" } else { "&&" };
            let is_continued = nth > 0 && lines[nth - 1].trim_end_matches(" \\").ends_with(and);
            let opening = ["while (", "if (", "while ", "if "];
            let opening = opening.into_iter().find(|opening| code.starts_with(opening));
            match opening {
                Some("if ") if code.starts_with("if stayed") => format!("{line}; {probe}"),
                Some(start) => format!("{indent}{start}{probe} {and} {}", &code[start.len()..]),
                None if is_continued => format!("{indent}{probe} {and} {code}"),
                None if indent.is_empty() && is_python => format!("{line}\n  {probe}"),
                None if indent.is_empty() => format!("{line} {probe};"),
                // A line that calls a sift is lit as that starts, or again when it has returned.
                None if is_python && code.starts_with("return") => {
                    format!("{indent}{probe}; {code}")
                }
                None if is_python => format!("{indent}{probe}; {code}; again({nth})"),
                None if code.starts_with("sift") => format!("{{ {probe}; {code} again({nth}); }}"),
                None => format!("{probe}; {code}"),
            }
        };
        lines.iter().enumerate().map(probe).join("\n")
    }

    /// The name of the listing's first function, which is the one to call.
    fn entry(lines: &[String]) -> &str {
        lines[0].split('(').next().unwrap().rsplit(' ').next().unwrap()
    }

    fn python(&self, language: Language, is_max: bool) -> String {
        let mut lines = self.lines.clone();
        if language != Language::Python {
            let translate = |(nth, line): (usize, &String)| as_python(line, nth, is_max);
            lines = lines.iter().enumerate().map(translate).collect();
        }
        let (Self { base, keys, .. }, listing) = (self, self.probed(&lines, true));
        let array = match language {
            Language::Python => Some("a".to_owned()),
            Language::Clrs => Some("A".to_owned()),
            _ => None,
        };
        let mut arguments = array.into_iter().chain(self.arguments.iter().map(usize::to_string));
        let arguments = match language {
            Language::Python if lines[0].ends_with("end):") => arguments.join(", ") + ", len(a)",
            _ => arguments.join(", "),
        };
        let entry = Self::entry(&lines);
        // The listing of a sift by itself starts with a call, which stands as a function of its own.
        let called = if entry == "start" { Self::entry(&self.lines) } else { "" };
        format!(
            "print('case'); base = {base}; a = [0] * base + {keys:?}; A = a + [0]
H.n, H.swaps = {}, 0
build = BUILD_MAX_HEAP = BUILD_MIN_HEAP = lambda a: None
{listing}
{entry}({arguments}); {called}({arguments})\n",
            keys.len()
        )
    }

    /// A class whose `run` calls the listing.
    fn class(&self, language: Language, number: usize) -> String {
        let (listing, entry) = (self.probed(&self.lines, false), Self::entry(&self.lines));
        let slots = vec![0; self.base].iter().chain(&self.keys).join(", ");
        let end = if self.lines[0].ends_with("end) {") { ", a.size()" } else { "" };
        let arguments = self.arguments.iter().join(", ") + end;
        let build = if entry == "build" { "" } else { "void build() {}" };
        let (head, fields) = match language {
            Language::Java => (
                "static class",
                format!(
                    "int[] a = {{{slots}, 0}}; int n = {};
void swap(int i, int j) {{ int held = a[i]; a[i] = a[j]; a[j] = held; }}",
                    self.keys.len()
                ),
            ),
            _ => ("struct", format!("std::vector<int> a = {{{slots}}};")),
        };
        format!(
            "{head} Case{number} {{ {fields} {build}\n{listing}\nvoid run() {{ {entry}({arguments}); }} }};\n"
        )
    }
}

/// A line of the pseudocode or of the book's notation, word for word as Python.
fn as_python(line: &str, nth: usize, is_max: bool) -> String {
    let best = if is_max { "max" } else { "min" };
    let mut line = line.split("  # ").next().unwrap().to_owned();
    for (ours, theirs) in [
        (" / ", " // "),
        ("n = n", "H.n = H.n"),
        ("stop", "break"),
        ("if it stayed", "if stayed"),
        ("larger child", "smaller child"),
        ("smaller child (tie: left)", &format!("{best}(children(i), key=A.__getitem__)")),
        ("smaller child (tie: right)", &format!("{best}(children(i)[::-1], key=A.__getitem__)")),
        (
            "smaller child before end",
            &format!("{best}(range(LEFT(i), end)[:2], key=A.__getitem__)"),
        ),
        ("shift A left", "del A[base]"),
        ("exchange", "swap"),
        (" with ", ", "),
        ("downto", "down to"),
    ] {
        line = line.replace(ours, theirs);
    }
    let is_word = |c: char| c.is_alphanumeric() || c == '.';
    let chunks = line.chars().chunk_by(|&c| is_word(c));
    let words = chunks.into_iter().map(|(_, word)| word.collect::<String>()).collect_vec();
    let rename = |(at, word): (usize, &String)| match word.as_str() {
        "n" => "H.n".to_owned(),
        "-" if words[at + 1].starts_with(char::is_uppercase) => "_".into(),
        "min" | "max" if words.get(at + 1).is_none_or(|next| next != "(") => "top".into(),
        _ => word.clone(),
    };
    line = words.iter().enumerate().map(rename).join("");
    if let Some((before, rest)) = line.split_once("swap ") {
        let (pair, after) = rest.split_once(';').unwrap_or((rest, " pass"));
        let (a, b) = pair.split_once(", ").unwrap();
        line = format!("{before}{a}, {b} = {b}, {a};{after}; H.swaps += 1");
    }
    if let Some((before, range)) = line.clone().trim_end_matches(':').split_once("for i = ") {
        line = match (range.split_once(" down to "), range.split_once(" up to ")) {
            (Some((from, to)), _) => format!("{before}for i in range({from}, {to} - 1, -1)"),
            (_, Some((from, to))) => format!("{before}for i in range({from}, {to} + 1)"),
            _ => unreachable!("a loop has two ends"),
        };
    }
    let code = line.trim_start();
    if nth == 0 && code.starts_with("sift") {
        "def start(i):".into()
    } else if code.len() == line.len() {
        format!("def {}:", line.trim_end_matches(':'))
    } else if code.ends_with(" and") {
        line + " \\"
    } else if !code.contains(':')
        && ["if ", "while ", "for ", "A[i] <", "A[i] >"].iter().any(|it| code.starts_with(it))
    {
        line + ":"
    } else if code.starts_with("if stayed") {
        line.replace("stayed", "stayed()")
    } else {
        line
    }
}

const PYTHON: &str = "class H: n = 0; swaps = 0
def probe(line, *pairs):
  print(line, *(f'{name}={value}' for name, value in zip(pairs[::2], pairs[1::2]))); return True
again = probe
stayed = lambda: H.swaps == 0
parent = PARENT = lambda i: (i + base - 1) // 2
LEFT = lambda i: 2 * i + 1 - base
RIGHT = lambda i: LEFT(i) + 1
children = lambda i: [c for c in (LEFT(i), RIGHT(i)) if c < H.n + base]
";

const JAVA: &str = r#"static boolean probe(int line, Object... pairs) {
  System.out.print(line);
  for (int at = 0; at < pairs.length; at += 2) System.out.print(" " + pairs[at] + "=" + pairs[at + 1]);
  System.out.println();
  return true;
}
static void again(int line) { probe(line); }
"#;

const CPP: &str = r"#include <iostream>
#include <vector>
void pairs() { std::cout << '\n'; }
template <class... Rest> void pairs(const char *name, size_t value, Rest... rest) {
  std::cout << ' ' << name << '=' << value; pairs(rest...);
}
template <class... Rest> bool probe(int line, Rest... rest) { std::cout << line; pairs(rest...); return true; }
void again(int line) { probe(line); }
";

/// What the probes of each case report.
fn run(language: Language, cases: &[Case]) -> Vec<Vec<Vec<String>>> {
    let classes = || (0..).zip(cases).map(|(number, case)| case.class(language, number)).join("");
    let calls = |call: fn(usize) -> String| (0..cases.len()).map(call).join("\n");
    let (file, command, program) = match language {
        Language::Java => {
            let calls =
                calls(|nth| format!("System.out.println(\"case\"); new Case{nth}().run();"));
            let main = format!("public static void main(String[] words) {{ {calls} }}");
            ("Main.java", "java Main.java", format!("class Main {{ {main} {JAVA} {} }}", classes()))
        }
        Language::Cpp => {
            let calls = calls(|nth| format!("std::cout << \"case\\n\"; Case{nth}().run();"));
            let program = format!("{CPP}{}int main() {{ {calls} }}", classes());
            ("main.cpp", "g++ -D_GLIBCXX_ASSERTIONS main.cpp && ./a.out", program)
        }
        _ => {
            let program = |case: &Case| case.python(language, case.script.contains("max"));
            let programs = cases.iter().map(program).join("");
            ("main.py", "python3 main.py", PYTHON.to_owned() + &programs)
        }
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), program).unwrap();
    let ran = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
    assert!(ran.status.success(), "{}: {}", language.name(), String::from_utf8_lossy(&ran.stderr));
    let words = |line: &str| line.split(' ').map(String::from).collect();
    let output = String::from_utf8(ran.stdout).unwrap();
    output.split("case\n").skip(1).map(|case| case.lines().map(words).collect()).collect()
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn every_lit_line_runs_in_its_turn_with_the_variables_that_are_marked() {
    use Language::{Clrs, Cpp, Java, Pseudo, Python};
    let textbook = [("new min".to_owned(), 0), ("new max".to_owned(), 1)];
    let libraries = ["python", "java", "libc++", "rust"].map(|name| format!("new min like {name}"));
    let mistakes = Mistake::names().map(|name| format!("new min\nmistake {name}"));
    let variants = iproduct!(libraries.into_iter().chain(mistakes), [0, 1]).collect_vec();
    let mut faults = Vec::new();
    for language in [Python, Java, Cpp, Clrs, Pseudo] {
        let starts = textbook.iter().chain(variants.iter().filter(|_| language == Pseudo));
        let cases = starts.flat_map(|(start, base)| cases(language, start, *base)).collect_vec();
        assert!(cases.len() > 150);
        for (case, ran) in cases.iter().zip_eq(run(language, &cases)) {
            let mut ahead = ran.iter();
            let agrees = |step: &Vec<String>, probe: &Vec<String>| {
                step[0] == probe[0] && step[1..].iter().all(|marker| probe.contains(marker))
            };
            let missed = case.lit.iter().find(|step| !ahead.any(|probe| agrees(step, probe)));
            faults.extend(missed.map(|step| {
                let line = &case.lines[step[0].parse::<usize>().unwrap()];
                format!("{:?} lights {line:?} {step:?}, but ran {ran:?}", case.script)
            }));
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
