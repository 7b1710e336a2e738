//! A listing of code, with its cues.
//!
//! A cue is a word such as `@swap-up` in a comment that closes a line and holds nothing else. It ties
//! the line to a kind of step, and is not shown. `@key=k`, `@parent=p`, `@child=j` and `@best=b` name
//! the variables of the function that they stand in.
//!
//! Where every line starts with `|`, the lines are taken as they are.

use std::rc::Rc;

use strum::{IntoStaticStr, VariantArray};

use crate::common::named::Named;

const COMMENTS: [&str; 6] = ["#", "//", "/*", "--", "%", ";"];

/// Which code listing, if any, is shown beside the heap.
#[derive(Clone, Debug)]
pub enum CodeChoice {
    Named(Language),
    Own(Rc<[ListedLine]>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    Python,
    Java,
    #[strum(serialize = "c++")]
    Cpp,
    Clrs,
    Pseudo,
    #[default]
    Off,
}

/// The kind of step that highlights a listing's line. `Choose` and later variants occur only in linked heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Cue {
    Begin,
    Place,
    Take,
    Move,
    Rekey,
    Offer,
    Extract,
    Retire,
    Stay,
    AtTop,
    CompareUp,
    SwapUp,
    CompareUpTwo,
    SwapUpTwo,
    GiveUpRising,
    AtLeaf,
    PickChild,
    CompareDown,
    SwapDown,
    Rebound,
    GiveUpSinking,
    Choose,
    CompareRoots,
    CompareBest,
    Link,
    FillGap,
    Cut,
    SetAside,
    Shift,
    TestChildren,
    SwapChildren,
    Spare,
    Mark,
    Cascade,
    FirstPass,
    SecondPass,
    Sum,
    Column,
    DegreeFree,
    DegreeTaken,
}

impl Cue {
    /// Whether this kind of step occurs in a forest or, if `forest` is false, in an array.
    pub fn occurs_in(self, forest: bool) -> bool {
        let is_of_both =
            matches!(self, Self::Begin | Self::Take | Self::Rekey | Self::CompareUp | Self::SwapUp);
        is_of_both || forest == (self >= Self::Choose)
    }
}

/// Which node a variable in a listing refers to during a sift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Variable {
    Key,
    Parent,
    Child,
    /// The highest-ranking of the sinking key and the children compared with it so far.
    Best,
}

#[derive(Clone, Debug, Default)]
pub struct ListedLine {
    pub text: String,
    pub cues: Vec<Cue>,
    pub names: Vec<(Variable, String)>,
}

impl ListedLine {
    /// Splits a line into its text and its cues. The error is the first unknown cue.
    pub fn read(line: &str) -> Result<Self, &str> {
        let closing = |(at, _): (usize, &str)| {
            let comment = COMMENTS.iter().find_map(|mark| line[at..].strip_prefix(mark))?;
            let words = comment
                .trim_start_matches(['#', ';'])
                .trim_end()
                .trim_end_matches("*/")
                .split_whitespace();
            let is_cues =
                words.clone().all(|word| word.starts_with('@')) && words.clone().next().is_some();
            is_cues.then_some((at, words))
        };
        let Some((at, words)) = line.match_indices(['#', '/', '-', '%', ';']).find_map(closing)
        else {
            return Ok(Self { text: line.trim_end().into(), ..Self::default() });
        };
        let mut read = Self { text: line[..at].trim_end().into(), ..Self::default() };
        for word in words {
            match word[1..].split_once('=') {
                Some((role, name)) => {
                    read.names.push((Variable::named(role).ok_or(word)?, name.into()));
                }
                None => read.cues.push(Cue::named(&word[1..]).ok_or(word)?),
            }
        }
        Ok(read)
    }
}
