//! What the algorithms report, and to whom.

/// One thing that happened. Positions count from 0, whatever base the class is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<T> {
    /// A sift is about to start on an item that was there already.
    Begin { at: usize },
    /// The item at `challenger` was held against the one at `holder`.
    Compare { challenger: usize, holder: usize, contest: Contest, wins: bool },
    /// Two items changed places. The one being followed went from `from` to `to`.
    Swap { from: usize, to: usize, motive: Motive },
    /// The sift that started at `from` ended at `at`.
    Settle { from: usize, at: usize, stop: Stop },
    /// An item went into the hole at `at`, or onto the end.
    Place { at: usize, item: T },
    /// An item left. Unless it was the last, a hole remains.
    Take { at: usize, item: T },
    /// The last item filled the hole at `to`.
    Move { from: usize, to: usize },
    /// The item at `at` got a new key.
    Rekey { at: usize, old: T, new: T },
    /// An item from outside was held against the root. It enters only if the root outranks it.
    Offer { item: T, enters: bool },
    /// The heap's last item joined the sorted tail.
    Retire { at: usize },
}

/// What a comparison decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// Whether the moving item passes its parent.
    Rising,
    /// Whether a child replaces the best child so far.
    Siblings,
    /// Whether the chosen child passes the moving item.
    Sinking,
}

/// Why two items swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    Rise,
    Sink,
    /// Down towards a leaf, without having compared the moving item.
    Dive,
    /// Heapsort sends the root to the end.
    Extract,
    Asked,
}

/// Why a sift ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It reached the root, or the node that a dive started from.
    Top,
    Leaf,
    UnderParent,
    OverChildren,
    /// It can go neither up nor down.
    Between,
    /// A deliberate mistake cut it short.
    GaveUp,
}

impl<T> Step<T> {
    /// The two ends of a swap that is part of a sift.
    pub fn sifted(&self) -> Option<[usize; 2]> {
        match *self {
            Self::Swap { from, to, motive: Motive::Rise | Motive::Sink | Motive::Dive } => {
                Some([from, to])
            }
            _ => None,
        }
    }
}

impl<T: Clone> Step<&T> {
    /// The same step, owning its items.
    pub fn cloned(self) -> Step<T> {
        match self {
            Self::Begin { at } => Step::Begin { at },
            Self::Compare { challenger, holder, contest, wins } => {
                Step::Compare { challenger, holder, contest, wins }
            }
            Self::Swap { from, to, motive } => Step::Swap { from, to, motive },
            Self::Settle { from, at, stop } => Step::Settle { from, at, stop },
            Self::Place { at, item } => Step::Place { at, item: item.clone() },
            Self::Take { at, item } => Step::Take { at, item: item.clone() },
            Self::Move { from, to } => Step::Move { from, to },
            Self::Rekey { at, old, new } => Step::Rekey { at, old: old.clone(), new: new.clone() },
            Self::Offer { item, enters } => Step::Offer { item: item.clone(), enters },
            Self::Retire { at } => Step::Retire { at },
        }
    }
}

/// Is told each step as it happens.
pub trait Observer<T> {
    fn see(&mut self, step: Step<&T>);
}

/// Ignores everything, so the reporting compiles away.
pub struct Unobserved;

impl<T> Observer<T> for Unobserved {
    fn see(&mut self, _: Step<&T>) {}
}

impl<T: Clone> Observer<T> for Vec<Step<T>> {
    fn see(&mut self, step: Step<&T>) {
        self.push(step.cloned());
    }
}

/// The work done, in the two units that a class counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub compares: usize,
    pub swaps: usize,
}

impl Counts {
    pub fn of<T>(steps: &[Step<T>]) -> Self {
        let mut counts = Self::default();
        for step in steps {
            counts.count(step);
        }
        counts
    }

    pub fn count<T>(&mut self, step: &Step<T>) {
        match step {
            Step::Compare { .. } | Step::Offer { .. } => self.compares += 1,
            Step::Swap { .. } => self.swaps += 1,
            _ => {}
        }
    }
}

impl<T> Observer<T> for Counts {
    fn see(&mut self, step: Step<&T>) {
        self.count(&step);
    }
}

impl std::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { compares: self.compares + other.compares, swaps: self.swaps + other.swaps }
    }
}

impl std::ops::Sub for Counts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { compares: self.compares - other.compares, swaps: self.swaps - other.swaps }
    }
}
