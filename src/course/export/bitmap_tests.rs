//! PNG and GIF files, read back by their decoders.

use std::collections::BTreeSet;

use itertools::Itertools;
use resvg::tiny_skia::Pixmap;

use super::*;
use crate::script::samples;
use crate::testing::timeline;

const WHOLE: Scope = Scope::Script { step: None, each: None };
const SMALL: Option<u32> = Some(240);
const ORANGE: [u8; 3] = [0xFF, 0xD2, 0x8A];

fn written(script: &str, name: &str, scope: Scope, style: Style) -> Result<Vec<Vec<u8>>, String> {
    let files = export(&mut timeline(script), Path::new(name), scope, style);
    let bytes = |(_, contents): &(_, files::Contents)| {
        let mut bytes = Vec::new();
        contents.write_to(&mut bytes).unwrap();
        bytes
    };
    Ok(files.map_err(|error| error.to_string())?.contents.iter().map(bytes).collect())
}

fn pngs(script: &str, scope: Scope, style: Style) -> Vec<Pixmap> {
    let files = written(script, "a.png", scope, style).unwrap();
    files.iter().map(|bytes| Pixmap::decode_png(bytes).unwrap()).collect()
}

fn pixels(picture: &Pixmap) -> Vec<[u8; 3]> {
    picture.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect()
}

/// Each picture as a viewer shows it, with its time in hundredths of a second.
fn gif(script: &str, scope: Scope) -> Vec<(Vec<[u8; 3]>, u16)> {
    let file = written(script, "a.gif", scope, Style { width: Some(400), ..Style::default() });
    let (file, mut options) = (file.unwrap().remove(0), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();
    assert_eq!((decoder.width(), decoder.repeat()), (400, gif::Repeat::Infinite));
    let (mut shown, mut pictures) = (vec![[1, 2, 3]; 400 * usize::from(decoder.height())], vec![]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (nth, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            shown[(top + nth / width) * 400 + left + nth % width] = [pixel[0], pixel[1], pixel[2]];
        }
        pictures.push((shown.clone(), frame.delay));
    }
    pictures
}

#[test]
fn a_png_is_as_wide_as_a_projector_or_as_asked_and_has_the_theme() {
    let picture = |style| pngs("load 2 1", WHOLE, style).remove(0);
    assert_eq!(picture(Style::default()).width(), 1600);
    let themed = |palette| picture(Style { palette, width: SMALL, ..Style::default() });
    assert_eq!(themed(None).width(), 240);
    assert_eq!(pixels(&themed(None))[0], [255; 3]);
    assert_eq!(pixels(&themed(Some(Palette::Dark)))[0], [26; 3]);

    let swap = Scope::Script { step: Some(4), each: None };
    let colours = |palette| {
        let style = Style { palette, width: SMALL, ..Style::default() };
        pixels(&pngs("load 1\ninsert 2", swap, style)[0])
    };
    assert!(colours(None).contains(&ORANGE));
    assert!(colours(Some(Palette::Mono)).iter().all(|colour| colour.iter().all_equal()));
}

#[test]
fn a_series_has_one_size_and_its_root_stays_put() {
    let script = "load 90\ninsert 1 2 3 4\nnote\nA long remark beside it\nend\ncode java\nnote off\n\
                  say A caption that is so long that it takes several rows of words under the figure, \
                  whatever the width of that figure may be, and then goes on for a while after that.\nsize";
    let each = Scope::Script { step: None, each: Some(Pace::Line) };
    let style = Style { variant: Some(Variant::Captioned), width: SMALL, ..Style::default() };
    let series = pngs(script, each, style);
    assert!(series.len() == 7 && series.iter().map(|it| (it.width(), it.height())).all_equal());
    // The topmost ink in the heap's half is the root's index.
    let first_ink = |picture| {
        let is_ink = |(at, colour): &(usize, [u8; 3])| at % 240 < 100 && colour[0] < 250;
        pixels(picture).into_iter().enumerate().find(is_ink).unwrap().0
    };
    assert!(series.iter().map(first_ink).all_equal());
}

#[test]
fn every_sample_is_drawn_in_the_fonts_that_are_built_in() {
    let mut characters = BTreeSet::new();
    for sample in samples::all() {
        let each = Scope::Script { step: None, each: Some(Pace::Sift) };
        let style = Style { variant: Some(Variant::Captioned), ..Style::default() };
        for file in written(sample.text, "a.svg", each, style).unwrap() {
            characters.extend(String::from_utf8(file).unwrap().chars());
        }
    }
    assert!(characters.contains(&'✓') && characters.contains(&'∞'));
    assert_eq!(raster::Rasterizer::built_in().lacking(characters), BTreeSet::new());
}

#[test]
fn a_figure_has_the_plot_and_the_listing() {
    let svg = |script| {
        String::from_utf8(written(script, "a.svg", WHOLE, Style::default()).unwrap().remove(0))
    };
    assert!(svg("cost build").unwrap().contains("<polyline"));
    assert!(svg("code python\ninsert 1").unwrap().contains("def sift_up"));
}

#[test]
fn in_a_gif_a_key_travels_and_each_sentence_can_be_read() {
    let pictures = gif("load 1\ninsert 2", Scope::Range { from: 3, to: Some(4), each: None });
    let middle = |picture: &Vec<[u8; 3]>| {
        let orange = picture.iter().positions(|&colour| colour == ORANGE).collect_vec();
        (!orange.is_empty()).then(|| orange.iter().sum::<usize>() / orange.len())
    };
    let places = pictures.iter().filter_map(|(picture, _)| middle(picture)).collect_vec();
    assert!(places.iter().unique().count() >= 10, "{places:?}");
    assert!(!pictures[0].0.contains(&[1, 2, 3]), "the first picture covers the canvas");
    // "insert 2: is 2 larger than its parent 1? Yes." has ten words.
    let [first, last] = [pictures[0].1, pictures[pictures.len() - 1].1];
    assert!(first >= 300 && last >= first + 200, "{first} {last}");
}

#[test]
fn a_gif_leaves_nothing_of_an_earlier_picture_behind() {
    let pictures = gif("load 9 5 7\nswap @2 @3\nswap @2 @3\nload 9 5 7", WHOLE);
    assert!(pictures.len() > 20 && pictures[0].0 == pictures[pictures.len() - 1].0);
}

#[test]
fn what_cannot_be_drawn_is_refused_before_any_work() {
    let usual = Style::default();
    let range = |from, to| Scope::Range { from, to, each: None };
    let wide = |width| Style { width: Some(width), ..usual };
    for (script, name, scope, style, cause) in [
        ("load a\u{10ff00}", "a.png", WHOLE, usual, "(U+10FF00); install one"),
        ("random 100 seed 1\nsort", "a.gif", WHOLE, usual, "or --from N and --to N"),
        ("insert 1", "a.gif", range(2, Some(1)), usual, "--from 2 comes after --to 1"),
        ("insert 1", "a.gif", range(1, Some(9)), usual, "no step 9; the last is 2"),
        ("insert 1", "a.gif", Scope::OnView, usual, "not made at the prompt"),
        ("insert 1", "a.png", WHOLE, wide(8001), "at most 8,000 pixels"),
        ("insert 1", "a.gif", WHOLE, wide(2001), "at most 2,000 pixels"),
        ("insert 1", "a.svg", WHOLE, wide(500), "--width is for .png and .gif"),
    ] {
        let refusal = export(&mut timeline(script), Path::new(name), scope, style).err().unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
