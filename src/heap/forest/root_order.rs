//! Which of two roots is further left. A Fibonacci heap's minimum is its leftmost smallest root, so a
//! tie asks this, and a walk along a million roots would spoil the O(1) of a decrease.
//!
//! The roots are numbered when it is first asked, with gaps that later ones go into.

use super::Shape;

impl Shape {
    pub(super) fn is_left_of(&mut self, a: usize, b: usize) -> bool {
        if !self.is_numbered {
            self.is_numbered = true;
            self.spread(&self.roots().collect::<Vec<_>>(), 0, u64::MAX);
        }
        self.positions[a] < self.positions[b]
    }

    /// Numbers a new root. Where its gap has closed, a growing run of neighbours is spread out until
    /// k of them have k² numbers to share, as in Dietz and Sleator's list.
    pub(super) fn number(&mut self, root: usize) {
        let (mut first, mut last, mut count) = (root, root, 1_u64);
        loop {
            let (left, right) = (self.previous(first), self.next(last));
            let low = left.map_or(0, |left| self.positions[left]);
            let high = right.map_or(u64::MAX, |right| self.positions[right]);
            if high - low > count * count {
                let run = self.siblings_from(Some(first)).take_while(|&node| Some(node) != right);
                return self.spread(&run.collect::<Vec<_>>(), low, high);
            }
            count += u64::from(left.is_some()) + u64::from(right.is_some());
            (first, last) = (left.unwrap_or(first), right.unwrap_or(last));
        }
    }

    fn spread(&mut self, run: &[usize], low: u64, high: u64) {
        self.positions.resize(self.capacity(), 0);
        let gap = (high - low) / (run.len() as u64 + 1);
        for (nth, &root) in (1..).zip(run) {
            self.positions[root] = low + nth * gap;
        }
    }
}
