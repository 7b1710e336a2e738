//! Drawing one key, still or moving: its text between brackets, and any second line of text below.

use super::canvas::{BIG_GLYPH, Canvas, Vec2, padded};
use super::pen::brackets;
use crate::common::cells::{clip, width};
use crate::common::item::Face;
use crate::scene::{HeapPanel, KeyRole, Look, Mark};

#[derive(Clone)]
pub struct Chip {
    pub face: Face,
    pub look: Look,
    /// The width of the drawn key in columns, brackets included.
    pub inner: usize,
    /// Whether the key is drawn in the large font, which starts one row higher than ordinary text.
    pub is_big: bool,
    /// Whether the key is in a tall box filled with its colour, which the text under the key then uses too.
    pub is_filled: bool,
}

impl Chip {
    pub fn of(heap: &HeapPanel<'_>, at: usize, inner: usize) -> Self {
        Self { face: heap.face(at), look: heap.look(at), inner, is_big: false, is_filled: false }
    }

    /// A key to be drawn outside any heap, such as one that is being moved between two heaps.
    pub fn outside(face: Face) -> Self {
        let inner = (width(&face.main) + 2).max(width(&face.note));
        Self { face, look: Mark::Active.into(), inner, is_big: false, is_filled: false }.in_flight()
    }

    /// A moving key is always coloured, so that it shows against whatever it crosses.
    pub fn in_flight(&self) -> Self {
        let look = match self.look {
            Look { part: Some(KeyRole::Sifting), .. } | Look { mark: Mark::Displaced, .. } => {
                self.look
            }
            _ => Look { mark: Mark::Active, part: Some(KeyRole::Sifting) },
        };
        Self { look, ..self.clone() }
    }

    pub fn size(&self) -> Vec2 {
        (self.inner, self.rows() + usize::from(!self.face.note.is_empty()))
    }

    fn rows(&self) -> usize {
        if self.is_big { BIG_GLYPH.1 } else { 1 }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, (x, y): Vec2) {
        let (look, theme) = (self.look, canvas.theme);
        let [open, close] =
            if look.part == Some(KeyRole::Heaped) { [theme.shade; 2] } else { brackets(look) };
        let main = if look.mark == Mark::Hole { "╌╌" } else { &self.face.main };
        let (left, style) = (x.saturating_sub(self.inner / 2), theme.marking(look).key);
        let top = y.saturating_sub(self.is_big.into());
        let note = clip(&self.face.note, self.inner);
        canvas.centred(
            (x, top + self.rows()),
            &note,
            if self.is_filled && style.bg.is_some() { style.not_bold() } else { theme.page },
        );

        // The large font has little beyond ASCII, so other keys are drawn as ordinary text.
        if self.is_big && main.replace('∞', "").is_ascii() {
            // Turn off reverse video, in which the block characters of the large font would run together.
            let style = style.not_underlined().not_reversed();
            for row in top..top + self.rows() {
                canvas.put((left, row), &" ".repeat(self.inner), style);
            }
            canvas.glyph((left, y), open, style);
            canvas.glyph((left + self.inner - 1, y), close, style);
            return canvas.big((x, top), main, style);
        }
        let text = format!("{open}{}{close}", padded(main, self.inner.saturating_sub(2)));
        // Trim the padding around an underlined key, so that the underline covers only the key.
        let is_underlined = look == Mark::Trail.into();
        let indent = if is_underlined { text.len() - text.trim_start().len() } else { 0 };
        let text = if is_underlined { text.trim() } else { &text };
        canvas.put((left + indent, y), text, style);
    }
}
