//! The river as the kernels see it: offsets from the first stone, up to the first hopeless gap.

/// Distinct ascending stones, with no gap that is too wide for every possible frog.
///
/// The gap after stone i is at most i + 1, so an index or a jump fits 32 bits and an offset is below
/// 2^53, whatever the positions were. No kernel has to think about overflow again.
#[derive(Clone, Copy)]
pub(super) struct River<'a> {
    stones: &'a [i64],
    first: i64,
}

/// A jump between two stones, by index: the state of a frog in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Flight {
    pub(super) from: u32,
    pub(super) to: u32,
}

impl<'a> River<'a> {
    /// The part of `stones` before its first hopeless gap.
    ///
    /// The h-th jump is at most h. So a jump of k needs k − 1 jumps before it, which use k stones and
    /// cover at least k(k − 1)/2.
    pub(super) fn before_hopeless_gap(stones: &'a [i64]) -> Self {
        const BLOCK: usize = 64;
        let first = stones[0];
        let possible = |gap: u64, index: usize| {
            gap <= index as u64 + 1 && gap * (gap - 1) / 2 <= stones[index].abs_diff(first)
        };
        for start in (0..stones.len() - 1).step_by(BLOCK) {
            let end = (start + BLOCK).min(stones.len() - 1);
            // No gap is wider than the block less 1 for each other gap, so dense blocks go unread.
            let widest = stones[end].abs_diff(stones[start]) - (end - start - 1) as u64;
            if !possible(widest, start)
                && let Some(before) =
                    (start..end).find(|&i| !possible(stones[i + 1].abs_diff(stones[i]), i))
            {
                return Self { stones: &stones[..=before], first };
            }
        }
        Self { stones, first }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.stones.len()
    }

    /// The distance of a stone from the first.
    #[inline(always)]
    pub(super) fn offset(self, index: usize) -> u64 {
        (self.stones[index] - self.first) as u64
    }

    pub(super) fn position(self, offset: u64) -> i64 {
        self.first + offset as i64
    }

    pub(super) fn jump(self, flight: Flight) -> u64 {
        self.offset(flight.to as usize) - self.offset(flight.from as usize)
    }

    /// The first stone at or past `offset`, or `len()`. The nearer `guess` is, the less it costs.
    #[inline(always)]
    pub(super) fn seek(self, guess: usize, offset: u64) -> usize {
        gallop(self.stones, guess, |&stone| ((stone - self.first) as u64) < offset)
    }

    /// The stone at exactly `offset`.
    pub(super) fn find(self, guess: usize, offset: u64) -> Option<usize> {
        Some(self.seek(guess, offset)).filter(|&i| i < self.len() && self.offset(i) == offset)
    }

    /// A bit for each stone in the 64 offsets from `start`, of which stone `index` is the first.
    #[inline(always)]
    pub(super) fn word(self, index: usize, start: u64) -> u64 {
        let start = self.first.wrapping_add(start as i64);
        let distance = |stone: &i64| stone.wrapping_sub(start) as u64;
        match self.stones[index..].first_chunk::<64>() {
            // With many stones to place, a fixed 64 vectorise and leave no loop exit to mispredict.
            Some(stones) if distance(&stones[8]) < 64 => stones
                .iter()
                .map(distance)
                .fold(0, |word, d| word | if d < 64 { 1 << d } else { 0 }),
            _ => {
                let near = self.stones[index..].iter().map(distance).take_while(|&d| d < 64);
                near.fold(0, |word, d| word | 1 << d)
            }
        }
    }
}

/// `items.partition_point(before)`, in time that grows with the distance from `guess`.
#[inline(always)]
pub(super) fn gallop<T>(items: &[T], guess: usize, before: impl Fn(&T) -> bool) -> usize {
    let (mut low, mut high, mut step) = (guess.min(items.len()), guess.min(items.len()), 1);
    while items.get(high).is_some_and(&before) {
        (low, high, step) = (high + 1, (high + step).min(items.len()), step * 2);
    }
    if step == 1 {
        while low > 0 && !before(&items[low - 1]) {
            (high, low, step) = (low - 1, low.saturating_sub(step), step * 2);
        }
    }
    low + items[low..high].partition_point(before)
}
