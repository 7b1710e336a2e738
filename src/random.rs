//! Seeded numbers. Scripts and worksheets promise the same keys for a seed in every release and on
//! every platform, which general-purpose crates do not, so the generator is fixed here.

/// The `SplitMix64` generator.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`.
    #[expect(clippy::cast_possible_truncation, reason = "the remainder is less than a usize")]
    pub fn below(&mut self, bound: usize) -> usize {
        (self.next_u64() % bound as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` different keys, with as few digits as that allows and at least two.
    pub fn keys(&mut self, count: usize) -> Vec<i64> {
        let mut pool: Vec<i64> = (10..100).collect();
        let mut next = 100;
        while pool.len() < count {
            let end = if next < 1_000_000 { next * 10 } else { next + 1_000_000 };
            pool.extend(next..end);
            next = end;
        }
        self.shuffle(&mut pool);
        pool.truncate(count);
        pool
    }
}
