//! Parses `practice` with no operation, which starts a mixed set of problems. Only the prompt reads this form,
//! because in a file such a line is a title or an error.

use std::fmt;

use super::language::{PRACTICE_TOPICS, seed};
use super::{Mix, Result, Tokens, lookup, parse};
use crate::common::named::Named;
use crate::heap::Operation;

impl Mix {
    /// `None` unless the line is `practice` alone, or goes on with a kind, an order or a seed.
    pub fn read(line: &str) -> Result<Option<Self>> {
        let mut tokens = Tokens::new(line);
        if lookup(tokens.name().text).is_none_or(|spec| spec.name != "practice") {
            return Ok(None);
        }
        parse::enter_arguments(&mut tokens);
        let mut mix = Self::default();
        for _ in 0..2 {
            mix.kind = mix.kind.or_else(|| eat(&mut tokens, Tokens::choice));
            mix.direction = mix.direction.or_else(|| eat(&mut tokens, Tokens::choice));
        }
        let is_at_seed =
            |tokens: &mut Tokens<'_>| tokens.is_done() || tokens.clone().eat_word("seed");
        if !is_at_seed(&mut tokens) {
            if mix == Self::default() {
                return Ok(None);
            }
            mix.topic = Some(tokens.one_of(&PRACTICE_TOPICS, Operation::name)?);
        }
        mix.seed = tokens.whole_as(|tokens| seed(tokens, "a word or a whole number"))?;
        Ok(Some(mix))
    }
}

/// Takes the next word only if `read` accepts it.
fn eat<'a, T>(tokens: &mut Tokens<'a>, read: fn(&mut Tokens<'a>) -> Result<T>) -> Option<T> {
    let mut ahead = tokens.clone();
    read(&mut ahead).ok().inspect(|_| *tokens = ahead)
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("practice")?;
        let words = [
            self.kind.map(Named::name),
            self.direction.map(Named::name),
            self.topic.map(Named::name),
        ];
        words.iter().flatten().try_for_each(|word| write!(f, " {word}"))?;
        self.seed.iter().try_for_each(|seed| write!(f, " seed {seed}"))
    }
}
