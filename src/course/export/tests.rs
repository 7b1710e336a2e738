use itertools::Itertools;

use super::*;
use crate::script::{Pace, samples};
use crate::testing::timeline;

fn exported(
    script: &str,
    name: &str,
    step: Option<usize>,
    each: Option<Pace>,
) -> Vec<(PathBuf, String)> {
    let scope = Scope::Script { step, each };
    let files = export(&mut timeline(script), Path::new(name), scope, Style::default()).unwrap();
    files.contents.into_iter().map(|(path, file)| (path, file.text().into_owned())).collect()
}

fn text(script: &str, name: &str) -> String {
    exported(script, name, None, None).remove(0).1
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
fn a_captioned_picture_shows_a_later_line_only_if_its_caption_is_about_that() {
    let script = "new min\ninsert 33\nsay Another\nload 44\nask\ninsert 55";
    let scope = Scope::Script { step: None, each: Some(Pace::Line) };
    let style = Style { variant: Some(Variant::Captioned), ..Style::default() };
    let files = export(&mut timeline(script), Path::new("a.svg"), scope, style).unwrap();
    let keys = files.contents.into_iter().map(|(_, file)| {
        ["33", "44", "55"].iter().filter(|key| file.text().contains(&format!(">{key}<"))).join(" ")
    });
    assert_eq!(keys.collect_vec(), ["", "33", "44", "44", "44", "44 55", "44 55"]);
}

#[test]
fn a_page_whose_answers_cannot_be_handed_in_says_why() {
    let warning = |script| {
        let scope = Scope::Script { step: None, each: None };
        export(&mut timeline(script), Path::new("a.html"), scope, Style::default()).unwrap().warning
    };
    let unseeded = warning("random 5\nask\npop").unwrap();
    assert!(unseeded.contains("no Hand in: line 1 draws its keys by chance"), "{unseeded}");
    assert_eq!([warning("random 5 seed 1\nask\npop"), warning("random 5\npop")], [None, None]);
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
    let texts = FORMATS.iter().filter(|format| !["png", "gif"].contains(&format.ending));
    for (sample, format) in samples::all().cartesian_product(texts) {
        // These end on a table of costs.
        if matches!((sample.name, format.ending), ("compare" | "why-heaps", "dot")) {
            continue;
        }
        let file = text(sample.text, &format!("a.{}", format.ending));
        let mut ended = timeline(sample.text);
        ended.end();
        let scene = crate::scene::Scene::of(&ended);
        let captions = sample.text.lines().filter_map(|line| line.strip_prefix("say "));
        let keys = scene.heaps().flat_map(|heap| (0..heap.shown()).map(|at| heap.face(at).main));
        // A document has every caption, and a figure has the keys that the sample ends with.
        let wanted: Vec<String> = match format.ending {
            "html" => captions
                .map(|text| text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"))
                .collect(),
            "md" => captions.map(markdown::escape).collect(),
            "tex" => captions.map(tex_text::escape).collect(),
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

fn styled(
    script: &str,
    name: &str,
    parts: View,
    variant: Option<Variant>,
) -> Result<String, ExportError> {
    let scope = Scope::Script { step: None, each: None };
    let files = export(
        &mut timeline(script),
        Path::new(name),
        scope,
        Style { parts, variant, ..Style::default() },
    )?;
    Ok(files.contents[0].1.text().into())
}

#[test]
fn formats_that_cannot_ask_show_the_problem_and_then_its_solution() {
    let script = "# Two problems\nload 9 7 8\nask\ninsert 10\nexpect x\npractice pop 9 7 8 1";
    insta::assert_snapshot!(text(script, "a.md"));
    assert!(text(script, "a.svg").contains("Tree and array: [1, 7, 8]"));
    assert!(!text(script, "a.html").contains("expect x"));
}

#[test]
fn every_format_carries_a_lectures_parts() {
    let lecture = "slide\nSHOWN\nend\nnew leftist as trees\nbuild 41 42\nnew as plain\nnote\nBESIDE\nend\n\
                   load 71 72\nhighlight 72";
    let [beamer, html, tex] = [("a.tex", Some(Variant::Beamer)), ("a.html", None), ("a.tex", None)]
        .map(|(name, variant)| styled(lecture, name, View::Both, variant).unwrap());
    let series = |name| {
        exported(lecture, name, None, Some(Pace::Line)).into_iter().map(|(_, text)| text).join("")
    };
    let yellow = ["FFF39A", "red,255;green,243;blue,154", "{72}"];
    for file in [beamer, html, tex, text(lecture, "a.md"), series("a.svg"), series("a.dot")] {
        assert!(
            ["SHOWN", "BESIDE", "trees", "plain", "42"].iter().all(|part| file.contains(part)),
            "{file}"
        );
        assert!(yellow.iter().any(|mark| file.contains(mark)), "{file}");
    }
}

#[test]
fn a_part_can_be_left_out_and_a_sentence_put_in() {
    let counts = |parts| {
        let svg = styled("insert 1 2", "a.svg", parts, None).unwrap();
        [svg.matches("<circle").count(), svg.matches(" rx=").count()]
    };
    assert_eq!([View::Both, View::Tree, View::Array].map(counts), [[2, 2], [2, 0], [0, 2]]);
    assert!(styled("new skew\nbuild 1 2", "a.svg", View::Array, None).unwrap().contains(">1(2"));
    let captioned = styled("insert 1 2", "a.svg", View::Both, Some(Variant::Captioned)).unwrap();
    assert!(captioned.contains(">insert 2: 2 is at the root"));
    let fragment = styled("insert 1 2", "a.tex", View::Both, Some(Variant::Fragment)).unwrap();
    assert!(
        fragment.starts_with("% step 5\n\\begin{tikzpicture}") && !fragment.contains("document")
    );
}

#[test]
fn nothing_to_draw_is_an_error() {
    for (name, variant) in [("a.dot", None), ("a.tex", Some(Variant::Fragment))] {
        assert!(matches!(
            styled("cost build", name, View::Both, variant),
            Err(ExportError::NothingToDraw)
        ));
    }
    assert!(matches!(
        styled("pop", "a.md", View::Both, Some(Variant::Beamer)),
        Err(ExportError::NotFor { .. })
    ));
}

#[test]
fn sentences_have_labels_whole() {
    let notes = text("load 1:\"a label of some length\"\ninsert 2", "a.md");
    assert!(notes.contains("its parent 1:a label of some length, so"), "{notes}");
}

#[test]
fn tex_sets_latin_text_and_mathematics_and_names_what_it_cannot() {
    let warning = |text: &str| encode(vec![("a.tex".into(), tex_text::escape(text))]).warning;
    assert_eq!(
        warning("² ∑ ⌊i/2⌋ Θ log₂ ° ¿ Wałęsa e\u{301} Nguyễn Ștefan {\\scriptsize(U+0041)}"),
        None
    );
    assert_eq!(tex_text::escape("x²₁ é"), r"x$^{2}$$_{1}$ \'{e}");
    assert!(warning("優 ж 優").unwrap().contains("優 (U+512A), ж (U+0436), so"));
}

#[test]
fn a_page_of_a_large_heap_is_small_or_refused_and_a_figure_minds_only_its_own_step() {
    let quiz = |pops| format!("load {}\nquiz on\npop {pops}", (201..328).rev().join(" "));
    assert!(text(&quiz(4), "a.html").len() < 10 << 20);
    let refusal = export_on_view(&mut timeline(&quiz(40)), "a.html".as_ref()).err().unwrap();
    assert!(refusal.to_string().contains("over 10 MiB; narrow it with --each swap"), "{refusal}");
    assert!(text("load 1..200001\nclear\ninsert 7", "a.svg").contains(">7</text>"));
}

#[test]
fn a_recording_has_its_line_numbers_and_every_marker() {
    let script = crate::testing::CROWDED_MARKERS;
    assert!(text(script, "a.html").contains("<mark><i>2 </i>  largest = left</mark>"));
    assert!(text(script, "a.md").contains("\n2   largest = left\n"));
    assert!(text(script, "a.dot").contains("xlabel=\"left,largest\""));
    for view in [View::Both, View::Array] {
        let files = export(
            &mut timeline(script),
            Path::new("a.svg"),
            Scope::Script { step: None, each: None },
            Style { parts: view, ..Style::default() },
        );
        let svg = files.unwrap().contents[0].1.text().into_owned();
        let [left, right] = [">left,largest 7<", ">rightmost 8<"].map(|tag| {
            let (_, attributes) = svg.split_once(tag).unwrap().0.rsplit_once("<text x=\"").unwrap();
            attributes.split('"').next().unwrap().parse::<usize>().unwrap()
        });
        // Half of each label is 12.5 characters in all, and a character is about 5.5 wide.
        assert!(right - left > 69, "{left} and {right}");
    }
}
