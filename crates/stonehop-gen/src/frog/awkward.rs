//! Rivers meant to defeat a solver that is tuned for plainly dense or plainly sparse water.
//!
//! Each is laid along one legal route, so it can be crossed until its last stone is moved away.

use super::{add_gaps, dense::runway, end, strand_unless};
use crate::Rng;

/// A river of `count` stones, laid jump by jump.
struct Course<'a> {
    rng: &'a mut Rng,
    stones: Vec<i64>,
    count: usize,
    speed: i64,
}

impl<'a> Course<'a> {
    fn new(rng: &'a mut Rng, count: usize) -> Self {
        Self { rng, stones: vec![0], count, speed: 0 }
    }

    /// Begins with dense water, a tenth of the river, which the frog leaves at `speed` or near it.
    fn after_runway(rng: &'a mut Rng, count: usize, speed: i64) -> Self {
        let dense = count.div_ceil(10);
        let speed = speed.min(dense.isqrt() as i64 / 2).max(1);
        let mut course = Self { stones: runway(rng, dense, speed), rng, count, speed };
        course.jump(speed, 0, 0);
        course
    }

    fn is_full(&self) -> bool {
        self.stones.len() == self.count
    }

    /// One jump of `speed`. Of the last `width` positions under it, `percent` in 100 are stones.
    fn jump(&mut self, speed: i64, width: i64, percent: i64) {
        let Some(spare) = (self.count - self.stones.len()).checked_sub(1) else { return };
        let landing = end(&self.stones) + speed;
        let under = landing - width.min(speed - 1)..landing;
        self.stones.extend(under.filter(|_| self.rng.percent(percent)).take(spare));
        self.stones.push(landing);
        self.speed = speed;
    }

    /// Speeds up or slows down to `speed`, in single file.
    fn shift_to(&mut self, speed: i64) {
        while self.speed != speed && !self.is_full() {
            self.jump(self.speed + (speed - self.speed).signum(), 0, 0);
        }
    }

    /// Holds the speed until the river has `stones`, with stones under each jump as for [`Self::jump`].
    fn cruise_until(&mut self, stones: usize, width: i64, percent: i64) {
        while self.stones.len() < stones.min(self.count) {
            self.jump(self.speed, width, percent);
        }
    }

    fn finish(mut self, width: i64, percent: i64, crossable: bool) -> Vec<i64> {
        self.cruise_until(self.count, width, percent);
        strand_unless(crossable, self.stones)
    }
}

/// Solid patches a dozen jumps long, between stretches in single file that shake off all but one frog.
pub(crate) fn patchwork(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let speed = count.isqrt().div_ceil(2).min(100) as i64;
    let mut course = Course::new(rng, count);
    while !course.is_full() {
        course.shift_to(speed);
        course.cruise_until(course.stones.len() + 12 * speed as usize, speed, 100);
        course.shift_to(4 * speed);
    }
    course.finish(0, 0, crossable)
}

/// Dense, then a stone every 40 positions: many frogs, each alone at a speed that it cannot change.
pub(crate) fn lattice(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let Course { mut stones, speed, .. } = Course::after_runway(rng, count, 40);
    let rest = count - stones.len();
    add_gaps(&mut stones, std::iter::repeat_n(speed, rest));
    strand_unless(crossable, stones)
}

/// A very fast frog, and a clump of stones around each place where it lands.
pub(crate) fn clumps(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let mut course = Course::new(rng, count);
    course.shift_to(count.div_ceil(10) as i64);
    course.finish(24, 70, crossable)
}

/// A long run-up in single file, and then dense water met at full speed.
pub(crate) fn rapids(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let speed = 2 * count.isqrt() as i64;
    let mut course = Course::new(rng, count);
    course.shift_to(speed);
    course.finish(speed, 70, crossable)
}

/// Density 0.4, where nearly every frog comes to a dead end.
pub(crate) fn thin(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    Course::after_runway(rng, count, 40).finish(40, 40, crossable)
}

/// Dense on both sides of a stretch in the middle that only a frog at speed 5 gets through.
pub(crate) fn hourglass(rng: &mut Rng, count: usize, crossable: bool) -> Vec<i64> {
    let mut course = Course::after_runway(rng, count, 40);
    course.cruise_until(count / 2, 40, 70);
    course.shift_to(5);
    for _ in 0..count / 20 {
        let speed = course.rng.within(4..=5);
        course.jump(speed, 0, 0);
    }
    course.finish(5, 70, crossable)
}
