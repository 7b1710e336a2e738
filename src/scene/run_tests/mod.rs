//! The built-in listings are real programs, and are run here.

mod probed;

use std::fs;
use std::process::Command;

use itertools::{Itertools, iproduct};

use super::pseudocode;
use crate::common::named::Named;
use crate::script::Language;
use crate::testing::{output, timeline};

/// Operations on a few keys, so that ties are common. Each has its name and its numbers.
fn operations(base: usize) -> Vec<(&'static str, Vec<usize>)> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut operations = Vec::new();
    for len in 1..14 {
        let mut key = || random.usize(..12);
        operations.extend([
            ("build", (0..len).map(|_| key()).collect()),
            ("insert", vec![key()]),
            ("update", vec![base + key() % len, key()]),
            ("replace", vec![key()]),
            ("delete", vec![base + key() % (len + 1)]),
            ("pushpop", vec![key()]),
            ("insert", vec![key()]),
            ("pop", vec![]),
            ("sort", vec![]),
        ]);
    }
    operations
}

fn as_script(operations: &[(&str, Vec<usize>)]) -> String {
    let line = |(name, numbers): &(&str, Vec<usize>)| match *name {
        "sort" => "sort".into(),
        "update" | "delete" => format!("{name} @{}\nprint", numbers.iter().join(" ")),
        _ => format!("{name} {}\nprint", numbers.iter().join(" ")),
    };
    operations.iter().map(line).join("\n")
}

/// The listing inside a program that prints what the script of the same operations does.
fn as_program(
    language: Language,
    listing: &str,
    base: usize,
    operations: &[(&str, Vec<usize>)],
) -> String {
    let statement = |(name, numbers): &(&str, Vec<usize>)| {
        let array = (language == Language::Python).then(|| "a".to_owned());
        let arguments = array.into_iter().chain(numbers.iter().map(usize::to_string)).join(", ");
        let call = match (*name, language) {
            ("sort", _) => return "sort();".into(),
            ("build", Language::Cpp) => format!("load({{{arguments}}})"),
            ("build", _) => format!("load({arguments})"),
            ("insert" | "update", _) => format!("{name}({arguments})"),
            ("delete", Language::Cpp) => format!("say(erase({arguments}))"),
            _ => format!("say({name}({arguments}))"),
        };
        format!("{call}; show();")
    };
    let calls = operations.iter().map(statement).join("\n");
    match language {
        Language::Python => format!(
            "{listing}
a, say = [None] * {base}, print
def show(): print(a[{base}:])
def load(a, *keys): a[{base}:] = keys; build(a)
def sort(): heapsort(a); show()
{calls}"
        ),
        Language::Java => format!(
            "import java.util.*;
public class Main {{
int[] a = new int[99]; int n;
{listing}
void swap(int i, int j) {{ int held = a[i]; a[i] = a[j]; a[j] = held; }}
void say(Object text) {{ System.out.println(text); }}
void show() {{ say(Arrays.toString(Arrays.copyOfRange(a, {base}, {base} + n))); }}
void load(int... keys) {{ System.arraycopy(keys, 0, a, {base}, n = keys.length); build(); }}
void sort() {{ int all = n; heapsort(); n = all; show(); }}
void run() {{ {calls} }}
public static void main(String[] words) {{ new Main().run(); }}
}}"
        ),
        _ => format!(
            r#"#include <iostream>
#include <vector>
struct Heap {{
std::vector<int> a;
{listing}
void say(int key) {{ std::cout << key << '\n'; }}
void show() {{
  for (size_t i = {base}; i < a.size(); i++) std::cout << (i > {base} ? ", " : "[") << a[i];
  std::cout << "]\n";
}}
void load(std::vector<int> keys) {{ a = keys; a.insert(a.begin(), {base}, 0); build(); }}
void sort() {{ heapsort(); show(); }}
void run() {{ {calls} }}
}};
int main() {{ Heap().run(); }}"#
        ),
    }
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn the_listings_run_and_give_the_arrays_that_heapstep_does() {
    const BLOCKS: &str = "insert pop delete update replace pushpop heapify sort siftUp siftDown";
    let runs = [
        (Language::Python, "main.py", "python3 main.py"),
        (Language::Java, "Main.java", "java Main.java"),
        (
            Language::Cpp,
            "main.cpp",
            "g++ -Wall -Werror -Wno-sign-compare -D_GLIBCXX_ASSERTIONS main.cpp && ./a.out",
        ),
    ];
    for ((language, file, command), order, base) in iproduct!(runs, ["min", "max"], [0, 1]) {
        let start = format!("new {order} base {base}");
        let mut timeline = timeline(&start);
        timeline.end();
        let lines =
            pseudocode::blocks(language, &BLOCKS.split(' ').collect_vec(), timeline.heap(), None);
        let (listing, operations) =
            (lines.iter().map(|line| &line.text).join("\n"), operations(base));
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), as_program(language, &listing, base, &operations))
            .unwrap();
        let ran = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&ran.stdout).trim_end(),
            output(format!("{start}\n{}", as_script(&operations))),
            "{} {start}: {}",
            language.name(),
            String::from_utf8_lossy(&ran.stderr)
        );
    }
}
