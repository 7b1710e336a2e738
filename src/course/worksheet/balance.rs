//! Picking wrong answers so that the right one does not stand out by its looks.
//!
//! A student can guess by taking the choice that is greatest or least by some measure, such as its length or
//! its likeness to the others. Each question gets the wrong answers that keep every such strategy's score,
//! over all the questions so far, closest to chance.

use std::cmp::Ordering;

use itertools::Itertools;

use super::question::QuizAnswer;
use crate::common::random::Random;

const MEASURES: usize = 6;
/// What a guessing strategy scores for a right guess. A tie among 2, 3 or 4 choices divides this evenly.
const WHOLE: i64 = 12;

/// How far above chance each guessing strategy has scored: picking the greatest, or the least, by a measure.
pub struct GuessOdds([[i64; 2]; MEASURES]);

impl GuessOdds {
    /// Gives each guessing strategy a random starting score, so that even a one-question quiz has no pattern.
    pub fn new(random: &mut Random) -> Self {
        let mut start = || i64::try_from(random.below(13)).expect("it is small") - WHOLE / 2;
        Self(std::array::from_fn(|_| [start(), start()]))
    }

    /// Picks the indices of at most `count` answers to offer. The first `kept` answers are always picked, and
    /// `answers[0]` is the right one.
    pub fn pick(&mut self, answers: &[QuizAnswer], kept: usize, count: usize) -> Vec<usize> {
        let distances =
            |a: &str, b: &str| [strsim::levenshtein(a, b), misplaced(a, b), unshared(a, b)];
        let from =
            |a: &QuizAnswer| answers.iter().map(|b| distances(&a.text, &b.text)).collect_vec();
        let apart = answers.iter().map(from).collect_vec();
        let size = |it: &QuizAnswer| [it.text.chars().count(), words(&it.text).count(), it.count];
        let sizes = answers.iter().map(size).collect_vec();
        let measures = |nth: usize, offered: &[usize]| {
            let distance = |way: usize| offered.iter().map(|&other| apart[nth][other][way]).sum();
            let [characters, words, count] = sizes[nth];
            [characters, words, count, distance(0), distance(1), distance(2)]
        };
        let after = |offered: &[usize]| {
            let all = offered.iter().map(|&nth| measures(nth, offered)).collect_vec();
            let chance = share(offered.len());
            std::array::from_fn::<_, MEASURES, _>(|measure| {
                let values = all.iter().map(|measured| measured[measure]);
                let [above, below] = [Ordering::Greater, Ordering::Less].map(|way| {
                    values.clone().filter(|value| value.cmp(&all[0][measure]) == way).count()
                });
                let winnings = [above, below]
                    .map(|ahead| if ahead == 0 { share(all.len() - above - below) } else { 0 });
                [0, 1].map(|end| self.0[measure][end] + winnings[end] - chance)
            })
        };
        let sets = (kept..answers.len()).combinations(count.min(answers.len()) - kept);
        let sets = sets.map(|others| (0..kept).chain(others).collect_vec());
        let unfairness = |offered: &Vec<usize>| {
            let bland = offered.iter().filter(|&&nth| !answers[nth].is_telling).map(|_| 3 * WHOLE);
            after(offered).iter().flatten().map(|lead| lead * lead).chain(bland).sum::<i64>()
        };
        let offered = sets.min_by_key(unfairness).expect("the kept answers alone are one set");
        self.0 = after(&offered);
        offered
    }
}

fn share(among: usize) -> i64 {
    WHOLE / i64::try_from(among).expect("a question has few choices")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The number of word positions at which two answers differ.
fn misplaced(a: &str, b: &str) -> usize {
    words(a)
        .zip_longest(words(b))
        .filter(|pair| pair.as_ref().both().is_none_or(|(a, b)| a != b))
        .count()
}

/// The number of two-byte sequences that are in one answer and not in the other, regardless of position.
fn unshared(a: &str, b: &str) -> usize {
    let mut theirs = b.as_bytes().windows(2).collect_vec();
    let is_missing = |pair: &&[u8]| {
        theirs.iter().position(|other| other == pair).map(|at| theirs.swap_remove(at)).is_none()
    };
    a.as_bytes().windows(2).filter(is_missing).count() + theirs.len()
}
