//! Exports given to the programs that read them. These need Chromium with chromedriver, pdflatex
//! with `TikZ`, and Graphviz, so they run only under `cargo test -- --ignored`.

#[expect(dead_code, reason = "the tests of the page use the rest")]
#[path = "common/browser.rs"]
mod browser;

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use browser::{Browser, END, PAGE_DOWN, PAGE_UP};
use serde_json::{Value, json};
use tempfile::TempDir;

const AWKWARD: &str = "say <script>document.title='run'</script> & | 50% $x_1 \"q\" \\ {} ~ ^ # [a] `b` 優 😀 ą\n\
                       load '<b>&amp;</b>' '%$_\\N{' '\"|\\' 'z':\"a label that is long enough to wrap\"\npop\ncheck";

fn run(folder: &TempDir, program: &str, arguments: &str) -> String {
    let output = Command::new(program)
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .expect(program);
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{program} {arguments}:\n{out}{err}");
    out
}

fn heapstep(folder: &TempDir, arguments: &str) {
    run(folder, env!("CARGO_BIN_EXE_heapstep"), arguments);
}

fn folder_with(script: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.heap"), script).unwrap();
    folder
}

#[test]
#[ignore = "needs pdflatex"]
fn pdflatex_compiles_documents_and_pasted_pictures() {
    let latin: String = ('¡'..='ſ').collect();
    let folder = folder_with(&format!(
        "{AWKWARD}\nsay {latin}\nsay ‘’“”–—…≤≥→−\nclear\nrandom 31 seed 1\ncompare build 1 2 3\ncost build\nmistake one-swap\ncounterexample"
    ));
    heapstep(&folder, "export a.heap --each line -o lines.tex");
    heapstep(&folder, "export students -o swaps.tex");
    heapstep(&folder, "worksheet --seed 1 -o sheet.tex --answers key.tex");
    let document = fs::read_to_string(folder.path().join("lines.tex")).unwrap();
    let picture = &document[document.find("\\begin{tikzpicture}").unwrap()
        ..document.find("\\end{tikzpicture}").unwrap()];
    let exam = format!(
        "\\documentclass{{article}}\\usepackage{{tikz}}\\textwidth=17cm\\begin{{document}}\\noindent{picture}\\end{{tikzpicture}}\\end{{document}}"
    );
    fs::write(folder.path().join("exam.tex"), exam).unwrap();
    for name in ["lines", "swaps", "sheet", "key", "exam"] {
        let log = run(
            &folder,
            "pdflatex",
            &format!("-interaction=nonstopmode -halt-on-error {name}.tex"),
        );
        assert!(log.contains("Output written") && !log.contains("Overfull"), "{name}: {log}");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_keeps_left_and_right_and_the_text() {
    for len in [1, 2, 6, 12, 15, 31] {
        let folder = folder_with(&format!("random {len} seed 1"));
        heapstep(&folder, "export a.heap -o a.dot");
        let layout = run(&folder, "dot", "-Tplain a.dot");
        let node = |line: &str| {
            let mut words = line.strip_prefix("node n")?.split(' ');
            Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
        };
        let across: HashMap<usize, f64> = layout.lines().filter_map(node).collect();
        assert_eq!(across.len(), len);
        assert!(
            (2..=len).all(|index| across[&index].total_cmp(&across[&(index / 2)])
                == (2 * (index % 2)).cmp(&1)),
            "{layout}"
        );
    }
    let folder = folder_with(AWKWARD);
    heapstep(&folder, "export a.heap --step 2 -o a.dot");
    let svg = run(&folder, "dot", "-Tsvg a.dot");
    assert!(
        [">&lt;b&gt;&amp;amp;&lt;/b&gt;<", ">%$_\\N{<", ">&quot;|\\<"]
            .iter()
            .all(|text| svg.contains(text)),
        "{svg}"
    );
}

fn visible(browser: &Browser) -> Value {
    browser.ask("[...document.querySelectorAll('section')].filter(s => s.offsetHeight).map(s => s.id).join()")
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn chromium_steps_through_the_page() {
    let [home, left, right] = ["\u{e011}", "\u{e012}", "\u{e014}"];
    let folder = folder_with(AWKWARD);
    heapstep(&folder, "export a.heap -o a.html");
    heapstep(&folder, "export a.heap --step 2 -o a.svg");
    let browser = Browser::start(&folder);
    browser.open(&folder, "a.html");
    assert_eq!(browser.ask("document.title"), "a");
    assert_eq!(
        browser.ask("document.querySelector('.shown .caption').textContent"),
        AWKWARD.lines().next().unwrap()["say ".len()..]
    );
    let last = browser.ask("document.querySelectorAll('section').length").as_u64().unwrap();
    for (key, step) in [
        (left, 1),
        (right, 2),
        (PAGE_DOWN, 3),
        (" ", 4),
        (PAGE_UP, 3),
        (END, last),
        (right, last),
        (home, 1),
    ] {
        browser.press(key);
        assert_eq!(
            [visible(&browser), browser.ask("location.hash.slice(1)")],
            [0; 2].map(|_| json!(format!("step-{step}")))
        );
    }
    browser.ask("document.getElementById('next').click()");
    assert_eq!(
        [visible(&browser), browser.ask("document.getElementById('slider').value")],
        ["step-2", "2"]
    );

    browser.open(&folder, "a.svg");
    assert_eq!(
        browser.ask(
            "document.documentElement.tagName + document.querySelectorAll('parsererror, b').length"
        ),
        "svg0"
    );
    browser.open(&folder, "a.html#step-3");
    assert_eq!(visible(&browser), "step-3");
    assert!(
        browser
            .ask("document.querySelector('[role=status]').textContent")
            .as_str()
            .unwrap()
            .contains("comes out of the root")
    );

    browser.resize(360, 700);
    assert_eq!(browser.ask("document.documentElement.scrollWidth"), 360);
    browser.devtools("Emulation.setEmulatedMedia", &json!({"media": "print"}));
    assert_eq!(visible(&browser).as_str().unwrap().split(',').count() as u64, last);
}
