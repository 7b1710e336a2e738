//! The line and bracket characters that show each highlight without colour, and their ASCII replacements.

use std::cmp::Ordering;

use crate::scene::{Look, Mark};

/// A family of line-drawing glyphs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pen {
    /// The line characters, indexed by a bit set of the directions (`LEFT`, `UP`, …) that each connects.
    glyphs: [char; 16],
    /// The characters where a thin edge meets a box drawn with this pen: left, right, top and bottom side.
    light_joints: [char; 4],
}

// Directions, which combine with `|`.
pub const LEFT: usize = 1;
pub const RIGHT: usize = 2;
pub const UP: usize = 4;
pub const DOWN: usize = 8;
pub const ACROSS: usize = LEFT | RIGHT;
pub const UPRIGHT: usize = UP | DOWN;

/// The direction from a cell to its neighbour.
pub fn way(from: (usize, usize), to: (usize, usize)) -> usize {
    match to.0.cmp(&from.0) {
        Ordering::Less => LEFT,
        Ordering::Greater => RIGHT,
        Ordering::Equal if to.1 < from.1 => UP,
        Ordering::Equal => DOWN,
    }
}

pub fn arrowhead(way: usize) -> char {
    ['◂', '▸', '▲', '▼'][way.trailing_zeros() as usize]
}

const LIGHT: Pen = Pen {
    glyphs: [' ', '─', '─', '─', '│', '╯', '╰', '┴', '│', '╮', '╭', '┬', '│', '┤', '├', '┼'],
    light_joints: ['┤', '├', '┴', '┬'],
};
const DASHED: Pen = Pen {
    glyphs: [' ', '╌', '╌', '╌', '╎', '╯', '╰', '┴', '╎', '╮', '╭', '┬', '╎', '┤', '├', '┼'],
    ..LIGHT
};
const HEAVY: Pen = Pen {
    glyphs: [' ', '━', '━', '━', '┃', '┛', '┗', '┻', '┃', '┓', '┏', '┳', '┃', '┫', '┣', '╋'],
    light_joints: ['┨', '┠', '┷', '┯'],
};
const DOUBLE: Pen = Pen {
    glyphs: [' ', '═', '═', '═', '║', '╝', '╚', '╩', '║', '╗', '╔', '╦', '║', '╣', '╠', '╬'],
    light_joints: ['╢', '╟', '╧', '╤'],
};

impl Pen {
    pub fn of(mark: Mark) -> Self {
        match mark {
            Mark::Swap | Mark::Displaced => DOUBLE,
            Mark::Compare | Mark::Highlight => HEAVY,
            Mark::Hole
            | Mark::Sorted
            | Mark::Broken
            | Mark::Folded
            | Mark::RuledOut
            | Mark::Stale => DASHED,
            Mark::Plain | Mark::Trail | Mark::Active | Mark::Settled => LIGHT,
        }
    }

    pub fn glyph(self, directions: usize) -> char {
        self.glyphs[directions]
    }

    /// The glyph where an edge drawn with pen `edge` leaves a box of this pen in `direction`.
    pub fn joint(self, direction: usize, edge: Self) -> char {
        let side = if direction & ACROSS == 0 { ACROSS } else { UPRIGHT };
        if edge == self {
            self.glyph(side | direction)
        } else {
            self.light_joints[direction.trailing_zeros() as usize]
        }
    }
}

/// The pair of characters drawn around a key to show how it is highlighted, such as `«` and `»` for a swap.
pub fn brackets(Look { mark, .. }: Look) -> [char; 2] {
    match mark {
        Mark::Displaced => ['(', ')'],
        Mark::Swap => ['«', '»'],
        Mark::Compare => ['[', ']'],
        Mark::Highlight => ['{', '}'],
        Mark::Active => ['▸', '◂'],
        Mark::Settled => [' ', '✓'],
        Mark::RuledOut => ['✗', ' '],
        Mark::Plain
        | Mark::Trail
        | Mark::Sorted
        | Mark::Hole
        | Mark::Broken
        | Mark::Folded
        | Mark::Stale => [' ', ' '],
    }
}

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn superscript(number: usize) -> String {
    number
        .to_string()
        .bytes()
        .filter_map(|digit| SUPERSCRIPTS.chars().nth((digit - b'0').into()))
        .collect()
}

/// The ASCII replacement for a character that heapstep draws with. `None` for any other, such as a letter.
pub fn ascii(glyph: char) -> Option<char> {
    Some(match glyph {
        '─' | '—' => '-',
        '│' | '┃' => '|',
        '╌' | '·' => '.',
        '╎' | '░' => ':',
        '━' | '…' => '~',
        '═' => '=',
        '║' | '╔' | '╗' | '╚' | '╝' | '╠' | '╣' | '╦' | '╩' | '╬' | '█' => {
            '#'
        }
        '«' | '◂' | '←' => '<',
        '»' | '▸' | '→' | '›' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '✓' | '×' | '∞' | '\u{2801}'..='\u{28ff}' => '*',
        '✗' => 'X',
        '␣' => '_',
        '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => {
            char::from_digit(SUPERSCRIPTS.chars().zip(0..).find(|&(c, _)| c == glyph)?.1, 10)?
        }
        '╱' => '/',
        '╲' => '\\',
        '\u{2800}' => ' ',
        '\u{2500}'..='\u{257f}' => '+',
        _ => return None,
    })
}
