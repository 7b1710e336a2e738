//! The methods that the grader checks, and whether each has passed.

use std::collections::BTreeMap;

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    Insert,
    Pop,
    Peek,
    Size,
    IsEmpty,
    Build,
    Delete,
    ChangePriority,
    Heapsort,
    /// The heap accepts more items than its initial capacity. Checked only if `--points` lists it.
    Grows,
}

/// A check's result. If a method gets two results, the variant declared later wins, so a failure is kept.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum CheckOutcome {
    #[default]
    #[strum(serialize = "not checked")]
    NotChecked,
    Passed,
    Failed,
}

#[derive(Clone, Debug, Default)]
pub struct Checks(BTreeMap<Check, CheckOutcome>);

impl Check {
    /// Whether this is insert or pop, which every heap has and every other check relies on.
    pub fn is_basic(self) -> bool {
        matches!(self, Self::Insert | Self::Pop)
    }
}

impl Checks {
    pub fn note(&mut self, check: Check, outcome: CheckOutcome) {
        let known = self.0.entry(check).or_default();
        *known = outcome.max(*known);
    }

    pub fn of(&self, check: Check) -> CheckOutcome {
        self.0.get(&check).copied().unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = (Check, CheckOutcome)> {
        Check::VARIANTS.iter().map(|&check| (check, self.of(check)))
    }
}
