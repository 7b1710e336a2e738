//! Styles, named for their purpose.
//!
//! The key being sifted is orange and the keys it is compared with are blue: two colours that people with
//! any common form of colour blindness can tell apart.
//! Colours come from the 256-colour palette, because some terminals garble RGB.

use ratatui::style::{Color, Style};

use crate::common::palette::Palette;
use crate::lesson::study::Tone;
use crate::scene::syntax::Syntax;
use crate::scene::{KeyRole, Look, Mark};
use crate::script::ThemeName;

#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    pub palette: Palette,
    pub ascii: bool,
}

pub struct Theme {
    pub page: Style,
    pub bar: Style,
    pub banner: Style,
    pub strong: Style,
    pub faint: Style,
    pub ghost: Style,
    pub lines: Style,
    pub caption: Style,
    pub accent: Style,
    pub current_line: Style,
    /// The style of a graph's vertex that is not highlighted.
    pub vertex: Style,
    pub good: Style,
    pub bad: Style,
    pub warning: Style,
    pub swap: Marking,
    pub compare: Marking,
    pub highlight: Marking,
    active: Marking,
    settled: Marking,
    sorted: Marking,
    trail: Marking,
    heaped: Marking,
    /// The character drawn on both sides of a key whose subtree a build has already made a heap.
    pub shade: char,
}

/// The styles of a highlighted node: one for its key, and one for its box and edges.
#[derive(Clone, Copy)]
pub struct Marking {
    pub key: Style,
    pub lines: Style,
}

impl Appearance {
    pub fn set(&mut self, name: ThemeName) {
        match name {
            ThemeName::Dark => self.palette = Palette::Dark,
            ThemeName::Light => self.palette = Palette::Light,
            ThemeName::Mono => self.palette = Palette::Mono,
            ThemeName::Ascii => self.ascii = true,
            ThemeName::Unicode => self.ascii = false,
        }
    }
}

const PLAIN: Style = Style::new();

const fn ink(index: u8) -> Style {
    PLAIN.fg(Color::Indexed(index))
}

const fn on(text: u8, ground: u8) -> Style {
    ink(text).bg(Color::Indexed(ground))
}

const fn outlined(index: u8) -> Marking {
    Marking { key: ink(index).bold(), lines: ink(index) }
}

const DARK: Theme = Theme {
    page: on(254, 234),
    bar: on(252, 237),
    banner: on(231, 124).bold(),
    strong: ink(231).bold(),
    faint: ink(247),
    ghost: ink(240),
    lines: ink(245),
    caption: ink(229),
    accent: ink(153).bold(),
    current_line: on(231, 239).bold(),
    vertex: on(231, 238).bold(),
    good: ink(79).bold(),
    bad: ink(210).bold(),
    warning: ink(222),
    swap: Marking { key: on(16, 214).bold(), lines: ink(214).bold() },
    compare: Marking { key: on(16, 117).bold(), lines: ink(117).bold() },
    highlight: Marking { key: on(16, 228).bold(), lines: ink(228).bold() },
    active: outlined(219),
    settled: outlined(79),
    sorted: Marking { key: ink(115), lines: ink(72) },
    trail: Marking { key: ink(223).bold().underlined(), lines: ink(137) },
    heaped: Marking { key: on(231, 22).bold(), lines: ink(71) },
    shade: ' ',
};

const LIGHT: Theme = Theme {
    page: on(234, 231),
    bar: on(235, 253),
    banner: on(231, 124).bold(),
    strong: ink(16).bold(),
    faint: ink(241),
    ghost: ink(250),
    lines: ink(242),
    caption: ink(54),
    accent: ink(24).bold(),
    current_line: on(16, 252).bold(),
    vertex: on(16, 253).bold(),
    good: ink(22).bold(),
    bad: ink(160).bold(),
    warning: ink(94),
    swap: Marking { key: on(16, 214).bold(), lines: ink(166).bold() },
    compare: Marking { key: on(231, 25).bold(), lines: ink(25).bold() },
    highlight: Marking { key: on(16, 226).bold(), lines: ink(100).bold() },
    active: outlined(127),
    settled: outlined(29),
    sorted: Marking { key: ink(23), lines: ink(66) },
    trail: Marking { key: ink(94).bold().underlined(), lines: ink(137) },
    heaped: Marking { key: on(16, 157).bold(), lines: ink(28) },
    shade: ' ',
};

/// The monochrome theme, which sets no colours and uses only attributes such as bold and underline.
const MONO: Theme = Theme {
    page: PLAIN,
    bar: PLAIN.underlined(),
    banner: PLAIN.reversed(),
    strong: PLAIN.bold(),
    faint: PLAIN,
    ghost: PLAIN.dim(),
    lines: PLAIN,
    caption: PLAIN.italic(),
    accent: PLAIN.bold(),
    current_line: PLAIN.bold(),
    vertex: PLAIN.bold(),
    good: PLAIN.bold(),
    bad: PLAIN.bold(),
    warning: PLAIN.bold(),
    swap: Marking { key: PLAIN.reversed().bold(), lines: PLAIN.bold() },
    compare: Marking { key: PLAIN.underlined().bold(), lines: PLAIN.bold() },
    highlight: Marking { key: PLAIN.reversed(), lines: PLAIN.bold() },
    active: Marking { key: PLAIN.bold(), lines: PLAIN.bold() },
    settled: Marking { key: PLAIN.bold(), lines: PLAIN },
    sorted: Marking { key: PLAIN, lines: PLAIN.dim() },
    trail: Marking { key: PLAIN.underlined(), lines: PLAIN },
    heaped: Marking { key: PLAIN, lines: PLAIN },
    shade: '░',
};

impl Palette {
    pub fn theme(self) -> &'static Theme {
        match self {
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
            Self::Mono => &MONO,
        }
    }
}

impl Theme {
    pub fn marking(&self, look: impl Into<Look>) -> Marking {
        let Look { mark, part } = look.into();
        match part {
            Some(KeyRole::Sifting) => return self.swap,
            Some(KeyRole::Heaped) => return self.heaped,
            None => {}
        }
        match mark {
            Mark::Plain => Marking { key: self.strong, lines: self.lines },
            Mark::Trail => self.trail,
            Mark::Active | Mark::Hole => self.active,
            Mark::Highlight => self.highlight,
            Mark::Compare | Mark::Displaced => self.compare,
            Mark::Swap => self.swap,
            Mark::Settled => self.settled,
            Mark::Sorted => self.sorted,
            Mark::Stale => Marking { key: self.ghost, lines: self.ghost },
            Mark::Folded => Marking { key: self.faint, lines: self.faint },
            Mark::Broken => Marking { key: self.bad, lines: self.bad },
            Mark::RuledOut => Marking { key: self.bad.not_bold(), lines: self.bad.not_bold() },
        }
    }

    pub fn syntax(&self, syntax: Syntax) -> Style {
        match syntax {
            Syntax::Plain => PLAIN,
            Syntax::Keyword => self.accent,
            Syntax::Literal => self.warning.not_bold(),
            Syntax::Comment => self.faint,
        }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Neutral => self.strong,
            Tone::Right => self.good,
            Tone::Wrong => self.bad,
        }
    }
}
