//! Finding out whether a student's heap grows its array, by filling it.

use super::Finder;
use crate::course::grade::call::Crash;
use crate::course::grade::class::outline::{CAPACITY, Parameters, SMALL_CAPACITY};
use crate::course::grade::inputs::MOST_ITEMS;
use crate::course::grade::subject::{Graded, Timeout};

enum Filling {
    Grows,
    /// The array did not grow. Holds the item count and the crash at the first refused insert, if any.
    Stays(Option<(usize, Crash)>),
}

impl Finder {
    /// Inserts `count` keys to see whether the array grows. Carries on after an exception, since a heap that
    /// grows one item too late is still meant to grow.
    fn fill(&mut self, count: usize) -> Graded<Filling> {
        let (mut length, mut refusal) = (None, None);
        if self.class.make(Timeout::Long)?.is_err() {
            return Ok(Filling::Stays(None));
        }
        for held in 0..count {
            match self.class.insert(self.class.keys.probe(150), 4 * CAPACITY, Timeout::Short)? {
                Ok(reply) => {
                    // An appended list gains a slot per insert, so only a larger jump is growth.
                    let now = reply.arrays.values().map(Vec::len).max().unwrap_or(0);
                    if length
                        .replace((held, now))
                        .is_some_and(|(then, before)| now > before + held - then)
                    {
                        return Ok(Filling::Grows);
                    }
                }
                Err(stop) if stop.exception.is_none() => break,
                Err(stop) => _ = refusal.get_or_insert((held, stop)),
            }
        }
        Ok(Filling::Stays(refusal))
    }

    /// Gives a small capacity to a heap that can grow, so that the test inputs exercise its resizing code.
    pub(super) fn start_small_if_it_grows(&mut self) -> Graded<()> {
        if self.class.recipe.new.takes.contains(&Parameters::Number)
            && self.class.recipe.cramped_new.is_none()
        {
            self.class.recipe.capacity = SMALL_CAPACITY;
            if !matches!(self.fill(3 * SMALL_CAPACITY)?, Filling::Grows) {
                self.class.recipe.capacity = CAPACITY;
            }
        }
        Ok(())
    }

    /// Changes to a constructor that takes a capacity, if there is one and the heap does not grow.
    pub(super) fn give_capacity(&mut self) -> Graded<bool> {
        let mut constructors = self.candidate.declared.methods.constructors().into_iter();
        let roomy = constructors.find(|new| new.takes.contains(&Parameters::Number));
        let Some(roomy) = roomy.filter(|roomy| *roomy != self.class.recipe.new) else {
            return Ok(false);
        };
        let Filling::Stays(refusal) = self.fill(MOST_ITEMS)? else { return Ok(false) };
        let how = refusal.map(|(held, stop)| {
            format!(", and without one stops at {held} items ({})", stop.in_words())
        });
        self.notes
            .push(format!("it has a capacity since it does not grow{}", how.unwrap_or_default()));
        self.class.recipe.cramped_new = Some(std::mem::replace(&mut self.class.recipe.new, roomy));
        Ok(true)
    }

    pub(super) fn stays_at(&mut self, room: usize) -> Graded<bool> {
        Ok(matches!(self.fill(room + SMALL_CAPACITY)?, Filling::Stays(_)))
    }
}
