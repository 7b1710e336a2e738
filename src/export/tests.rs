use itertools::Itertools;
use strum::VariantArray;

use super::*;
use crate::heap::array::Library;
use crate::samples;
use crate::script::Pace;
use crate::settings::{Base, Direction, Settings};
use crate::testing::{output, timeline};

fn exported(
    script: &str,
    name: &str,
    step: Option<usize>,
    each: Option<Pace>,
) -> Vec<(PathBuf, String)> {
    export(&mut timeline(script), Path::new(name), Scope::Script { step, each }).unwrap().0
}

fn text(script: &str, name: &str) -> String {
    exported(script, name, None, None).remove(0).1
}

fn worksheet(seed: u64, settings: Settings, topics: &[Topic]) -> [String; 2] {
    let worksheet = Worksheet { seed, questions: topics.len(), topics: topics.into(), settings };
    let files = worksheet.files(Path::new("sheet.md"), Some(Path::new("key.md"))).unwrap();
    files.0.into_iter().map(|(_, text)| text).collect_array().unwrap()
}

#[test]
fn notes_hold_the_captions_and_each_swap() {
    insta::assert_snapshot!(text("say 1. Watch *9*.\nload 5 3 4\ninsert 9\npop", "a.md"));
}

#[test]
fn a_figure_is_of_the_last_step_unless_one_is_named() {
    assert!(text("insert 1 2", "a.svg").contains("Tree and array: [2, 1]"));
    insta::assert_snapshot!(exported("insert 1 2", "a.svg", Some(5), None)[0].1);
}

#[test]
fn each_picks_the_frames_and_numbers_the_files() {
    let names = |each| {
        exported("insert 1 2 3\nprint", "out/a.b.svg", None, Some(each))
            .into_iter()
            .map(|(path, _)| path)
            .collect_vec()
    };
    assert_eq!([Pace::Step, Pace::Swap].map(|each| names(each).len()), [11, 4]);
    assert_eq!(names(Pace::Line), ["out/a.b-01.svg", "out/a.b-02.svg"].map(PathBuf::from));
}

#[test]
fn users_text_stays_text_in_every_format() {
    let script = "say <script>&|%$_\"\\\nload '<b>&|%$_\"\\'";
    for (name, escaped) in [
        ("a.html", r"&lt;script&gt;&amp;|%$_&quot;\</p>"),
        ("a.svg", r"&lt;b&gt;&amp;|%$_&quot;\</text>"),
        ("a.md", r#"| \[&lt;b&gt;&amp;\|%\$\_"\\\] |"#),
        ("a.tex", r"\&\texttt{\char124}\%\texttt{\char36}\_\texttt{\char34}\texttt{\char92}"),
        ("a.dot", r#"label="&lt;b&gt;&amp;|%$_\"\\","#),
    ] {
        let file = text(script, name);
        assert!(
            file.contains(escaped) && !file.contains("<b>") && !file.contains("<script>&"),
            "{name}:\n{file}"
        );
    }
}

#[test]
fn every_sample_exports_in_every_format_with_its_captions_or_keys() {
    for (sample, format) in samples::all().cartesian_product(&FORMATS) {
        let file = text(sample.text, &format!("a.{}", format.ending));
        let mut ended = timeline(sample.text);
        ended.end();
        let scene = crate::scene::Scene::of(&ended);
        let captions = sample.text.lines().filter_map(|line| line.strip_prefix("say "));
        let keys = scene.heaps().flat_map(|heap| (0..heap.shown()).map(|at| heap.face(at).main));
        // A document has every caption, and a figure has the keys that the sample ends with.
        let wanted: Vec<String> = match format.ending {
            "html" => captions.map(html::escape).collect(),
            "md" => captions.map(markdown::escape).collect(),
            "tex" => captions.map(tex::escape).collect(),
            "svg" => keys.map(|key| format!(">{key}</text>")).collect(),
            _ => keys.map(|key| format!("[label=\"{key}")).collect(),
        };
        for text in wanted {
            assert!(file.contains(&text), "{}.{} lacks {text}", sample.name, format.ending);
        }
        assert!(
            !file.replace("http://www.w3.org/2000/svg", "").contains("://"),
            "{} needs a network",
            sample.name
        );
    }
}

/// Students' sheets are made again from their seeds, on any platform.
#[test]
fn a_seed_always_gives_the_same_worksheet() {
    let [sheet, key] = worksheet(1, Settings::default(), Topic::VARIANTS);
    assert_ne!(
        worksheet(2, Settings::default(), Topic::VARIANTS)[0],
        sheet.replace("worksheet 1", "worksheet 2")
    );
    insta::assert_snapshot!("sheet", sheet);
    insta::assert_snapshot!("key", key);
}

#[test]
fn the_key_agrees_with_running_the_sheets_question() {
    let settings = Settings {
        direction: Direction::Min,
        base: Base::Zero,
        like: Library::Python,
        ..Settings::default()
    };
    for seed in 0..5 {
        let [sheet, key] = worksheet(seed, settings, &[Topic::Pop]);
        assert!(
            ["Indices start at 0", "min-heap", "Python's heapq"]
                .iter()
                .all(|convention| sheet.contains(convention))
        );
        let given =
            sheet.lines().filter(|line| line.starts_with('|')).nth(2).unwrap().replace('|', "");
        let result = output(format!("new {settings}\nload {given}\npop\nprint"));
        let answer = format!("swaps: {}", result.lines().last().unwrap());
        assert!(key.replace('\\', "").contains(&answer) && !sheet.contains("swaps: "), "{key}");
    }
}
