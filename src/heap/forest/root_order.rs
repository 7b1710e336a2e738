//! Tells which of two roots is further left, without a walk of the root list. A Fibonacci heap needs that to
//! break a tie for its minimum (the leftmost root wins), and a walk would spoil decrease-key's O(1) bound.
//!
//! The roots are numbered on the first query, with gaps left for roots that are added later.

use super::Shape;

impl Shape {
    pub(super) fn is_left_of(&mut self, a: usize, b: usize) -> bool {
        if !self.is_numbered {
            self.is_numbered = true;
            self.spread(&self.roots().collect::<Vec<_>>(), 0, u64::MAX);
        }
        self.positions[a] < self.positions[b]
    }

    /// Gives a new root a position number between those of its neighbours. If none is free, takes in more and
    /// more neighbouring roots until the k roots span over k² numbers, and renumbers them evenly, as in Dietz
    /// and Sleator's order-maintenance list.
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
