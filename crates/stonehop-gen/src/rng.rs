use std::ops::RangeInclusive;

/// SplitMix64. The stream and the way it is cut into ranges are ours, so no update of a dependency
/// can change the rivers that a seed gives.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `range`, which must not be empty.
    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        debug_assert!(!range.is_empty());
        let choices = u128::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add(((u128::from(self.bits()) * choices) >> 64) as i64)
    }

    /// An index or a count in `range`, which must not be empty.
    pub fn index(&mut self, range: RangeInclusive<usize>) -> usize {
        self.within(*range.start() as i64..=*range.end() as i64) as usize
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(0..=choices.len() - 1)]
    }

    /// True `chance` times in 100.
    pub fn percent(&mut self, chance: i64) -> bool {
        self.within(0..=99) < chance
    }
}
