//! Rasterizing SVG, with fonts that are built into the program.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use maud::html;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Source;
use resvg::usvg::{FontFamily, FontResolver, Node, Options, Tree};
use unicode_width::UnicodeWidthChar;

use super::ExportError;

/// The lowest font weight that is drawn with the bold font.
const BOLD: u16 = 600;
/// The side, in pixels, of the square image in which a character is test-rendered.
const PROBE: u32 = 48;

pub struct Rasterizer(Options<'static>);

impl Rasterizer {
    /// A rasterizer that can draw these characters. It loads system fonts only if the built-in ones cannot.
    pub fn for_text(characters: impl Iterator<Item = char>) -> Result<Self, ExportError> {
        let mut rasterizer = Self::built_in();
        let mut lacking = rasterizer.lacking(characters.collect());
        if !lacking.is_empty() {
            rasterizer.add_system_fonts();
            lacking = rasterizer.lacking(lacking);
        }
        if lacking.is_empty() { Ok(rasterizer) } else { Err(ExportError::NoFont(lacking)) }
    }

    pub fn built_in() -> Self {
        let mut options = Options::default();
        let fonts = [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()];
        let [regular, bold, mono] = fonts
            .map(|font| options.fontdb_mut().load_font_source(Source::Binary(Arc::new(font)))[0]);
        options.font_resolver = FontResolver {
            select_font: Box::new(move |font, _| {
                let is_mono = font.families().contains(&FontFamily::Monospace);
                Some(if is_mono {
                    mono
                } else if font.weight() >= BOLD {
                    bold
                } else {
                    regular
                })
            }),
            ..FontResolver::default()
        };
        Self(options)
    }

    pub fn lacking(&self, mut characters: BTreeSet<char>) -> BTreeSet<char> {
        characters.retain(|&character| !character.is_ascii() && !self.can_draw(character));
        characters
    }

    fn add_system_fonts(&mut self) {
        let fonts = self.0.fontdb_mut();
        fonts.load_system_fonts();
        // macOS's LastResort font draws a placeholder box for any character, which would hide a missing glyph.
        let boxes = fonts.faces().filter(|face| face.post_script_name.contains("LastResort"));
        for id in boxes.map(|face| face.id).collect_vec() {
            fonts.remove_face(id);
        }
    }

    /// Test-renders the character, since a font may have it only as a bitmap, which renders as nothing.
    fn can_draw(&self, character: char) -> bool {
        let probe = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(PROBE) height=(PROBE) {
                text x=(PROBE / 4) y=(PROBE * 2 / 3) font-size=(PROBE / 2) { (character) }
            }
        };
        let tree = self.parse(&probe.into_string());
        let is_box = |node: &Node| {
            let Node::Text(text) = node else { return false };
            text.layouted().iter().flat_map(|span| &span.positioned_glyphs).any(|it| it.id.0 == 0)
        };
        let is_blank = character.is_whitespace() || character.width() == Some(0);
        let has_ink = || paint(&tree, [PROBE; 2]).pixels().iter().any(|pixel| pixel.alpha() > 0);
        !tree.root().children().iter().any(is_box) && (is_blank || has_ink())
    }

    fn parse(&self, svg: &str) -> Tree {
        Tree::from_str(svg, &self.0).expect("our own SVG is well formed")
    }

    pub fn draw(&self, svg: &str, size: [u32; 2]) -> Pixmap {
        paint(&self.parse(svg), size)
    }
}

#[expect(clippy::cast_precision_loss, reason = "a side has a few thousand pixels")]
fn paint(tree: &Tree, [width, height]: [u32; 2]) -> Pixmap {
    let mut pixels = Pixmap::new(width, height).expect("a picture's size is within the limit");
    let scale = Transform::from_scale(
        width as f32 / tree.size().width(),
        height as f32 / tree.size().height(),
    );
    resvg::render(tree, scale, &mut pixels.as_mut());
    pixels
}
