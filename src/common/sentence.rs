//! A sentence as typed spans. The screen, speech and each export render the spans in their own way,
//! so none of them has to look for meaning in the words.

use std::borrow::Cow;
use std::fmt;

use super::cells::clip;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Words(Cow<'static, str>),
    /// The name of an item, which is the user's own text.
    Key(String),
    /// The index of an array's slot, written `@3`.
    Slot(usize),
    /// A command or other text that the user typed or should type. It is displayed in backticks.
    Command(String),
    /// A clause about the keyboard. The sentence must still make sense when it is left out.
    Keys(&'static str),
    /// A visual symbol, and the text that speech uses in its place.
    Sign {
        shown: &'static str,
        spoken: &'static str,
    },
}

/// `TICK` and `CROSS` go before a sentence to mark it right or wrong. They are not spoken.
pub const TICK: Span = Span::Sign { shown: "✓ ", spoken: "" };
pub const CROSS: Span = Span::Sign { shown: "✗ ", spoken: "" };

/// Like `format!`, but each `{}` keeps the type of its argument, which can be any [`Part`].
macro_rules! sentence {
    ($template:literal $(, $part:expr)* $(,)?) => {{
        // This unused closure makes the compiler check that there is one argument for each `{}`.
        let _ = || format!($template $(, stringify!($part))*);
        $crate::common::sentence::Sentence::fill($template, &[$(&$part),*])
    }};
}
pub(crate) use sentence;

/// A value that can be an argument of `sentence!`.
pub trait Part {
    fn add_to(&self, sentence: &mut Sentence);
}

impl Sentence {
    pub fn fill(template: &'static str, parts: &[&dyn Part]) -> Self {
        let mut sentence = Self::default();
        for (nth, words) in template.split("{}").enumerate() {
            sentence.push(Span::Words(words.into()));
            if let Some(part) = parts.get(nth) {
                part.add_to(&mut sentence);
            }
        }
        sentence
    }

    pub fn join(parts: impl IntoIterator<Item = impl Part>, separator: impl Part) -> Self {
        let mut sentence = Self::default();
        for (nth, part) in parts.into_iter().enumerate() {
            (nth > 0).then_some(&separator).add_to(&mut sentence);
            part.add_to(&mut sentence);
        }
        sentence
    }

    /// Joins the parts as an English list, such as `a, b or c`, with `conjunction` in place of "or".
    pub fn series(parts: impl IntoIterator<Item = impl Part>, conjunction: &str) -> Self {
        match &parts.into_iter().collect::<Vec<_>>()[..] {
            [most @ .., last] if !most.is_empty() => {
                sentence!("{} {} {}", Self::join(most, ", "), conjunction, last)
            }
            few => Self::join(few, ""),
        }
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Capitalizes the sentence, unless it starts with a span that must not change, such as a key or a command.
    pub fn capitalized(mut self) -> Self {
        if let Some(Span::Words(words)) = self.0.first_mut()
            && let Some(first) = words.to_mut().get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        self
    }

    /// Shortens the sentence to at most `cells` wide, ending in an ellipsis if it is cut.
    pub fn clipped(self, cells: usize) -> Self {
        let whole = self.to_string();
        let cut = clip(&whole, cells);
        if cut == whole {
            return self;
        }
        let (mut kept, mut rest) = (Self::default(), &*cut);
        for span in self.0 {
            let Some(after) = rest.strip_prefix(&span.to_string()) else { break };
            rest = after;
            kept.push(span);
        }
        kept.push(Span::Words(rest.to_owned().into()));
        kept
    }

    fn push(&mut self, span: Span) {
        if !matches!(&span, Span::Words(words) if words.is_empty()) {
            self.0.push(span);
        }
    }
}

/// Quotes the user's text for a message: in backticks, and shortened to 32 cells.
pub fn quoted(text: &str) -> Span {
    Span::Command(clip(text, 32).into())
}

impl Part for Span {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.push(self.clone());
    }
}

impl Part for Sentence {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.0.extend_from_slice(&self.0);
    }
}

impl<P: Part> Part for Option<P> {
    fn add_to(&self, sentence: &mut Sentence) {
        if let Some(part) = self {
            part.add_to(sentence);
        }
    }
}

impl<P: Part + ?Sized> Part for &P {
    fn add_to(&self, sentence: &mut Sentence) {
        (**self).add_to(sentence);
    }
}

macro_rules! parts_as_words {
    ($($type:ty),*) => {$(
        impl Part for $type {
            fn add_to(&self, sentence: &mut Sentence) {
                sentence.push(Span::Words(self.to_string().into()));
            }
        }
    )*};
}
parts_as_words!(str, String, Cow<'_, str>, char, usize, i32, u64, i64);

impl From<&str> for Sentence {
    fn from(words: &str) -> Self {
        sentence!("{}", words)
    }
}

impl From<String> for Sentence {
    fn from(words: String) -> Self {
        sentence!("{}", words)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => f.write_str(words),
            Self::Key(name) => f.write_str(name),
            Self::Slot(index) => write!(f, "@{index}"),
            Self::Command(text) => write!(f, "`{text}`"),
            Self::Keys(shown) | Self::Sign { shown, .. } => f.write_str(shown),
        }
    }
}

/// The visual form of the sentence, not the spoken one.
impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| span.fmt(f))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_never_capitalized_and_never_taken_for_a_placeholder() {
        let key = Span::Key("the {}".into());
        assert_eq!(
            sentence!("{} is at {}.", key, Span::Slot(3)).capitalized().to_string(),
            "the {} is at @3."
        );
        assert_eq!(
            sentence!("only {} is left.", key).capitalized().to_string(),
            "Only the {} is left."
        );
    }

    #[test]
    fn clipping_cuts_where_it_would_cut_the_plain_text() {
        let whole =
            sentence!("{} above {} ({})", Span::Key("優先".into()), 12_usize, Span::Slot(10));
        for cells in 1..25 {
            assert_eq!(whole.clone().clipped(cells).to_string(), clip(&whole.to_string(), cells));
        }
    }
}
